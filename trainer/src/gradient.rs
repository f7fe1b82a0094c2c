//! A model's predictions, its loss, and the gradient of that: the forward and backward passes.
//!
//! The output is a sum over the hidden units, so a wide network is a sum of narrow ones, called
//! panels here. A panel fits the processor's cache where the whole does not. So many positions go
//! through one panel, and then through the next.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use portcullis_engine::eval::network::shape::{CENTIPAWNS, WIDTH_STEP, bucket};
use rayon::prelude::*;

use crate::model::{Block, FIRST_OUTPUT_ROW, HIDDEN_BIAS_ROW, LANES, Model};
use crate::motifs::Layer;
use crate::sample::Sample;

/// A panel's width in blocks.
const BLOCKS: usize = WIDTH_STEP / LANES;
/// The positions that go through a panel together.
const GROUP: usize = 4096;

/// The gradient of each part of a network that learns.
#[derive(Clone)]
pub struct Gradient {
    pub model: Option<Model>,
    pub layer: Option<Layer>,
}

/// The positional term of each sample without any motif layer, in centipawns.
pub fn positional(model: &Model, samples: &[Sample]) -> Vec<f32> {
    let inputs: Vec<_> = samples.iter().map(|sample| Inputs::of(sample, model)).collect();
    dispatch!(Level::new(), simd => forward(simd, model, &inputs))
}

/// The whole evaluation of each sample, in centipawns.
pub fn evaluations(model: &Model, layer: Option<&Layer>, samples: &[Sample]) -> Vec<f32> {
    let mut evaluations = positional(model, samples);
    dispatch!(Level::new(), simd => for (evaluation, sample) in evaluations.iter_mut().zip(samples) {
        *evaluation += f32::from(sample.material);
        if let Some(layer) = layer {
            *evaluation += layer.correction(simd, sample, *evaluation);
        }
    });
    evaluations
}

/// The total loss over a batch. Each thread adds the gradient of its share to one of `gradients`.
pub fn shared_loss(
    model: &Model,
    layer: Option<&Layer>,
    batch: &[Sample],
    gradients: &mut [Gradient],
) -> f64 {
    let shares = batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(gradients);
    let losses: Vec<_> =
        shares.map(|(share, gradient)| loss(model, layer, share, Some(gradient))).collect();
    losses.iter().sum()
}

/// The total loss over `samples`. If `gradient` is given, that of the total is added to it.
pub fn loss(
    model: &Model,
    layer: Option<&Layer>,
    samples: &[Sample],
    gradient: Option<&mut Gradient>,
) -> f64 {
    let (mut by_model, mut by_layer) =
        gradient.map_or((None, None), |parts| (parts.model.as_mut(), parts.layer.as_mut()));
    let mut total = 0.0;
    for group in samples.chunks(GROUP) {
        // In this order, the processor can foresee where each loop over the men ends.
        let mut group = Vec::from_iter(group);
        group.sort_by_cached_key(|sample| sample.men());
        let inputs: Vec<_> = group.iter().map(|sample| Inputs::of(sample, model)).collect();
        let terms = dispatch!(Level::new(), simd => forward(simd, model, &inputs));
        let mut slopes = Vec::with_capacity(group.len());
        dispatch!(Level::new(), simd => for (sample, term) in group.iter().zip(terms) {
            let evaluation = f32::from(sample.material) + term;
            let (loss, slope) = match layer {
                Some(layer) => layer.loss_and_slope(simd, sample, evaluation, by_layer.as_deref_mut()),
                None => sample.loss_and_slope(evaluation),
            };
            total += f64::from(loss);
            slopes.push(slope * CENTIPAWNS as f32);
        });
        if let Some(gradient) = &mut by_model {
            dispatch!(Level::new(), simd => backward(simd, model, &inputs, &slopes, gradient));
        }
    }
    total
}

#[inline(always)]
fn forward<S: Simd>(simd: S, model: &Model, positions: &[Inputs]) -> Vec<f32> {
    let biases = model.output_biases();
    let mut outputs: Vec<_> = positions.iter().map(|inputs| biases[inputs.bucket]).collect();
    let mut panel = Panel::for_model(model);
    for column in (0..model.row_length()).step_by(BLOCKS) {
        panel.copy_from(model, column);
        for (inputs, output) in positions.iter().zip(&mut outputs) {
            *output += panel.output(simd, inputs);
        }
    }
    outputs.iter().map(|output| output * CENTIPAWNS as f32).collect()
}

/// Backpropagation. `slopes` are the derivatives of the loss by the network's outputs.
#[inline(always)]
fn backward<S: Simd>(
    simd: S,
    model: &Model,
    positions: &[Inputs],
    slopes: &[f32],
    gradient: &mut Model,
) {
    for (inputs, slope) in positions.iter().zip(slopes) {
        gradient.output_biases_mut()[inputs.bucket] += slope;
    }
    let mut panel = Panel::for_model(model);
    let mut panel_gradient = Panel::for_model(model);
    for column in (0..model.row_length()).step_by(BLOCKS) {
        panel.copy_from(model, column);
        panel_gradient.copy_from(gradient, column);
        for (inputs, &slope) in positions.iter().zip(slopes) {
            panel.add_gradient(simd, inputs, slope, &mut panel_gradient);
        }
        panel_gradient.copy_to(gradient, column);
    }
}

/// A sample, unpacked.
struct Inputs {
    /// For each man, its row in the mover's perspective and in the opponent's.
    rows: [[u16; 2]; 32],
    men: usize,
    bucket: usize,
}

impl Inputs {
    fn of(sample: &Sample, model: &Model) -> Self {
        let mut rows = [[0; 2]; 32];
        let firsts = sample.king_buckets(&model.king_map).map(|king| model.first_input_row(king));
        for (row, [ours, theirs]) in rows.iter_mut().zip(sample.inputs()) {
            *row = [(firsts[0] + ours) as u16, (firsts[1] + theirs) as u16];
        }
        Self { rows, men: sample.men(), bucket: bucket(sample.men(), model.buckets) }
    }

    #[inline(always)]
    fn output_row(&self, side: usize) -> usize {
        FIRST_OUTPUT_ROW + 2 * self.bucket + side
    }
}

/// [`BLOCKS`] columns of a model.
struct Panel(Vec<[Block; BLOCKS]>);

impl Panel {
    fn for_model(model: &Model) -> Self {
        Self(vec![Default::default(); model.blocks.len() / model.row_length()])
    }

    fn copy_from(&mut self, model: &Model, column: usize) {
        for (ours, row) in self.0.iter_mut().zip(model.blocks.chunks(model.row_length())) {
            ours.copy_from_slice(&row[column..][..BLOCKS]);
        }
    }

    fn copy_to(&self, model: &mut Model, column: usize) {
        let length = model.row_length();
        for (ours, row) in self.0.iter().zip(model.blocks.chunks_mut(length)) {
            row[column..][..BLOCKS].copy_from_slice(ours);
        }
    }

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, row: usize, block: usize) -> f32x16<S> {
        f32x16::from_slice(simd, &self.0[row][block].0)
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, row: usize, amounts: [f32x16<S>; BLOCKS]) {
        for (block, amount) in self.0[row].iter_mut().zip(amounts) {
            (f32x16::from_slice(simd, &block.0) + amount).store_slice(&mut block.0);
        }
    }

    /// The hidden layer in each perspective, clamped to 0..1.
    #[inline(always)]
    fn hidden<S: Simd>(&self, simd: S, inputs: &Inputs) -> [[f32x16<S>; BLOCKS]; 2] {
        let bias = [self.get(simd, HIDDEN_BIAS_ROW, 0), self.get(simd, HIDDEN_BIAS_ROW, 1)];
        let mut sums = [bias; 2];
        for rows in &inputs.rows[..inputs.men] {
            for (sums, &row) in sums.iter_mut().zip(rows) {
                for (block, sum) in sums.iter_mut().enumerate() {
                    *sum += self.get(simd, row.into(), block);
                }
            }
        }
        for sum in sums.as_flattened_mut() {
            *sum = sum.max(f32x16::splat(simd, 0.0)).min(f32x16::splat(simd, 1.0));
        }
        sums
    }

    /// Its part of the output, with the SCReLU activation: clamp to 0..1, then square.
    #[inline(always)]
    fn output<S: Simd>(&self, simd: S, inputs: &Inputs) -> f32 {
        let mut output = f32x16::splat(simd, 0.0);
        for (side, hidden) in self.hidden(simd, inputs).into_iter().enumerate() {
            for (block, active) in hidden.into_iter().enumerate() {
                output += active * active * self.get(simd, inputs.output_row(side), block);
            }
        }
        output.reduce_sum()
    }

    /// The hidden layer is worked out again, which is quicker than fetching it from memory.
    #[inline(always)]
    fn add_gradient<S: Simd>(&self, simd: S, inputs: &Inputs, slope: f32, gradient: &mut Self) {
        let zero = f32x16::splat(simd, 0.0);
        let one = f32x16::splat(simd, 1.0);
        let mut by_sums = [[zero; BLOCKS]; 2];
        for (side, hidden) in self.hidden(simd, inputs).into_iter().enumerate() {
            let mut by_weights = [zero; BLOCKS];
            for (block, active) in hidden.into_iter().enumerate() {
                let by_sum =
                    active * self.get(simd, inputs.output_row(side), block) * (2.0 * slope);
                by_sums[side][block] = active.simd_lt(one).select(by_sum, zero);
                by_weights[block] = active * active * slope;
            }
            gradient.add(simd, inputs.output_row(side), by_weights);
            gradient.add(simd, HIDDEN_BIAS_ROW, by_sums[side]);
        }
        for &[ours, theirs] in &inputs.rows[..inputs.men] {
            gradient.add(simd, ours.into(), by_sums[0]);
            gradient.add(simd, theirs.into(), by_sums[1]);
        }
    }
}
