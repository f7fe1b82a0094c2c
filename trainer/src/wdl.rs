//! Fits the win-draw-loss (WDL) model behind `UCI_ShowWDL` to the results of games.
//! `engine/src/search/wdl.rs` describes the model.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use portcullis_engine::chess::Color;
use portcullis_engine::eval::fullness;
use portcullis_engine::search::wdl::{KNOTS, wins_and_losses};

use crate::archive;
use crate::output::say;
use crate::record::Record;

const MAX_SCORE: i16 = 600;
/// Scores are rounded to this many centipawns, and the board's fullness to this many steps.
const SCORE_STEP: f32 = 4.0;
const FULLNESS_STEPS: f32 = 20.0;
/// The centipawns by which a knot is expected to differ from the mean of its neighbours. So a few
/// games give nearly a straight line, and many give whatever curve they show.
const USUAL_BEND: f64 = 30.0;

/// Fits the win-draw-loss (WDL) model to games, and prints the numbers for the engine
#[derive(clap::Args)]
pub struct Options {
    /// Files of games, in viriformat
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

/// `even` and `spread` at each knot.
type Model = [[f32; KNOTS]; 2];

#[derive(Default)]
struct Tally {
    games: u64,
    /// White's wins, draws and losses, by the steps of the board's fullness and of White's score.
    results: BTreeMap<(u8, i16), [u64; 3]>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut tally = Tally::default();
    for path in &options.files {
        archive::read(path, |record| tally.add(&record))?;
    }
    ensure!(!tally.results.is_empty(), "there are no positions to fit");
    let model @ [even, spread] = tally.fit();
    say(format_args!("from {} positions of {} games", tally.positions(), tally.games));
    say(format_args!("const EVEN: [f32; KNOTS] = {even:?};"));
    say(format_args!("const SPREAD: [f32; KNOTS] = {spread:?};"));
    let [seen, predicted] = tally.draws(model).map(|shares| shares.map(|share| 100.0 * share));
    say(format_args!("draws in 100, from an empty board to a full one: {seen:.0?}"));
    say(format_args!("as the model has them: {predicted:.0?}"));
    Ok(())
}

impl Tally {
    fn add(&mut self, record: &Record) {
        let result = match record.winner {
            Some(Color::White) => 0,
            None => 1,
            Some(Color::Black) => 2,
        };
        self.games += 1;
        for (position, _, score) in record.plies() {
            if (-MAX_SCORE..=MAX_SCORE).contains(&score) {
                let fullness = (fullness(&position) * FULLNESS_STEPS).round() as u8;
                let score = (f32::from(score) / SCORE_STEP).round() as i16;
                self.results.entry((fullness, score)).or_default()[result] += 1;
            }
        }
    }

    fn positions(&self) -> u64 {
        self.results.values().flatten().sum()
    }

    /// For each kind of position: its fullness, its results, and their shares by the model.
    fn predictions(&self, model: Model) -> impl Iterator<Item = (f32, [f64; 3], [f64; 3])> {
        self.results.iter().map(move |(&(fullness, score), counts)| {
            let fullness = f32::from(fullness) / FULLNESS_STEPS;
            let [win, loss] =
                wins_and_losses(model, fullness, f32::from(score) * SCORE_STEP).map(f64::from);
            (fullness, counts.map(|count| count as f64), [win, 1.0 - win - loss, loss])
        })
    }

    /// Coordinate descent: moves one number at a time for as long as that helps, in ever smaller
    /// steps.
    fn fit(&self) -> Model {
        let mut best = [[100.0; KNOTS]; 2];
        let mut least = self.cost(best);
        for step in [32.0, 8.0, 2.0, 1.0] {
            let mut has_improved = true;
            while std::mem::take(&mut has_improved) {
                for (index, change) in (0..2 * KNOTS).flat_map(|at| [(at, step), (at, -step)]) {
                    let mut trial = best;
                    let number = &mut trial.as_flattened_mut()[index];
                    *number = (*number + change).clamp(1.0, 2000.0);
                    let cost = self.cost(trial);
                    if cost < least {
                        (best, least, has_improved) = (trial, cost, true);
                    }
                }
            }
        }
        best
    }

    /// The negative logarithm of a model's posterior probability. The positions of a game share its
    /// result, so together they weigh as one.
    fn cost(&self, model: Model) -> f64 {
        let surprises = self.predictions(model).flat_map(|(_, counts, shares)| {
            counts.into_iter().zip(shares).map(|(count, share)| -count * share.max(1e-6).ln())
        });
        let bends = model.iter().flat_map(|knots| knots.windows(3)).map(|knots| {
            (f64::from(knots[1] - (knots[0] + knots[2]) / 2.0) / USUAL_BEND).powi(2) / 2.0
        });
        surprises.sum::<f64>() * self.games as f64 / self.positions() as f64 + bends.sum::<f64>()
    }

    /// The share of draws among the positions nearest each knot: as seen, and as predicted.
    fn draws(&self, model: Model) -> [[f64; KNOTS]; 2] {
        let mut sums = [[0.0; 3]; KNOTS];
        for (fullness, counts, shares) in self.predictions(model) {
            let [seen, predicted, all] =
                &mut sums[(fullness * (KNOTS - 1) as f32).round() as usize];
            let positions: f64 = counts.iter().sum();
            *seen += counts[1];
            *predicted += positions * shares[1];
            *all += positions;
        }
        [0, 1].map(|kind| sums.map(|sums| sums[kind] / sums[2].max(1.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CURVED: Model = [[170.0, 110.0, 80.0, 75.0, 100.0], [30.0, 60.0, 70.0, 90.0, 140.0]];

    /// Results in the very shares that a model gives, said to come from so many games.
    fn results_of(model: Model, games: u64) -> Tally {
        let kinds =
            (0..=20).flat_map(|fullness| (-10..=10).map(move |score| (fullness, 10 * score)));
        let mut tally = Tally { games, results: kinds.map(|kind| (kind, [0; 3])).collect() };
        let shares: Vec<_> = tally.predictions(model).map(|(.., shares)| shares).collect();
        for (counts, shares) in tally.results.values_mut().zip(shares) {
            *counts = shares.map(|share| (1e6 * share) as u64);
        }
        tally
    }

    #[test]
    fn the_fit_recovers_a_curve_and_its_draws_on_a_full_board() {
        let tally = results_of(CURVED, 1_000_000);
        let model = tally.fit();
        let mut pairs = model.as_flattened().iter().zip(CURVED.as_flattened());
        assert!(pairs.all(|(found, right)| (found - right).abs() <= 1.0), "{model:?}");
        let [seen, predicted] = tally.draws(model);
        assert!((seen[KNOTS - 1] - predicted[KNOTS - 1]).abs() < 0.005);
    }

    #[test]
    fn a_few_games_bend_the_line_less() {
        let [even, _] = results_of(CURVED, 10).fit();
        let sag = |even: [f32; KNOTS]| (even[0] + even[4]) / 2.0 - even[2];
        assert!(sag(even) < 0.7 * sag(CURVED[0]), "{even:?}");
    }
}
