//! The motif layer in floating point: its output, its gradient, and its rounding to integers.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use portcullis_engine::eval::network::shape::HIDDEN_ONE;
use portcullis_engine::eval::network::shape::motif::{
    BIAS_ROW, CENTIPAWNS, FIRST_OUTPUT_ROW, LEAD_ONE, LEAD_ROW, OUTPUT_ONE, ROWS, WHOLE, WIDTH,
    lead, share,
};
use portcullis_engine::random::Random;

use super::batches::{Batch, Sample};
use crate::model::{Block, LANES};
use crate::sample::loss_and_slope;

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

    /// Brings every weight within what the engine's integers can hold.
    #[inline(always)]
    pub fn clamp(&mut self) {
        for (row, blocks) in self.0.iter_mut().enumerate() {
            let limit = f32::from(i8::MAX) / one(row);
            for block in blocks {
                block.0 = block.0.map(|weight| weight.max(-limit).min(limit));
            }
        }
    }

    /// Multiplies the output by `factor`, as far as the engine's integers allow.
    pub fn emphasise(&mut self, factor: f32) {
        for block in self.0[FIRST_OUTPUT_ROW..].as_flattened_mut() {
            block.0 = block.0.map(|weight| weight * factor);
        }
        self.clamp();
    }

    /// The weights rounded to the engine's integers.
    pub fn quantised(&self) -> Vec<i8> {
        let numbers = self.0.as_flattened().iter().flat_map(|block| block.0);
        numbers
            .enumerate()
            .map(|(index, weight)| (weight * one(index / WIDTH)).round() as i8)
            .collect()
    }

    pub fn mean_loss(&self, batches: &[Batch]) -> f64 {
        let total: f64 = batches.iter().map(|batch| self.loss(batch, None)).sum();
        total / batches.iter().map(Batch::len).sum::<usize>() as f64
    }

    /// The total loss over `batch`. If `gradient` is given, that of the total is added to it.
    pub fn loss(&self, batch: &Batch, mut gradient: Option<&mut Self>) -> f64 {
        let mut total = 0.0;
        dispatch!(Level::new(), simd => for (sample, motifs) in batch.iter() {
            let hidden = self.hidden(simd, sample, motifs);
            let evaluation = f32::from(sample.evaluation) + self.output(simd, sample, hidden);
            let (loss, slope) = loss_and_slope(evaluation, sample.target);
            total += f64::from(loss);
            if let Some(gradient) = &mut gradient {
                self.add_gradient(simd, (sample, motifs), hidden, slope * centipawns(sample), gradient);
            }
        });
        total
    }

    /// The hidden layer, clamped to -1..1.
    #[inline(always)]
    fn hidden<S: Simd>(&self, simd: S, sample: Sample, motifs: &[u16]) -> Row<S> {
        let mut sums = self.row(simd, BIAS_ROW);
        for &motif in motifs {
            for (sum, weights) in sums.iter_mut().zip(self.row(simd, motif.into())) {
                *sum += weights;
            }
        }
        for (sum, weights) in sums.iter_mut().zip(self.row(simd, LEAD_ROW)) {
            let unclamped = *sum + weights * lead_input(sample);
            *sum = unclamped.max(f32x16::splat(simd, -1.0)).min(f32x16::splat(simd, 1.0));
        }
        sums
    }

    /// In centipawns.
    #[inline(always)]
    fn output<S: Simd>(&self, simd: S, sample: Sample, hidden: Row<S>) -> f32 {
        let mut output = f32x16::splat(simd, 0.0);
        for (active, weights) in hidden.into_iter().zip(self.row(simd, output_row(sample))) {
            output += active * active * weights;
        }
        output.reduce_sum() * centipawns(sample)
    }

    /// Backpropagation. `slope` is the derivative of the loss by the layer's output.
    #[inline(always)]
    fn add_gradient<S: Simd>(
        &self,
        simd: S,
        (sample, motifs): (Sample, &[u16]),
        hidden: Row<S>,
        slope: f32,
        gradient: &mut Self,
    ) {
        let (mut by_sums, mut by_weights) = (self.row(simd, output_row(sample)), hidden);
        for (block, active) in hidden.into_iter().enumerate() {
            let is_unclamped = (active * active).simd_lt(f32x16::splat(simd, 1.0));
            let by_sum = by_sums[block] * active * (2.0 * slope);
            by_sums[block] = is_unclamped.select(by_sum, f32x16::splat(simd, 0.0));
            by_weights[block] *= active;
        }
        gradient.add(simd, output_row(sample), by_weights, slope);
        gradient.add(simd, LEAD_ROW, by_sums, lead_input(sample));
        gradient.add(simd, BIAS_ROW, by_sums, 1.0);
        for &motif in motifs {
            gradient.add(simd, motif.into(), by_sums, 1.0);
        }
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

/// What an output of 1.0 adds to a sample's evaluation.
#[inline(always)]
fn centipawns(sample: Sample) -> f32 {
    (CENTIPAWNS * share(sample.evaluation.into())) as f32 / WHOLE as f32
}

#[inline(always)]
fn lead_input(sample: Sample) -> f32 {
    lead(sample.evaluation.into()) as f32 / LEAD_ONE as f32
}

#[inline(always)]
fn output_row(sample: Sample) -> usize {
    FIRST_OUTPUT_ROW + usize::from(sample.bucket)
}
