//! A motif layer's *emphasis*: how much louder it speaks than fits the games.
//!
//! The layer learns from quiet positions, and is too timid for those that a search meets, so it
//! plays better with its correction multiplied. That factor is in its weights, and no file records
//! it. So it is measured, lest the rest of the network learn to undo it, or it grow with each fit.

use anyhow::Result;
use portcullis_engine::chess::{Color, Position};
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::{Evaluation, Network, material};

use super::layer::Layer;
use crate::labels::Labels;
use crate::record::Record;
use crate::sample::loss_and_slope;

/// What a layer is given unless the user says otherwise. Games favour 1.15 to 1.2.
pub const USUAL_EMPHASIS: f32 = 1.15;
/// About so many games are enough to measure an emphasis.
const GAMES: usize = 3000;

/// The motif layer of a network, as it fits some games.
pub struct MeasuredLayer {
    pub rows: Vec<i8>,
    pub emphasis: f32,
    with_layer: Evaluation,
    without_layer: Evaluation,
}

impl MeasuredLayer {
    pub fn of(mut network: Weights, games: &[Record], labels: Labels) -> Result<Option<Self>> {
        let with_layer = evaluation(&network)?;
        let Some(rows) = network.motif_layer.take() else { return Ok(None) };
        let layer = Self { rows, emphasis: 1.0, with_layer, without_layer: evaluation(&network)? };
        Ok(Some(Self { emphasis: layer.measure(games, labels), ..layer }))
    }

    /// The centipawns that the layer would add without its emphasis.
    pub fn correction(&self, position: &Position) -> f32 {
        let added = self.with_layer.positional(position) - self.without_layer.positional(position);
        added as f32 / self.emphasis
    }

    /// The divisor of the correction, from a half to two, that leaves the least loss.
    fn measure(&self, games: &[Record], labels: Labels) -> f32 {
        let games = games.iter().step_by(1 + games.len() / GAMES);
        let samples = games.flat_map(|game| labels.lessons(game)).map(|(position, target)| {
            let plain = material(&position) + self.without_layer.positional(&position);
            let movers = if position.turn() == Color::White { target } else { 1.0 - target };
            (plain as f32, self.correction(&position), movers)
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
        trials.fold((loss(1.0), 1.0), |best, trial| if trial.0 < best.0 { trial } else { best }).1
    }
}

/// For self-play. About half of a player's emphasis shows in the targets of its games, so it would
/// grow from one generation to the next. There are no games yet to measure it on.
pub fn without_emphasis(mut network: Weights) -> Result<Evaluation> {
    if let Some(rows) = &mut network.motif_layer {
        let mut layer = Layer::from_weights(rows);
        layer.emphasise(1.0 / USUAL_EMPHASIS);
        *rows = layer.quantised();
    }
    evaluation(&network)
}

pub fn evaluation(weights: &Weights) -> Result<Evaluation> {
    Ok(Evaluation::Full(Network::from_bytes(&weights.to_bytes())?.into()))
}
