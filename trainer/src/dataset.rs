//! Turns stored games into training positions.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use portcullis_engine::chess::{Color, Piece, Position, Square};
use portcullis_engine::eval::network::shape::Perspective;
use portcullis_engine::eval::{is_judged_by_network, material};
use portcullis_engine::random::Random;

use crate::archive;
use crate::model::expected_points;
use crate::record::{NO_SCORE, Record};

/// One game in this many is kept out of training, to measure the network on games that it has not
/// seen.
const HELD_OUT_EVERY: usize = 50;
/// A score beyond this says only that the game is over.
const MAX_SCORE: i16 = 3000;

/// A position as the network sees it, from the mover's side, in 32 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The squares of the inputs that are on in the mover's view.
    squares: u64,
    /// For each of those in turn, four bits for the kind of man.
    kinds: [u64; 2],
    /// Exclusive-or with this turns an input of the mover's view into the opponent's.
    other_view: u8,
    pub material: i16,
    /// The share of the points that the network should predict.
    pub target: f32,
}

impl Sample {
    /// `position` has at most 32 men, and `target` is White's.
    pub fn new(position: &Position, target: f32) -> Self {
        let us = position.turn();
        let [ours, theirs] = [us, !us].map(|color| Perspective::new(position, color));
        let inputs = || position.men().map(|(square, piece)| ours.input(piece, square));
        let squares = inputs().fold(0u64, |squares, input| squares | 1 << (input % 64));
        let place = |input: usize| (squares & ((1 << (input % 64)) - 1)).count_ones();
        let kinds =
            inputs().fold(0u128, |kinds, input| kinds | (input as u128 / 64) << (4 * place(input)));
        let (piece, square) = (Piece::WhitePawn, Square::new(0, 0));
        Self {
            squares,
            kinds: [kinds as u64, (kinds >> 64) as u64],
            other_view: (ours.input(piece, square) ^ theirs.input(piece, square)) as u8,
            material: material(position) as i16,
            target: if us == Color::White { target } else { 1.0 - target },
        }
    }

    #[inline(always)]
    pub fn men(&self) -> usize {
        self.squares.count_ones() as usize
    }

    /// For each man, its input in the mover's view and in the opponent's.
    #[inline(always)]
    pub fn inputs(&self) -> impl Iterator<Item = [usize; 2]> {
        let (mut squares, mut kinds) =
            (self.squares, u128::from(self.kinds[1]) << 64 | u128::from(self.kinds[0]));
        (0..self.men()).map(move |_| {
            let input = (kinds as usize & 15) * 64 + squares.trailing_zeros() as usize;
            (squares, kinds) = (squares & (squares - 1), kinds >> 4);
            [input, input ^ usize::from(self.other_view)]
        })
    }
}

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
    /// White's target at each ply. Later scores have seen more than this one, and are less noisy
    /// than the result.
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
}

impl Dataset {
    pub fn load(files: &[PathBuf], labels: Labels) -> Result<Self> {
        let mut dataset = Self::default();
        for path in files {
            archive::read(path, |record| dataset.add(&record, labels))?;
        }
        ensure!(
            !dataset.training.is_empty() && !dataset.held_out.is_empty(),
            "there are too few games to train on"
        );
        Ok(dataset)
    }

    /// Positions of one game are much alike, so whole games are held out; by their moves, so always
    /// the same ones.
    fn add(&mut self, record: &Record, labels: Labels) {
        let name = record.moves.iter().fold(record.start.occupied().0, |name, (mv, _)| {
            Random::new(name).bits() ^ u64::from(mv.bits())
        });
        let is_held_out = Random::new(name).below(HELD_OUT_EVERY) == 0;
        // The network is asked only about quiet positions, and the score of a tactic is the
        // search's work.
        for ((position, mv, score), target) in record.plies().zip(labels.targets(record)) {
            let is_quiet = !position.in_check() && position.is_quiet(mv);
            if is_quiet
                && (-MAX_SCORE..=MAX_SCORE).contains(&score)
                && is_judged_by_network(&position)
            {
                let samples = if is_held_out { &mut self.held_out } else { &mut self.training };
                samples.push(Sample::new(&position, target));
                if is_held_out && self.probes.len() < 10_000 {
                    self.probes.push(position);
                }
            }
        }
    }

    pub fn shuffle(&mut self, random: &mut Random) {
        for last in (1..self.training.len()).rev() {
            self.training.swap(last, random.below(last + 1));
        }
    }
}
