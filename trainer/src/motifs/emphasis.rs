//! A motif layer's *emphasis*: how much louder it speaks than fits the games.
//!
//! The layer learns from quiet positions, and is too timid for those that a search meets, so it
//! plays better with its correction multiplied. That factor is in its weights, and no file records
//! it. So it is measured, lest the rest of the network learn to undo it, or it grow with each fit.

use anyhow::Result;
use portcullis_engine::chess::Color;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::{Evaluation, Network, material};

use super::layer::Layer;
use crate::dataset::Dataset;
use crate::labels::Labels;
use crate::sample::loss_and_slope;

/// What a layer is given unless the user says otherwise. Games favour 1.15 to 1.2.
pub const USUAL_EMPHASIS: f32 = 1.15;
/// About so many games are enough to measure an emphasis.
const GAMES: usize = 3000;

/// The divisor of a network's motif correction, from a half to two, that fits the games best.
pub fn emphasis_of(network: &Weights, data: &Dataset, labels: Labels) -> Result<f32> {
    let with_layer = evaluation(network)?;
    let without_layer = evaluation(&Weights { motif_layer: None, ..network.clone() })?;
    let games = data.some_games(GAMES)?;
    let samples = games.iter().flat_map(|game| labels.lessons(game)).map(|(position, target)| {
        let plain = without_layer.positional(&position);
        let correction = with_layer.positional(&position) - plain;
        let movers = if position.turn() == Color::White { target } else { 1.0 - target };
        ((material(&position) + plain) as f32, correction as f32, movers)
    });
    let samples: Vec<_> = samples.collect();
    let loss = |divisor: f32| -> f64 {
        let losses = samples.iter().map(|&(plain, correction, target)| {
            f64::from(loss_and_slope(plain + correction / divisor, target).0)
        });
        losses.sum()
    };
    let trials = (50..=200u8).map(|percent| f32::from(percent) / 100.0);
    let trials = trials.map(|divisor| (loss(divisor), divisor));
    Ok(trials.fold((loss(1.0), 1.0), |best, trial| if trial.0 < best.0 { trial } else { best }).1)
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
