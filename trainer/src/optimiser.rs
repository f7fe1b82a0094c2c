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
        // The averages start at zero, so the early ones are scaled up.
        let warmed = |memory: f32| 1.0 - memory.powf(self.steps as f32);
        let step = AdamStep {
            stride: rate * warmed(SIZE_MEMORY).sqrt() / warmed(MOMENTUM_MEMORY),
            shrink: 1.0 - rate * decay,
        };
        if self.steps.is_multiple_of(SMOOTHING_INTERVAL) {
            self.model.smooth((SMOOTHING_INTERVAL as f32 * rate * smoothing).min(0.5));
        }
        dispatch!(Level::new(), _ => for index in 0..self.model.blocks.len() {
            self.step_block(index, take_sum(gradients, index), step);
        });
    }

    #[inline(always)]
    fn step_block(&mut self, index: usize, gradient: Block, AdamStep { stride, shrink }: AdamStep) {
        let limit = Model::limit(index / self.model.row_length());
        let mut momentum = self.momentum.blocks[index].0;
        let mut size = self.squared_size.blocks[index].0;
        for (lane, weight) in self.model.blocks[index].0.iter_mut().enumerate() {
            // The tiny amounts keep the averages of unused inputs from decaying into slow subnormal
            // numbers.
            let slope = gradient.0[lane] + TINY * TINY;
            let square = slope * slope + TINY * TINY;
            momentum[lane] = MOMENTUM_MEMORY * momentum[lane] + (1.0 - MOMENTUM_MEMORY) * slope;
            size[lane] = SIZE_MEMORY * size[lane] + (1.0 - SIZE_MEMORY) * square;
            let moved = *weight * shrink - stride * momentum[lane] / size[lane].sqrt();
            *weight = moved.max(-limit).min(limit);
        }
        self.momentum.blocks[index].0 = momentum;
        self.squared_size.blocks[index].0 = size;
    }
}

/// How far a step goes, and the factor of its weight decay.
#[derive(Clone, Copy)]
struct AdamStep {
    stride: f32,
    shrink: f32,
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
