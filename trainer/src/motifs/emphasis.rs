//! A motif layer's *emphasis*: how much louder it speaks than fits the games.
//!
//! The layer learns from quiet positions, and is too timid for those that a search meets, so it
//! plays better with its correction multiplied. That factor is in its weights, and no file records
//! it. So it is measured, lest the rest of the network learn to undo it, or it grow with each fit.

use anyhow::Result;
use portcullis_engine::chess::Color;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::{Evaluation, Network, material};
use rayon::prelude::*;

use super::layer::Layer;
use crate::dataset::Dataset;
use crate::labels::Labels;
use crate::record::Record;
use crate::sample::loss_and_slope;

/// What a layer is given unless the user says otherwise. Games favour 1.15 to 1.2.
pub const USUAL_EMPHASIS: f32 = 1.15;
/// About so many games are enough to measure an emphasis.
const GAMES: usize = 3000;

/// The divisor of a network's motif correction, from a half to two, that fits the games best.
pub fn emphasis_of(network: &Weights, data: &Dataset, labels: Labels) -> Result<f32> {
    let predictions = Predictions::of(network, &data.some_games(GAMES)?, labels)?;
    let trials = (50..=200u8).map(|percent| f32::from(percent) / 100.0);
    let trials = trials.map(|divisor| (predictions.loss(divisor), divisor));
    let none = (predictions.loss(1.0), 1.0);
    Ok(trials.fold(none, |best, trial| if trial.0 < best.0 { trial } else { best }).1)
}

/// The engine's evaluations of the positions of some games. Each is the part without the motif
/// layer, the layer's correction, and the target, all for the mover.
pub struct Predictions(Vec<[f32; 3]>);

impl Predictions {
    pub fn of(network: &Weights, games: &[Record], labels: Labels) -> Result<Self> {
        let with_layer = evaluation(network)?;
        let without_layer = evaluation(&Weights { motif_layer: None, ..network.clone() })?;
        let lessons = games.par_iter().flat_map_iter(|game| labels.lessons(game));
        let predictions = lessons.map(|(position, target)| {
            let plain = without_layer.positional(&position);
            let correction = with_layer.positional(&position) - plain;
            let movers = if position.turn() == Color::White { target } else { 1.0 - target };
            [(material(&position) + plain) as f32, correction as f32, movers]
        });
        Ok(Self(predictions.collect()))
    }

    /// The mean loss with that `emphasis` divided out of the corrections. Dividing the layer's
    /// weights instead would round them again.
    pub fn loss(&self, emphasis: f32) -> f64 {
        let losses = self.0.iter().map(|&[plain, correction, target]| {
            f64::from(loss_and_slope(plain + correction / emphasis, target).0)
        });
        losses.sum::<f64>() / self.0.len() as f64
    }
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
