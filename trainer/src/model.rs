//! The network in floating point: its first weights, and its rounding to the engine's integers.

use std::collections::BTreeSet;
use std::iter::{repeat, repeat_n};
use std::ops::Range;

use anyhow::Result;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::network::shape::{
    HIDDEN_ONE, INPUTS, KingMap, MAX_WIDTH, OUTPUT_ONE, WIDTH_STEP, bucket,
};
use portcullis_engine::eval::{Evaluation, Network};
use portcullis_engine::random::Random;

use crate::king_buckets;

pub const LANES: usize = 16;

/// One cache line of numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Block(pub [f32; LANES]);

impl Block {
    #[inline(always)]
    pub fn add(&mut self, amounts: Self, factor: f32) {
        for (sum, amount) in self.0.iter_mut().zip(amounts.0) {
            *sum += amount * factor;
        }
    }

    /// Brings each number within `limit` of zero.
    #[inline(always)]
    pub fn clamp(&mut self, limit: f32) {
        for number in &mut self.0 {
            *number = number.max(-limit).min(limit);
        }
    }
}

/// A number for each parameter of a network: its weights, or their gradient, or an average of that.
///
/// The blocks form rows of the network's width: one for each input, the hidden bias, two of output
/// weights for each bucket, and one that begins with the output biases. The inputs of any further
/// king buckets follow.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub blocks: Vec<Block>,
    pub width: usize,
    pub buckets: usize,
    pub king_map: KingMap,
}

pub const HIDDEN_BIAS_ROW: usize = INPUTS;
pub const FIRST_OUTPUT_ROW: usize = INPUTS + 1;

impl Model {
    pub fn zeroed(width: usize, buckets: usize, king_map: KingMap) -> Self {
        let rows = INPUTS * king_buckets::count(&king_map) + 1 + 2 * buckets + 1;
        Self { blocks: vec![Block::default(); rows * width / LANES], width, buckets, king_map }
    }

    pub fn zeroed_like(&self) -> Self {
        Self::zeroed(self.width, self.buckets, self.king_map)
    }

    /// Small weights, and biases that start every hidden unit where it has a slope.
    /// Its king buckets are all alike.
    pub fn random(width: usize, buckets: usize, king_map: KingMap, random: &mut Random) -> Self {
        let mut model = Self::zeroed(width, buckets, king_map);
        let first_bucket: Vec<_> = (0..2 * width).map(|_| near_zero(0.1, random)).collect();
        for (index, weight) in model.numbers_mut().enumerate() {
            *weight = match index / width {
                ..HIDDEN_BIAS_ROW => near_zero(0.02, random),
                HIDDEN_BIAS_ROW => 0.25,
                row if row < FIRST_OUTPUT_ROW + 2 * buckets => {
                    first_bucket[(index - FIRST_OUTPUT_ROW * width) % (2 * width)]
                }
                _ => 0.0,
            };
        }
        let first = model.inputs(0);
        for start in Vec::from_iter(model.king_buckets().map(|bucket| model.inputs(bucket).start)) {
            model.blocks.copy_within(first.clone(), start);
        }
        model
    }

    /// Undoes [`Model::quantised`]. Each of the `buckets` starts as the one that judged its middle
    /// number of men. Each king bucket starts as the mean of those that had its squares.
    pub fn from_weights(weights: &Weights, buckets: usize, king_map: KingMap) -> Self {
        let width = weights.hidden_bias.len();
        let sources = (0..buckets)
            .map(|new| bucket((32 * new + 16) / buckets + 1, weights.output_bias.len()));
        let scaled = |one: i32| move |&weight: &i16| f32::from(weight) / one as f32;
        let inputs = |new: usize| {
            let places = king_map.iter().zip(weights.king_map);
            let olds = places.filter(|&(&bucket, _)| usize::from(bucket) == new);
            let olds: BTreeSet<_> = olds.map(|(_, old)| usize::from(old)).collect();
            (0..INPUTS * width).map(move |index| {
                let each = olds.iter().map(|old| &weights.input[old * INPUTS * width + index]);
                each.map(scaled(HIDDEN_ONE)).sum::<f32>() / olds.len().max(1) as f32
            })
        };
        let hidden = inputs(0).chain(weights.hidden_bias.iter().map(scaled(HIDDEN_ONE)));
        let output =
            sources.clone().flat_map(|old| &weights.output[2 * width * old..][..2 * width]);
        let biases =
            sources.map(|old| weights.output_bias[old] as f32 / (HIDDEN_ONE * OUTPUT_ONE) as f32);
        let mut model = Self::zeroed(width, buckets, king_map);
        let biases = biases.chain(repeat(0.0)).take(width);
        let further = model.king_buckets().skip(1).flat_map(inputs);
        let numbers = hidden.chain(output.map(scaled(OUTPUT_ONE))).chain(biases).chain(further);
        model.numbers_mut().zip(numbers).for_each(|(place, number)| *place = number);
        model
    }

    /// This network with more hidden units. The new ones start at random, with output weights of
    /// zero, so it judges every position as before.
    pub fn widened(&self, width: usize, random: &mut Random) -> Self {
        let mut wide = Self::random(width, self.buckets, self.king_map, random);
        let length = wide.row_length();
        wide.blocks[FIRST_OUTPUT_ROW * length..self.output_bias_row() * length]
            .fill(Block::default());
        for (row, old) in wide.blocks.chunks_mut(length).zip(self.blocks.chunks(self.row_length()))
        {
            row[..old.len()].copy_from_slice(old);
        }
        wide
    }

    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.blocks.iter_mut().flat_map(|block| &mut block.0)
    }

    pub fn row_length(&self) -> usize {
        self.width / LANES
    }

    pub fn king_buckets(&self) -> Range<usize> {
        0..king_buckets::count(&self.king_map)
    }

    /// The row of a king bucket's first input.
    #[inline(always)]
    pub fn first_input_row(&self, king_bucket: usize) -> usize {
        if king_bucket == 0 { 0 } else { self.output_bias_row() + 1 + INPUTS * (king_bucket - 1) }
    }

    /// The blocks of a king bucket's inputs.
    pub fn inputs(&self, king_bucket: usize) -> Range<usize> {
        let first = self.first_input_row(king_bucket);
        first * self.row_length()..(first + INPUTS) * self.row_length()
    }

    /// The blocks of the hidden bias and of the outputs.
    pub fn others(&self) -> Range<usize> {
        HIDDEN_BIAS_ROW * self.row_length()..(self.output_bias_row() + 1) * self.row_length()
    }

    /// For each block, the integer that stands for 1.0 in it.
    pub fn ones(&self) -> impl Iterator<Item = f32> {
        let ones = (0..self.blocks.len() / self.row_length()).map(|row| match row {
            _ if row == self.output_bias_row() => HIDDEN_ONE * OUTPUT_ONE,
            FIRST_OUTPUT_ROW.. if row < self.output_bias_row() => OUTPUT_ONE,
            _ => HIDDEN_ONE,
        });
        ones.flat_map(|one| repeat_n(one as f32, self.row_length()))
    }

    /// Quantisation: each weight rounded to the nearest of the engine's integers.
    pub fn quantised(&self) -> Weights {
        let blocks = self.blocks.iter().zip(self.ones());
        let numbers: Vec<_> =
            blocks.flat_map(|(block, one)| block.0.map(|weight| (weight * one).round())).collect();
        let rows = |rows: Range<usize>| &numbers[rows.start * self.width..rows.end * self.width];
        let narrow = |range| rows(range).iter().map(|&weight| weight as i16);
        let bias_row = self.output_bias_row();
        Weights {
            king_map: self.king_map,
            input: (self.king_buckets().map(|bucket| self.first_input_row(bucket)))
                .flat_map(|first| narrow(first..first + INPUTS))
                .collect(),
            hidden_bias: narrow(HIDDEN_BIAS_ROW..FIRST_OUTPUT_ROW).collect(),
            output: narrow(FIRST_OUTPUT_ROW..bias_row).collect(),
            output_bias: rows(bias_row..bias_row + 1)[..self.buckets]
                .iter()
                .map(|&bias| bias as i32)
                .collect(),
            motif_layer: None,
        }
    }

    fn output_bias_row(&self) -> usize {
        FIRST_OUTPUT_ROW + 2 * self.buckets
    }

    /// One for each bucket, and some to spare.
    pub fn output_biases(&self) -> &[f32; LANES] {
        &self.blocks[self.output_bias_row() * self.row_length()].0
    }

    pub fn output_biases_mut(&mut self) -> &mut [f32; LANES] {
        let index = self.output_bias_row() * self.row_length();
        &mut self.blocks[index].0
    }
}

/// A random number within `size` of zero.
pub fn near_zero(size: f32, random: &mut Random) -> f32 {
    size * (random.below(2001) as f32 / 1000.0 - 1.0)
}

/// The engine's own evaluation with those weights.
pub fn evaluation(weights: &Weights) -> Result<Evaluation> {
    Ok(Evaluation::Full(Network::from_bytes(&weights.to_bytes())?.into()))
}

pub fn is_valid_width(width: usize) -> bool {
    (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(WIDTH_STEP)
}
