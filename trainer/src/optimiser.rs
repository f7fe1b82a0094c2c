//! AdamW: each weight steps by its average gradient over that gradient's usual size, and decays
//! towards zero.

use fearless_simd::{Level, dispatch};

use crate::model::{Block, Model};

const MOMENTUM_MEMORY: f32 = 0.9;
const SIZE_MEMORY: f32 = 0.999;
/// Steps between smoothings, which would be too slow to do at each.
const SMOOTHING_INTERVAL: u64 = 8;
const TINY: f32 = 1e-8;

/// The weights, and the running averages that steer them.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimiser {
    pub model: Model,
    pub momentum: Model,
    pub squared_size: Model,
    pub steps: u64,
}

impl Optimiser {
    pub fn new(model: Model) -> Self {
        let zeroed = Model::zeroed(model.width, model.buckets);
        Self { model, momentum: zeroed.clone(), squared_size: zeroed, steps: 0 }
    }

    /// Takes one step down the sum of `gradients`, and leaves them zero.
    pub fn step(&mut self, gradients: &mut [Model], rate: f32, decay: f32, smoothing: f32) {
        self.steps += 1;
        let step = AdamStep::new(self.steps, rate, decay);
        if self.steps.is_multiple_of(SMOOTHING_INTERVAL) {
            self.model.smooth((SMOOTHING_INTERVAL as f32 * rate * smoothing).min(0.5));
        }
        dispatch!(Level::new(), _ => for index in 0..self.model.blocks.len() {
            let limit = Model::limit(index / self.model.row_length());
            let averages = [&mut self.momentum.blocks[index], &mut self.squared_size.blocks[index]];
            step.take(&mut self.model.blocks[index], averages, take_sum(gradients, index), limit);
        });
    }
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
fn take_sum(gradients: &mut [Model], index: usize) -> Block {
    let mut total = Block::default();
    for gradient in gradients {
        let part = std::mem::take(&mut gradient.blocks[index]);
        total.0.iter_mut().zip(part.0).for_each(|(total, part)| *total += part);
    }
    total
}
