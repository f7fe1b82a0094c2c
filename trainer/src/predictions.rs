//! What the engine's own evaluation predicts of some games, and how far from their targets that is.

use anyhow::Result;
use portcullis_engine::chess::Color;
use portcullis_engine::eval::material;
use portcullis_engine::eval::network::Weights;
use rayon::prelude::*;

use crate::dataset::Dataset;
use crate::labels::Labels;
use crate::model::evaluation;
use crate::record::Record;
use crate::sample::{SCORE_SCALE, expected_points, loss_and_slope};

/// About so many games are enough to fit a factor.
const GAMES: usize = 3000;
const FITTING_STEPS: usize = 8;

/// For each position, its evaluation and its target, both for the mover.
pub struct Predictions(Vec<(f32, f32)>);

impl Predictions {
    pub fn of(network: &Weights, games: &[Record], labels: Labels) -> Result<Self> {
        let evaluation = evaluation(network)?;
        let lessons = games.par_iter().flat_map_iter(|game| labels.lessons(game));
        let predictions = lessons.map(|(position, target)| {
            let movers = if position.turn() == Color::White { target } else { 1.0 - target };
            ((material(&position) + evaluation.positional(&position)) as f32, movers)
        });
        Ok(Self(predictions.collect()))
    }

    /// Enough of them to fit a factor.
    pub fn to_fit(network: &Weights, data: &Dataset, labels: Labels) -> Result<Self> {
        Self::of(network, &data.some_games(GAMES)?, labels)
    }

    /// The mean loss with every evaluation multiplied by `factor`.
    pub fn loss(&self, factor: f32) -> f64 {
        let losses = (self.0.iter())
            .map(|&(centipawns, target)| f64::from(loss_and_slope(factor * centipawns, target).0));
        losses.sum::<f64>() / self.0.len() as f64
    }

    /// The factor that gives the least loss, by Gauss-Newton steps.
    pub fn best_factor(&self) -> f32 {
        let mut factor = 1.0;
        for _ in 0..FITTING_STEPS {
            // Evaluations that are all zero leave nothing to fit.
            let (mut pull, mut stiffness) = (0.0, f64::MIN_POSITIVE);
            for &(centipawns, target) in &self.0 {
                let predicted = expected_points(factor * centipawns);
                let slope = f64::from(centipawns * predicted * (1.0 - predicted) / SCORE_SCALE);
                pull += slope * f64::from(target - predicted);
                stiffness += slope * slope;
            }
            factor += (pull / stiffness) as f32;
        }
        factor
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_factor_that_made_the_targets_is_found_again() {
        for made in [0.7, 1.2] {
            let evaluations = (-600..600i16).map(f32::from);
            let predictions =
                Predictions(evaluations.map(|it| (it, expected_points(made * it))).collect());
            let found = predictions.best_factor();
            assert!((found - made).abs() < 0.005, "{found} for {made}");
            assert!(predictions.loss(found) < 1e-9 && predictions.loss(1.0) > 1e-4);
        }
    }
}
