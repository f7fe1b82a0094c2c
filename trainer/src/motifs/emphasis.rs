//! A motif layer's *emphasis*: how much louder it speaks than fits the games.
//!
//! The layer learns from quiet positions, and is too timid for those that a search meets, so it
//! plays better with its correction multiplied. That factor is in its weights, and no file records
//! it. So it is measured, lest the rest of the network learn to undo it, or it grow with each fit.

use anyhow::Result;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::{Evaluation, Network};

use super::layer::Layer;
use crate::dataset::Dataset;
use crate::labels::Labels;
use crate::predictions::Predictions;

/// What a layer is given unless the user says otherwise. Games favour 1.15 to 1.2.
pub const USUAL_EMPHASIS: f32 = 1.15;

/// The divisor of a network's motif correction, from a half to two, that fits the games best.
pub fn emphasis_of(network: &Weights, data: &Dataset, labels: Labels) -> Result<f32> {
    let predictions = Predictions::to_fit(network, data, labels)?;
    let trials = (50..=200u8).map(|percent| f32::from(percent) / 100.0);
    let trials = trials.map(|divisor| (predictions.loss([1.0, 1.0 / divisor]), divisor));
    let none = (predictions.loss([1.0, 1.0]), 1.0);
    Ok(trials.fold(none, |best, trial| if trial.0 < best.0 { trial } else { best }).1)
}

/// A network with that `emphasis` divided out.
pub fn without_emphasis(mut network: Weights, emphasis: f32) -> Result<Evaluation> {
    if let Some(rows) = &mut network.motif_layer {
        let mut layer = Layer::from_weights(rows);
        layer.emphasise(1.0 / emphasis);
        *rows = layer.quantised();
    }
    evaluation(&network)
}

pub fn evaluation(weights: &Weights) -> Result<Evaluation> {
    Ok(Evaluation::Full(Network::from_bytes(&weights.to_bytes())?.into()))
}
