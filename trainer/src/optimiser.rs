//! AdamW: each weight steps by its average gradient over that gradient's usual size, and decays
//! towards zero.
//!
//! With king buckets, an input's weights are the sum of a base that all the buckets share and a
//! part of the bucket's own. The base learns from every position, and the own parts decay fast, so
//! a bucket that few positions reach stays near the base.

use anyhow::{Result, ensure};
use fearless_simd::{Level, dispatch};
use portcullis_engine::eval::network::shape::INPUTS;

use crate::model::{Block, FIRST_OUTPUT_ROW, Model};

const MOMENTUM_MEMORY: f32 = 0.9;
const SIZE_MEMORY: f32 = 0.999;
/// The weight decay of a king bucket's own part, as in the GPU trainer.
const OWN_DECAY: f32 = 5.0;
/// The sizes that hidden and output weights must keep within for the engine's integers not to
/// overflow.
const HIDDEN_LIMIT: f32 = 1.98;
const OUTPUT_LIMIT: f32 = 0.99;
/// Steps between smoothings, which would be too slow to do at each.
const SMOOTHING_INTERVAL: u64 = 8;
const TINY: f32 = 1e-8;

/// The weights, and the running averages that steer them.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimiser {
    pub model: Model,
    pub momentum: Model,
    pub squared_size: Model,
    /// The base that king buckets share, its momentum and its squared size. With one king bucket
    /// they are empty.
    pub base: [Vec<Block>; 3],
    pub steps: u64,
}

impl Optimiser {
    /// The base begins as the mean of the king buckets.
    pub fn new(model: Model) -> Self {
        let count = model.king_buckets().len();
        let length = if count > 1 { model.inputs(0).len() } else { 0 };
        let mut base = [(); 3].map(|()| vec![Block::default(); length]);
        for bucket in model.king_buckets() {
            for (mean, block) in base[0].iter_mut().zip(&model.blocks[model.inputs(bucket)]) {
                mean.add(*block, 1.0 / count as f32);
            }
        }
        let zeroed = model.zeroed_like();
        Self { model, momentum: zeroed.clone(), squared_size: zeroed, base, steps: 0 }
    }

    /// All that a checkpoint keeps of it, but for its shape and its steps.
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let models = [&mut self.model, &mut self.momentum, &mut self.squared_size];
        models.map(|model| &mut model.blocks).into_iter().chain(&mut self.base).flatten()
    }

    /// Takes one step down the sum of `gradients`, and leaves them zero.
    pub fn step(&mut self, gradients: &mut [&mut Model], rate: f32, decay: f32, smoothing: f32) {
        self.steps += 1;
        let step = AdamStep::new(self.steps, rate, decay);
        if self.steps.is_multiple_of(SMOOTHING_INTERVAL) {
            let share = (SMOOTHING_INTERVAL as f32 * rate * smoothing).min(0.5);
            for bucket in self.model.king_buckets() {
                let inputs = self.model.inputs(bucket);
                smooth(&mut self.model.blocks[inputs], share);
            }
            smooth(&mut self.base[0], share);
        }
        let mut plain = self.model.others();
        if self.base[0].is_empty() {
            plain.start = 0;
        } else {
            self.step_king_buckets(gradients, step, AdamStep::new(self.steps, rate, OWN_DECAY));
        }
        let first_output = FIRST_OUTPUT_ROW * self.model.row_length();
        dispatch!(Level::new(), _ => for index in plain {
            let limit = if index < first_output { HIDDEN_LIMIT } else { OUTPUT_LIMIT };
            let averages = [&mut self.momentum.blocks[index], &mut self.squared_size.blocks[index]];
            step.take(&mut self.model.blocks[index], averages, take_sum(gradients, index), limit);
        });
    }

    fn step_king_buckets(&mut self, gradients: &mut [&mut Model], shared: AdamStep, own: AdamStep) {
        let Self { model, momentum, squared_size, base: [base, base_momentum, base_size], .. } =
            self;
        let starts: Vec<_> =
            model.king_buckets().map(|bucket| model.inputs(bucket).start).collect();
        dispatch!(Level::new(), _ => for (place, base) in base.iter_mut().enumerate() {
            let mut total = Block::default();
            for index in starts.iter().map(|start| start + place) {
                let slope = take_sum(gradients, index);
                total.add(slope, 1.0);
                model.blocks[index].add(*base, -1.0);
                let averages = [&mut momentum.blocks[index], &mut squared_size.blocks[index]];
                own.take(&mut model.blocks[index], averages, slope, f32::MAX);
            }
            shared.take(base, [&mut base_momentum[place], &mut base_size[place]], total, HIDDEN_LIMIT);
            for block in starts.iter().map(|start| start + place) {
                let block = &mut model.blocks[block];
                block.add(*base, 1.0);
                block.clamp(HIDDEN_LIMIT);
            }
        });
    }
}

/// Moves each input's weights a `share` of the way to the mean of the same man's on the squares
/// beside it. What is learned about one square then carries over to the next, which counts when
/// games are few.
fn smooth(inputs: &mut [Block], share: f32) {
    let length = inputs.len() / INPUTS;
    let before = inputs.to_vec();
    for (input, row) in inputs.chunks_mut(length.max(1)).enumerate() {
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

/// Checks the options that every kind of training has.
pub fn check_schedule(epochs: usize, batch: usize, rate: f32, decay: f32) -> Result<()> {
    ensure!(epochs > 0 && batch > 0, "--epochs and --batch must be at least 1");
    ensure!(
        [rate, decay].iter().all(|x| (0.0..=1.0).contains(x)),
        "--rate and --decay must be from 0 to 1"
    );
    Ok(())
}

/// How far a step goes, and the factor of its weight decay.
#[derive(Clone, Copy)]
pub struct AdamStep {
    stride: f32,
    shrink: f32,
}

impl AdamStep {
    /// The step of this `number`, from 1.
    pub fn new(number: u64, rate: f32, decay: f32) -> Self {
        // The averages start at zero, so the early ones are scaled up.
        let warmed = |memory: f32| 1.0 - memory.powf(number as f32);
        Self {
            stride: rate * warmed(SIZE_MEMORY).sqrt() / warmed(MOMENTUM_MEMORY),
            shrink: 1.0 - rate * decay,
        }
    }

    /// Moves a block of weights, no further than `limit` from zero. `averages` are its momentum and
    /// its squared size.
    #[inline(always)]
    pub fn take(self, weights: &mut Block, averages: [&mut Block; 2], gradient: Block, limit: f32) {
        // Copies, which nothing else can point to, let the loop be vectorised.
        let [mut momentum, mut size] = [averages[0].0, averages[1].0];
        for (lane, weight) in weights.0.iter_mut().enumerate() {
            // The tiny amounts keep the averages of unused inputs from decaying into slow subnormal
            // numbers.
            let slope = gradient.0[lane] + TINY * TINY;
            let square = slope * slope + TINY * TINY;
            momentum[lane] = MOMENTUM_MEMORY * momentum[lane] + (1.0 - MOMENTUM_MEMORY) * slope;
            size[lane] = SIZE_MEMORY * size[lane] + (1.0 - SIZE_MEMORY) * square;
            let moved = *weight * self.shrink - self.stride * momentum[lane] / size[lane].sqrt();
            *weight = moved.max(-limit).min(limit);
        }
        [averages[0].0, averages[1].0] = [momentum, size];
    }
}

/// The sum of one block of every thread's gradient, which it leaves zero.
#[inline(always)]
fn take_sum(gradients: &mut [&mut Model], index: usize) -> Block {
    let mut total = Block::default();
    for gradient in gradients {
        total.add(std::mem::take(&mut gradient.blocks[index]), 1.0);
    }
    total
}
