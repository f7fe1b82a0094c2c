//! Turns stored games into training positions.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use portcullis_engine::chess::{Color, Position};
use portcullis_engine::eval::is_judged_by_network;
use portcullis_engine::random::Random;

use crate::archive;
use crate::motifs::Inherited;
use crate::record::{NO_SCORE, Record};
use crate::sample::{Sample, expected_points};
use crate::teacher::Teachers;

/// One game in this many is kept out of training, to measure the network on games that it has not
/// seen.
const HELD_OUT_EVERY: usize = 50;
/// A score beyond this says only that the game is over.
const MAX_SCORE: i16 = 3000;
const MAX_PROBES: usize = 10_000;

/// How a position's target is made from what happened in its game.
#[derive(Clone, Copy, clap::Args)]
pub struct Labels {
    /// How much of each target comes from the next position's, and so from later scores, and not
    /// from its own score
    #[arg(long, default_value_t = 0.7)]
    pub lookahead: f32,
    /// The further weight of the game's result in each target
    #[arg(long, default_value_t = 0.0)]
    pub result_weight: f32,
}

impl Labels {
    pub fn check(self) -> Result<()> {
        ensure!(
            [self.lookahead, self.result_weight].iter().all(|x| (0.0..=1.0).contains(x)),
            "--lookahead and --result-weight must be from 0 to 1"
        );
        Ok(())
    }

    /// The positions of a game that are worth learning, each with White's target. The network is
    /// asked only about quiet positions, and the score of a tactic is the search's work.
    pub fn lessons(self, record: &Record) -> impl Iterator<Item = (Position, f32)> {
        record.plies().zip(self.targets(record)).filter_map(|((position, mv, score), target)| {
            let is_quiet = !position.in_check() && position.is_quiet(mv);
            let is_open = (-MAX_SCORE..=MAX_SCORE).contains(&score);
            (is_quiet && is_open && is_judged_by_network(&position)).then_some((position, target))
        })
    }

    /// White's target at each ply: the TD(λ) return, with `lookahead` as λ. Later scores have seen
    /// more than this one, and are less noisy than the result.
    fn targets(self, record: &Record) -> Vec<f32> {
        let result = record.winner.map_or(0.5, |winner| f32::from(winner == Color::White));
        let backwards = record.moves.iter().rev().scan(result, |ahead, &(_, score)| {
            if score != NO_SCORE {
                *ahead = self.lookahead * *ahead
                    + (1.0 - self.lookahead) * expected_points(score.into());
            }
            Some(self.result_weight * result + (1.0 - self.result_weight) * *ahead)
        });
        let mut targets: Vec<_> = backwards.collect();
        targets.reverse();
        targets
    }
}

#[derive(Default)]
pub struct Dataset {
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
    /// Some of the held-out positions, whole, to compare the engine's integers with the trainer's
    /// floats.
    pub probes: Vec<Position>,
    /// A hash of the games, by which a checkpoint knows them again.
    pub fingerprint: u64,
}

impl Dataset {
    pub fn load(
        files: &[PathBuf],
        labels: Labels,
        teachers: &Teachers,
        layer: Option<&Inherited>,
    ) -> Result<Self> {
        let sample = |position: &Position, target| {
            let mut sample = Sample::new(position, teachers.blend(position, target));
            sample.given += layer.map_or(0, |layer| layer.correction(position)) as i16;
            sample
        };
        let mut dataset = Self::default();
        for path in files {
            archive::read(path, |record| dataset.add(&record, labels, sample))?;
        }
        ensure!(
            !dataset.training.is_empty() && !dataset.held_out.is_empty(),
            "there are too few games to train on"
        );
        Ok(dataset)
    }

    fn add(&mut self, record: &Record, labels: Labels, sample: impl Fn(&Position, f32) -> Sample) {
        self.fingerprint = fingerprint(self.fingerprint, &record.to_bytes());
        let is_held_out = is_held_out(record);
        for (position, target) in labels.lessons(record) {
            let samples = if is_held_out { &mut self.held_out } else { &mut self.training };
            samples.push(sample(&position, target));
            if is_held_out && self.probes.len() < MAX_PROBES {
                self.probes.push(position);
            }
        }
    }
}

pub fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last + 1));
    }
}

/// Positions of one game are much alike, so whole games are held out; by their moves, so always the
/// same ones.
pub fn is_held_out(record: &Record) -> bool {
    let name = record.moves.iter().fold(record.start.occupied().0, |name, (mv, _)| {
        Random::new(name).bits() ^ u64::from(mv.bits())
    });
    Random::new(name).below(HELD_OUT_EVERY) == 0
}

/// Adds `bytes` to a hash that is the same on every machine and in every release.
pub fn fingerprint(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| Random::new(hash ^ u64::from(byte)).bits())
}
