//! Positions as the motif layer sees them, dealt at random into batches.

use anyhow::{Result, ensure};
use portcullis_engine::chess::{Color, Position};
use portcullis_engine::eval::network::shape::{MAX_BUCKETS, bucket};
use portcullis_engine::eval::{Evaluation, material, motifs};
use portcullis_engine::random::Random;
use rayon::prelude::*;

use crate::labels::{Labels, is_held_out};
use crate::record::Record;

/// The games that are looked over together, on all cores.
const GAMES_AT_ONCE: usize = 256;

/// All that is kept of a position, besides its motifs.
#[derive(Clone, Copy)]
pub struct Sample {
    motif_count: u8,
    pub bucket: u8,
    /// The mover's centipawns without the motif layer.
    pub evaluation: i16,
    /// The mover's share of the points.
    pub target: f32,
}

#[derive(Clone, Default)]
pub struct Batch {
    samples: Vec<Sample>,
    /// Those of each sample in turn.
    motifs: Vec<u16>,
}

impl Batch {
    /// `position` has at most 32 men, and `target` is White's.
    pub fn add(&mut self, position: &Position, without_layer: &Evaluation, target: f32) {
        let before = self.motifs.len();
        motifs::for_each(position, |motif| self.motifs.push(motif as u16));
        self.samples.push(Sample {
            motif_count: (self.motifs.len() - before) as u8,
            bucket: bucket(position.occupied().len(), MAX_BUCKETS) as u8,
            evaluation: (material(position) + without_layer.positional(position)) as i16,
            target: if position.turn() == Color::White { target } else { 1.0 - target },
        });
    }

    pub fn len(&self) -> usize {
        self.samples.len()
    }

    /// Each sample, with its motifs.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Sample, &[u16])> {
        self.samples.iter().scan(&self.motifs[..], |rest, &sample| {
            Some((sample, rest.split_off(..usize::from(sample.motif_count))?))
        })
    }

    fn push(&mut self, sample: Sample, motifs: &[u16]) {
        self.samples.push(sample);
        self.motifs.extend(motifs);
    }
}

pub struct Batches {
    pub training: Vec<Batch>,
    pub held_out: [Batch; 1],
}

impl Batches {
    /// Each batch has about `size` positions.
    pub fn deal(
        games: &[Record],
        labels: Labels,
        size: usize,
        without_layer: &Evaluation,
        random: &mut Random,
    ) -> Result<Self> {
        let count = |game: &Record| labels.lessons(game).count();
        let positions: usize = games.par_iter().filter(|game| !is_held_out(game)).map(count).sum();
        let training = vec![Batch::default(); positions.div_ceil(size)];
        let mut data = Self { training, held_out: Default::default() };
        let look_over = |game: &Record| {
            let mut batch = Batch::default();
            for (position, target) in labels.lessons(game) {
                batch.add(&position, without_layer, target);
            }
            (batch, is_held_out(game))
        };
        for games in games.chunks(GAMES_AT_ONCE) {
            for (game, is_held_out) in games.par_iter().map(look_over).collect::<Vec<_>>() {
                data.add(&game, is_held_out, random);
            }
        }
        ensure!(positions > 0 && data.held_out[0].len() > 0, "there are too few games to train on");
        Ok(data)
    }

    fn add(&mut self, game: &Batch, is_held_out: bool, random: &mut Random) {
        for (sample, motifs) in game.iter() {
            if is_held_out {
                self.held_out[0].push(sample, motifs);
            } else {
                let index = random.below(self.training.len());
                self.training[index].push(sample, motifs);
            }
        }
    }
}
