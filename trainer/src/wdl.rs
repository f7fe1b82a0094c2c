//! Fits the win-draw-loss (WDL) model behind `UCI_ShowWDL` to the results of games.
//! `engine/src/search/wdl.rs` describes the model.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use portcullis_engine::chess::Color;
use portcullis_engine::eval::fullness;

use crate::archive;
use crate::output::say;
use crate::record::Record;

const MAX_SCORE: i16 = 600;
const FULLNESS_STEPS: f32 = 20.0;

/// Fits the win-draw-loss (WDL) model to games, and prints the numbers for the engine
#[derive(clap::Args)]
pub struct Options {
    /// Files of games, in viriformat
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

/// White's wins, draws and losses, by the board's fullness in steps and by White's score.
type Tally = BTreeMap<(u8, i16), [u64; 3]>;

pub fn run(options: &Options) -> Result<()> {
    let mut tally = Tally::new();
    for path in &options.files {
        archive::read(path, |record| count(&record, &mut tally))?;
    }
    ensure!(!tally.is_empty(), "there are no positions to fit");
    let [even_empty, even_full, spread_empty, spread_full] = fit(&tally);
    say(format_args!("from {} positions", tally.values().flatten().sum::<u64>()));
    say(format_args!("const EVEN: [f32; 2] = [{even_empty:.1}, {even_full:.1}];"));
    say(format_args!("const SPREAD: [f32; 2] = [{spread_empty:.1}, {spread_full:.1}];"));
    Ok(())
}

fn count(record: &Record, tally: &mut Tally) {
    let result = match record.winner {
        Some(Color::White) => 0,
        None => 1,
        Some(Color::Black) => 2,
    };
    for (position, _, score) in record.plies() {
        if (-MAX_SCORE..=MAX_SCORE).contains(&score) {
            let steps = (fullness(&position) * FULLNESS_STEPS).round() as u8;
            tally.entry((steps, score)).or_default()[result] += 1;
        }
    }
}

/// Coordinate descent: moves one number at a time for as long as that helps, in ever smaller steps.
fn fit(tally: &Tally) -> [f64; 4] {
    let mut best = [100.0; 4];
    let mut least = log_loss(tally, best);
    for step in [32.0, 8.0, 2.0, 1.0] {
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for (index, change) in (0..4).flat_map(|index| [(index, step), (index, -step)]) {
                let mut trial = best;
                trial[index] = (trial[index] + change).clamp(1.0, 2000.0);
                let found = log_loss(tally, trial);
                if found < least {
                    best = trial;
                    least = found;
                    has_improved = true;
                }
            }
        }
    }
    best
}

/// The negative logarithm of the likelihood of the results.
fn log_loss(tally: &Tally, [even_empty, even_full, spread_empty, spread_full]: [f64; 4]) -> f64 {
    let mut total = 0.0;
    for (&(steps, score), counts) in tally {
        let fullness = f64::from(steps) / f64::from(FULLNESS_STEPS);
        let even = even_empty + (even_full - even_empty) * fullness;
        let spread = spread_empty + (spread_full - spread_empty) * fullness;
        let wins = |score: i16| 1.0 / (1.0 + ((even - f64::from(score)) / spread).exp());
        let wdl = [wins(score), 1.0 - wins(score) - wins(-score), wins(-score)];
        for (&count, chance) in counts.iter().zip(wdl) {
            total -= count as f64 * chance.max(1e-9).ln();
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_recovers_the_numbers_that_made_the_results() {
        let mut tally = Tally::new();
        for (steps, even, spread) in [(0, 170.0, 60.0), (20, 80.0, 140.0)] {
            for score in (-400..=400).step_by(40) {
                let wins =
                    |score: i16| (1e6 / (1.0 + ((even - f64::from(score)) / spread).exp())) as u64;
                tally.insert(
                    (steps, score),
                    [wins(score), 1_000_000 - wins(score) - wins(-score), wins(-score)],
                );
            }
        }
        assert_eq!(fit(&tally), [170.0, 80.0, 60.0, 140.0]);
    }
}
