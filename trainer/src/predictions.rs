//! What the engine's own evaluation predicts of some games, and how far from their targets that is.

use anyhow::Result;
use portcullis_engine::chess::Color;
use portcullis_engine::eval::material;
use portcullis_engine::eval::network::Weights;
use rayon::prelude::*;

use crate::dataset::Dataset;
use crate::labels::Labels;
use crate::motifs::evaluation;
use crate::record::Record;
use crate::sample::{SCORE_SCALE, expected_points, loss_and_slope};

/// About so many games are enough to fit a factor.
const GAMES: usize = 3000;
const FITTING_STEPS: usize = 8;

/// A number for the evaluation without the motif layer, and one for the layer's correction.
type Parts = [f32; 2];

/// For each position, the parts of its evaluation and its target, all for the mover.
pub struct Predictions(Vec<(Parts, f32)>);

impl Predictions {
    pub fn of(network: &Weights, games: &[Record], labels: Labels) -> Result<Self> {
        let with_layer = evaluation(network)?;
        let without_layer = evaluation(&Weights { motif_layer: None, ..network.clone() })?;
        let lessons = games.par_iter().flat_map_iter(|game| labels.lessons(game));
        let predictions = lessons.map(|(position, target)| {
            let plain = without_layer.positional(&position);
            let correction = with_layer.positional(&position) - plain;
            let movers = if position.turn() == Color::White { target } else { 1.0 - target };
            ([(material(&position) + plain) as f32, correction as f32], movers)
        });
        Ok(Self(predictions.collect()))
    }

    /// Enough of them to fit a factor.
    pub fn to_fit(network: &Weights, data: &Dataset, labels: Labels) -> Result<Self> {
        Self::of(network, &data.some_games(GAMES)?, labels)
    }

    /// The mean loss with the parts multiplied by `factors`. Multiplying the weights instead would
    /// round them again.
    pub fn loss(&self, factors: Parts) -> f64 {
        let losses = (self.0.iter())
            .map(|&(parts, target)| f64::from(loss_and_slope(total(parts, factors), target).0));
        losses.sum::<f64>() / self.0.len() as f64
    }

    /// The factors that give the least loss, by Gauss-Newton steps in one and then the other.
    pub fn best_factors(&self) -> Parts {
        let mut factors = [1.0; 2];
        for part in [0, 1].repeat(FITTING_STEPS) {
            // A network with no motif layer has nothing to fit there.
            let (mut pull, mut stiffness) = (0.0, f64::MIN_POSITIVE);
            for &(parts, target) in &self.0 {
                let predicted = expected_points(total(parts, factors));
                let slope = f64::from(parts[part] * predicted * (1.0 - predicted) / SCORE_SCALE);
                pull += slope * f64::from(target - predicted);
                stiffness += slope * slope;
            }
            factors[part] += (pull / stiffness) as f32;
        }
        factors
    }
}

fn total(parts: Parts, factors: Parts) -> f32 {
    parts[0] * factors[0] + parts[1] * factors[1]
}

#[cfg(test)]
mod tests {
    use portcullis_engine::random::Random;

    use super::*;

    #[test]
    fn the_factors_that_made_the_targets_are_found_again() {
        let mut random = Random::new(1);
        for (widest_correction, made, expected) in
            [(150.0, [1.2, 0.8], [1.2, 0.8]), (0.0, [0.7, 0.8], [0.7, 1.0])]
        {
            let mut draw = |widest: f32| widest * (2.0 * random.fraction() as f32 - 1.0);
            let parts = (0..1000).map(|_| [draw(600.0), draw(widest_correction)]);
            let predictions =
                Predictions(parts.map(|it| (it, expected_points(total(it, made)))).collect());
            let found = predictions.best_factors();
            assert_eq!(found.map(|factor| (100.0 * factor).round() / 100.0), expected);
            assert!(predictions.loss(found) < 1e-9 && predictions.loss([1.0; 2]) > 1e-4);
        }
    }
}
