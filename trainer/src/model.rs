//! The network in floating point: its prediction, its gradient, and its rounding to the engine's
//! integers.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::network::shape::{
    CENTIPAWNS, HIDDEN_ONE, INPUTS, MAX_WIDTH, ONE_KING_BUCKET, OUTPUT_ONE, WIDTH_STEP, bucket,
};
use portcullis_engine::random::Random;

use crate::sample::{SCORE_SCALE, Sample, expected_points};

const LANES: usize = 16;

/// One cache line of numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Block(pub [f32; LANES]);

/// A number for each parameter of a network: its weights, or their gradient, or an average of that.
///
/// The blocks form rows of the network's width: one for each input, the hidden bias, two of output
/// weights for each bucket, and a last that begins with the output biases.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub blocks: Vec<Block>,
    pub width: usize,
    pub buckets: usize,
}

const HIDDEN_BIAS_ROW: usize = INPUTS;
const FIRST_OUTPUT_ROW: usize = INPUTS + 1;

/// Room for one position's work: the rows that it switches on, and its hidden layer, each in both
/// perspectives.
struct Scratch {
    rows: Vec<[usize; 2]>,
    hidden: Vec<[Block; 2]>,
}

impl Model {
    pub fn zeroed(width: usize, buckets: usize) -> Self {
        Self {
            blocks: vec![Block::default(); (FIRST_OUTPUT_ROW + 2 * buckets + 1) * width / LANES],
            width,
            buckets,
        }
    }

    /// Small weights, and biases that start every hidden unit where it has a slope.
    pub fn random(width: usize, buckets: usize, random: &mut Random) -> Self {
        let mut model = Self::zeroed(width, buckets);
        let mut near_zero = |size: f32| size * (random.below(2001) as f32 / 1000.0 - 1.0);
        let first_bucket: Vec<_> = (0..2 * width).map(|_| near_zero(0.1)).collect();
        for (index, weight) in model.numbers_mut().enumerate() {
            *weight = match index / width {
                ..HIDDEN_BIAS_ROW => near_zero(0.02),
                HIDDEN_BIAS_ROW => 0.25,
                row if row < FIRST_OUTPUT_ROW + 2 * buckets => {
                    first_bucket[(index - FIRST_OUTPUT_ROW * width) % (2 * width)]
                }
                _ => 0.0,
            };
        }
        model
    }

    /// Undoes [`Model::quantised`]. Each of the `buckets` starts as the one that judged its middle
    /// number of men.
    pub fn from_weights(weights: &Weights, buckets: usize) -> Self {
        let width = weights.hidden_bias.len();
        let sources = (0..buckets)
            .map(|new| bucket((32 * new + 16) / buckets + 1, weights.output_bias.len()));
        let scaled = |one: i32| move |&weight: &i16| f32::from(weight) / one as f32;
        let hidden = weights.input.iter().chain(&weights.hidden_bias).map(scaled(HIDDEN_ONE));
        let output =
            sources.clone().flat_map(|old| &weights.output[2 * width * old..][..2 * width]);
        let biases =
            sources.map(|old| weights.output_bias[old] as f32 / (HIDDEN_ONE * OUTPUT_ONE) as f32);
        let mut model = Self::zeroed(width, buckets);
        let numbers = hidden.chain(output.map(scaled(OUTPUT_ONE))).chain(biases);
        model.numbers_mut().zip(numbers).for_each(|(place, number)| *place = number);
        model
    }

    /// This network with more hidden units. The new ones start at random, with output weights of
    /// zero, so it judges every position as before.
    pub fn widened(&self, width: usize, random: &mut Random) -> Self {
        let mut wide = Self::random(width, self.buckets, random);
        let length = wide.row_length();
        wide.blocks[FIRST_OUTPUT_ROW * length..].fill(Block::default());
        for (row, old) in wide.blocks.chunks_mut(length).zip(self.blocks.chunks(self.row_length()))
        {
            row[..old.len()].copy_from_slice(old);
        }
        wide
    }

    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        self.blocks.iter().flat_map(|block| block.0)
    }

    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.blocks.iter_mut().flat_map(|block| &mut block.0)
    }

    pub fn row_length(&self) -> usize {
        self.width / LANES
    }

    /// The size that the weights of a row must keep within for the engine's integers not to
    /// overflow.
    pub fn limit(row: usize) -> f32 {
        if row < FIRST_OUTPUT_ROW { 1.98 } else { 0.99 }
    }

    /// Moves each input's weights a `share` of the way to the mean of the same man's on the squares
    /// beside it. What is learned about one square then carries over to the next, which counts when
    /// games are few.
    pub fn smooth(&mut self, share: f32) {
        let length = self.row_length();
        let before = self.blocks.clone();
        for (input, row) in self.blocks.chunks_mut(length).take(INPUTS).enumerate() {
            let file = input % 8;
            let rank = input / 8 % 8;
            let is_pawn = input < 128;
            let ranks = if is_pawn { 1..7 } else { 0..8 };
            let beside = [
                input - usize::from(file > 0),
                input + usize::from(file < 7),
                input - 8 * usize::from(rank > ranks.start),
                input + 8 * usize::from(rank + 1 < ranks.end),
            ];
            for (column, block) in row.iter_mut().enumerate() {
                let [a, b, c, d] = beside.map(|other| before[other * length + column].0);
                for (lane, weight) in block.0.iter_mut().enumerate() {
                    *weight += share * ((a[lane] + b[lane] + c[lane] + d[lane]) / 4.0 - *weight);
                }
            }
        }
    }

    /// Quantisation: the weights rounded to the engine's integers.
    pub fn quantised(&self) -> Weights {
        let numbers: Vec<_> = self.numbers().collect();
        let round = |rows: std::ops::Range<usize>, one: i32| {
            numbers[rows.start * self.width..rows.end * self.width]
                .iter()
                .map(move |w| (w * one as f32).round())
        };
        let bias_row = FIRST_OUTPUT_ROW + 2 * self.buckets;
        Weights {
            king_map: ONE_KING_BUCKET,
            input: round(0..INPUTS, HIDDEN_ONE).map(|w| w as i16).collect(),
            hidden_bias: round(HIDDEN_BIAS_ROW..FIRST_OUTPUT_ROW, HIDDEN_ONE)
                .map(|w| w as i16)
                .collect(),
            output: round(FIRST_OUTPUT_ROW..bias_row, OUTPUT_ONE).map(|w| w as i16).collect(),
            output_bias: round(bias_row..bias_row + 1, HIDDEN_ONE * OUTPUT_ONE)
                .take(self.buckets)
                .map(|w| w as i32)
                .collect(),
        }
    }

    /// The positional term in centipawns.
    pub fn positional(&self, sample: &Sample) -> f32 {
        dispatch!(Level::new(), simd => self.forward(simd, sample, &mut self.scratch()))
    }

    /// The total loss over `samples`. If `gradient` is given, that of the total is added to it.
    ///
    /// The loss is the squared gap between the predicted share of the points and the target.
    pub fn loss(&self, samples: &[Sample], mut gradient: Option<&mut Self>) -> f64 {
        let mut scratch = self.scratch();
        let mut total = 0.0;
        dispatch!(Level::new(), simd => for sample in samples {
            let positional = self.forward(simd, sample, &mut scratch);
            let predicted = expected_points(f32::from(sample.material) + positional);
            let error = predicted - sample.target;
            total += f64::from(error * error);
            if let Some(gradient) = &mut gradient {
                let slope = 2.0 * error * predicted * (1.0 - predicted);
                let slope = slope * CENTIPAWNS as f32 / SCORE_SCALE;
                self.backward(simd, sample, &scratch, slope, gradient);
            }
        });
        total
    }

    fn scratch(&self) -> Scratch {
        Scratch { rows: Vec::new(), hidden: vec![Default::default(); self.row_length()] }
    }

    /// The first block of each perspective's output weights for this sample, and its bucket.
    #[inline(always)]
    fn outputs_for(&self, sample: &Sample) -> ([usize; 2], usize) {
        let bucket = bucket(sample.men(), self.buckets);
        let first = (FIRST_OUTPUT_ROW + 2 * bucket) * self.row_length();
        ([first, first + self.row_length()], bucket)
    }

    /// The forward pass, with the SCReLU activation: clamp to 0..1, then square.
    #[inline(always)]
    fn forward<S: Simd>(&self, simd: S, sample: &Sample, scratch: &mut Scratch) -> f32 {
        let length = self.row_length();
        let (outputs, bucket) = self.outputs_for(sample);
        let load = |index: usize| f32x16::from_slice(simd, &self.blocks[index].0);
        scratch.rows.clear();
        scratch.rows.push([HIDDEN_BIAS_ROW * length; 2]);
        scratch.rows.extend(sample.inputs().map(|[ours, theirs]| [ours * length, theirs * length]));
        let zero = f32x16::splat(simd, 0.0);
        let one = f32x16::splat(simd, 1.0);
        let mut output = zero;
        for (column, hidden) in scratch.hidden.iter_mut().enumerate() {
            let mut sums = [zero; 2];
            for rows in &scratch.rows {
                sums = [sums[0] + load(rows[0] + column), sums[1] + load(rows[1] + column)];
            }
            for side in 0..2 {
                let active = sums[side].max(zero).min(one);
                active.store_slice(&mut hidden[side].0);
                output += active * active * load(outputs[side] + column);
            }
        }
        CENTIPAWNS as f32
            * (output.reduce_sum() + self.blocks[self.blocks.len() - length].0[bucket])
    }

    /// Backpropagation. `slope` is the derivative of the loss by the network's output.
    #[inline(always)]
    fn backward<S: Simd>(
        &self,
        simd: S,
        sample: &Sample,
        scratch: &Scratch,
        slope: f32,
        gradient: &mut Self,
    ) {
        let (outputs, bucket) = self.outputs_for(sample);
        gradient.blocks[self.blocks.len() - self.row_length()].0[bucket] += slope;
        let blocks = gradient.blocks.as_mut_slice();
        let zero = f32x16::splat(simd, 0.0);
        let one = f32x16::splat(simd, 1.0);
        for (column, hidden) in scratch.hidden.iter().enumerate() {
            let mut by_sum = [zero; 2];
            for side in 0..2 {
                let active = f32x16::from_slice(simd, &hidden[side].0);
                let weight = f32x16::from_slice(simd, &self.blocks[outputs[side] + column].0);
                add(simd, &mut blocks[outputs[side] + column], active * active * slope);
                by_sum[side] = active.simd_lt(one).select(active * weight * (2.0 * slope), zero);
            }
            for rows in &scratch.rows {
                add(simd, &mut blocks[rows[0] + column], by_sum[0]);
                add(simd, &mut blocks[rows[1] + column], by_sum[1]);
            }
        }
    }
}

#[inline(always)]
fn add<S: Simd>(simd: S, block: &mut Block, amount: f32x16<S>) {
    (f32x16::from_slice(simd, &block.0) + amount).store_slice(&mut block.0);
}

pub fn is_valid_width(width: usize) -> bool {
    (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(WIDTH_STEP)
}
