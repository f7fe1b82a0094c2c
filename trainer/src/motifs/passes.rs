//! The motif layer's forward and backward passes.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use portcullis_engine::eval::network::shape::motif::{
    BIAS_ROW, CENTIPAWNS, DEEP_BIAS_ROW, DEEP_UNITS, FIRST_DEEP_OUTPUT_ROW, FIRST_DEEP_ROW,
    FIRST_OUTPUT_ROW, LEAD_ONE, LEAD_ROW, WHOLE, lead, share,
};
use portcullis_engine::eval::network::shape::{MAX_BUCKETS, bucket};

use super::layer::{BLOCKS, Layer};
use crate::model::LANES;
use crate::sample::Sample;

/// A row of the layer, in registers.
type Row<S> = [f32x16<S>; BLOCKS];

/// What a forward pass finds.
struct Pass<S: Simd> {
    bucket: usize,
    /// What an output of 1.0 adds to the evaluation.
    centipawns: f32,
    hidden: Row<S>,
    squares: Row<S>,
    deep: [f32; DEEP_UNITS],
    output: f32,
}

impl Layer {
    /// What it adds to the `evaluation` that a sample has without it.
    #[inline(always)]
    pub fn correction<S: Simd>(&self, simd: S, sample: &Sample, evaluation: f32) -> f32 {
        let pass = self.pass_forward(simd, sample, evaluation as i32);
        pass.output * pass.centipawns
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
        let Pass { bucket, centipawns, hidden, squares, deep, output } =
            self.pass_forward(simd, sample, whole);
        let (loss, slope) = sample.loss_and_slope(evaluation + output * centipawns);
        let Some(gradient) = gradient else { return (loss, slope) };

        let by_output = slope * centipawns;
        let mut by_sums = self.pass_back(simd, squares, deep, bucket, by_output, gradient);
        for (block, by_sum) in by_sums.iter_mut().enumerate() {
            let is_unclamped = squares[block].simd_lt(f32x16::splat(simd, 1.0));
            *by_sum = is_unclamped.select(*by_sum * hidden[block] * 2.0, f32x16::splat(simd, 0.0));
        }
        gradient.add(simd, BIAS_ROW, by_sums, 1.0);
        for &motif in &sample.motifs {
            gradient.add(simd, motif.into(), by_sums, 1.0);
        }
        gradient.add(simd, LEAD_ROW, by_sums, lead_input(whole));
        (loss, slope + self.dot(simd, LEAD_ROW, by_sums) * lead_slope(whole))
    }

    #[inline(always)]
    fn pass_forward<S: Simd>(&self, simd: S, sample: &Sample, evaluation: i32) -> Pass<S> {
        let bucket = bucket(sample.men(), MAX_BUCKETS);
        let centipawns = (CENTIPAWNS * share(evaluation)) as f32 / WHOLE as f32;
        let hidden = self.hidden(simd, &sample.motifs, lead_input(evaluation));
        let mut squares = hidden;
        for square in &mut squares {
            *square = *square * *square;
        }
        let deep = self.deep(simd, squares);
        let mut output = self.dot(simd, FIRST_OUTPUT_ROW + bucket, squares);
        for (unit, active) in deep.into_iter().enumerate() {
            output += active * active * self.number(FIRST_DEEP_OUTPUT_ROW + bucket, unit);
        }
        Pass { bucket, centipawns, hidden, squares, deep, output }
    }

    /// The hidden units, clamped to -1..1.
    #[inline(always)]
    fn hidden<S: Simd>(&self, simd: S, motifs: &[u16], lead: f32) -> Row<S> {
        let mut sums = self.row(simd, BIAS_ROW);
        for &motif in motifs {
            self.add_row_to(simd, &mut sums, motif.into(), 1.0);
        }
        self.add_row_to(simd, &mut sums, LEAD_ROW, lead);
        for sum in &mut sums {
            *sum = sum.max(f32x16::splat(simd, -1.0)).min(f32x16::splat(simd, 1.0));
        }
        sums
    }

    /// The deep units, clamped to 0..1.
    #[inline(always)]
    fn deep<S: Simd>(&self, simd: S, squares: Row<S>) -> [f32; DEEP_UNITS] {
        let mut deep = [0.0; DEEP_UNITS];
        for (unit, active) in deep.iter_mut().enumerate() {
            let sum = self.dot(simd, FIRST_DEEP_ROW + unit, squares);
            *active = (sum + self.number(DEEP_BIAS_ROW, unit)).clamp(0.0, 1.0);
        }
        deep
    }

    /// Backpropagation from the output to the hidden units' `squares`. Returns the derivatives by
    /// those.
    #[inline(always)]
    fn pass_back<S: Simd>(
        &self,
        simd: S,
        squares: Row<S>,
        deep: [f32; DEEP_UNITS],
        bucket: usize,
        by_output: f32,
        gradient: &mut Self,
    ) -> Row<S> {
        let mut by_squares = [f32x16::splat(simd, 0.0); BLOCKS];
        self.add_row_to(simd, &mut by_squares, FIRST_OUTPUT_ROW + bucket, by_output);
        gradient.add(simd, FIRST_OUTPUT_ROW + bucket, squares, by_output);
        let output_row = FIRST_DEEP_OUTPUT_ROW + bucket;
        for (unit, active) in deep.into_iter().enumerate() {
            let by_active = 2.0 * active * self.number(output_row, unit) * by_output;
            let by_sum = if active < 1.0 { by_active } else { 0.0 };
            *gradient.number_mut(output_row, unit) += active * active * by_output;
            *gradient.number_mut(DEEP_BIAS_ROW, unit) += by_sum;
            gradient.add(simd, FIRST_DEEP_ROW + unit, squares, by_sum);
            self.add_row_to(simd, &mut by_squares, FIRST_DEEP_ROW + unit, by_sum);
        }
        by_squares
    }

    #[inline(always)]
    fn number(&self, row: usize, unit: usize) -> f32 {
        self.0[row][unit / LANES].0[unit % LANES]
    }

    #[inline(always)]
    fn number_mut(&mut self, row: usize, unit: usize) -> &mut f32 {
        &mut self.0[row][unit / LANES].0[unit % LANES]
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
    fn dot<S: Simd>(&self, simd: S, row: usize, inputs: Row<S>) -> f32 {
        let mut total = f32x16::splat(simd, 0.0);
        for (input, weights) in inputs.into_iter().zip(self.row(simd, row)) {
            total += input * weights;
        }
        total.reduce_sum()
    }

    #[inline(always)]
    fn add_row_to<S: Simd>(&self, simd: S, sums: &mut Row<S>, row: usize, factor: f32) {
        for (sum, weights) in sums.iter_mut().zip(self.row(simd, row)) {
            *sum += weights * factor;
        }
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, row: usize, amounts: Row<S>, factor: f32) {
        for (block, amount) in self.0[row].iter_mut().zip(amounts) {
            (f32x16::from_slice(simd, &block.0) + amount * factor).store_slice(&mut block.0);
        }
    }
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
