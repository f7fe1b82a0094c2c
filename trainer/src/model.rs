//! The network in floating point: its first weights, and its rounding to the engine's integers.

use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::network::shape::{
    HIDDEN_ONE, INPUTS, MAX_WIDTH, ONE_KING_BUCKET, OUTPUT_ONE, WIDTH_STEP, bucket,
};
use portcullis_engine::random::Random;

pub const LANES: usize = 16;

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

pub const HIDDEN_BIAS_ROW: usize = INPUTS;
pub const FIRST_OUTPUT_ROW: usize = INPUTS + 1;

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
    /// number of men. King buckets are averaged into one.
    pub fn from_weights(weights: &Weights, buckets: usize) -> Self {
        let width = weights.hidden_bias.len();
        let sources = (0..buckets)
            .map(|new| bucket((32 * new + 16) / buckets + 1, weights.output_bias.len()));
        let scaled = |one: i32| move |&weight: &i16| f32::from(weight) / one as f32;
        let input = (0..INPUTS * width).map(|index| {
            let in_each_bucket = weights.input[index..].iter().step_by(INPUTS * width);
            in_each_bucket.map(scaled(HIDDEN_ONE)).sum::<f32>() / weights.king_buckets() as f32
        });
        let hidden = input.chain(weights.hidden_bias.iter().map(scaled(HIDDEN_ONE)));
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
        let bias_row = self.output_bias_row();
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

pub fn is_valid_width(width: usize) -> bool {
    (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(WIDTH_STEP)
}
