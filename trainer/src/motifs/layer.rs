//! The motif layer in floating point: its output, its gradient, and its rounding to integers.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use portcullis_engine::eval::network::shape::motif::{
    BIAS_ROW, CENTIPAWNS, FIRST_OUTPUT_ROW, LEAD_ONE, LEAD_ROW, OUTPUT_ONE, ROWS, WHOLE, WIDTH,
    lead, share,
};
use portcullis_engine::eval::network::shape::{HIDDEN_ONE, MAX_BUCKETS, bucket};
use portcullis_engine::random::Random;

use crate::model::{Block, LANES};
use crate::sample::{Sample, loss_and_slope};

const BLOCKS: usize = WIDTH / LANES;

/// A row of the layer, in memory.
pub type Weights = [Block; BLOCKS];
/// A row of the layer, in registers.
type Row<S> = [f32x16<S>; BLOCKS];

/// A number for each parameter of the layer: its weights, or their gradient.
#[derive(Clone)]
pub struct Layer(pub Vec<Weights>);

impl Layer {
    pub fn zeroed() -> Self {
        Self(vec![Default::default(); ROWS])
    }

    /// Half of the units start out adding to the evaluation, and half taking from it.
    pub fn random(random: &mut Random) -> Self {
        Self::from_fn(|row, unit| match row {
            BIAS_ROW => 0.0,
            FIRST_OUTPUT_ROW.. => [0.01, -0.01][unit % 2],
            _ => 0.02 * (random.below(2001) as f32 / 1000.0 - 1.0),
        })
    }

    /// Undoes [`Layer::quantised`].
    pub fn from_weights(weights: &[i8]) -> Self {
        Self::from_fn(|row, unit| f32::from(weights[row * WIDTH + unit]) / one(row))
    }

    fn from_fn(mut weight: impl FnMut(usize, usize) -> f32) -> Self {
        let mut layer = Self::zeroed();
        let numbers = layer.0.as_flattened_mut().iter_mut().flat_map(|block| &mut block.0);
        for (index, number) in numbers.enumerate() {
            *number = weight(index / WIDTH, index % WIDTH);
        }
        layer
    }

    /// Brings every weight within what the engine's integers can hold, once the layer is given that
    /// `emphasis`.
    #[inline(always)]
    pub fn clamp(&mut self, emphasis: f32) {
        for (row, blocks) in self.0.iter_mut().enumerate() {
            let growth = if row < FIRST_OUTPUT_ROW { 1.0 } else { emphasis };
            let limit = f32::from(i8::MAX) / (one(row) * growth);
            blocks.iter_mut().for_each(|block| block.clamp(limit));
        }
    }

    /// Multiplies the output by `factor`, as far as the engine's integers allow.
    pub fn emphasise(&mut self, factor: f32) {
        for block in self.0[FIRST_OUTPUT_ROW..].as_flattened_mut() {
            block.0 = block.0.map(|weight| weight * factor);
        }
        self.clamp(1.0);
    }

    /// The weights rounded to the engine's integers.
    pub fn quantised(&self) -> Vec<i8> {
        let numbers = self.0.as_flattened().iter().flat_map(|block| block.0);
        numbers
            .enumerate()
            .map(|(index, weight)| (weight * one(index / WIDTH)).round() as i8)
            .collect()
    }

    /// The loss of a sample whose `evaluation` is known without this layer, and the derivative of
    /// the loss by that evaluation. If `gradient` is given, the layer's own is added to it.
    #[inline(always)]
    pub fn loss_and_slope<S: Simd>(
        &self,
        simd: S,
        sample: &Sample,
        evaluation: f32,
        gradient: Option<&mut Self>,
    ) -> (f32, f32) {
        let whole = evaluation as i32;
        let output_row = FIRST_OUTPUT_ROW + bucket(sample.men(), MAX_BUCKETS);
        // What an output of 1.0 adds to the evaluation.
        let centipawns = (CENTIPAWNS * share(whole)) as f32 / WHOLE as f32;
        let hidden = self.hidden(simd, &sample.motifs, lead_input(whole));
        let mut by_sums = self.row(simd, output_row);
        let mut squares = hidden;
        let mut output = f32x16::splat(simd, 0.0);
        for (square, weights) in squares.iter_mut().zip(by_sums) {
            *square = *square * *square;
            output += *square * weights;
        }
        let corrected = evaluation + output.reduce_sum() * centipawns;
        let (loss, slope) = loss_and_slope(corrected, sample.target);
        let Some(gradient) = gradient else { return (loss, slope) };

        let mut by_lead = f32x16::splat(simd, 0.0);
        for (block, lead_weights) in self.row(simd, LEAD_ROW).into_iter().enumerate() {
            let is_unclamped = squares[block].simd_lt(f32x16::splat(simd, 1.0));
            let by_sum = by_sums[block] * hidden[block] * (2.0 * slope * centipawns);
            by_sums[block] = is_unclamped.select(by_sum, f32x16::splat(simd, 0.0));
            by_lead += by_sums[block] * lead_weights;
        }
        gradient.add(simd, output_row, squares, slope * centipawns);
        gradient.add(simd, LEAD_ROW, by_sums, lead_input(whole));
        gradient.add(simd, BIAS_ROW, by_sums, 1.0);
        for &motif in &sample.motifs {
            gradient.add(simd, motif.into(), by_sums, 1.0);
        }
        (loss, slope + by_lead.reduce_sum() * lead_slope(whole))
    }

    /// The hidden layer, clamped to -1..1.
    #[inline(always)]
    fn hidden<S: Simd>(&self, simd: S, motifs: &[u16], lead: f32) -> Row<S> {
        let mut sums = self.row(simd, BIAS_ROW);
        for &motif in motifs {
            for (sum, weights) in sums.iter_mut().zip(self.row(simd, motif.into())) {
                *sum += weights;
            }
        }
        for (sum, weights) in sums.iter_mut().zip(self.row(simd, LEAD_ROW)) {
            let unclamped = *sum + weights * lead;
            *sum = unclamped.max(f32x16::splat(simd, -1.0)).min(f32x16::splat(simd, 1.0));
        }
        sums
    }

    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, row: usize) -> Row<S> {
        let mut vectors = [f32x16::splat(simd, 0.0); BLOCKS];
        for (vector, block) in vectors.iter_mut().zip(&self.0[row]) {
            *vector = f32x16::from_slice(simd, &block.0);
        }
        vectors
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, row: usize, amounts: Row<S>, factor: f32) {
        for (block, amount) in self.0[row].iter_mut().zip(amounts) {
            (f32x16::from_slice(simd, &block.0) + amount * factor).store_slice(&mut block.0);
        }
    }
}

/// The integer that stands for 1.0 in a row.
fn one(row: usize) -> f32 {
    (if row < FIRST_OUTPUT_ROW { HIDDEN_ONE } else { OUTPUT_ONE }) as f32
}

#[inline(always)]
fn lead_input(evaluation: i32) -> f32 {
    lead(evaluation) as f32 / LEAD_ONE as f32
}

/// The lead goes in steps, so its slope is taken across several.
#[inline(always)]
fn lead_slope(evaluation: i32) -> f32 {
    const ACROSS: i32 = 32;
    (lead_input(evaluation + ACROSS) - lead_input(evaluation - ACROSS)) / (2 * ACROSS) as f32
}
