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
        let (stride, shrink) =
            (rate * warmed(SIZE_MEMORY).sqrt() / warmed(MOMENTUM_MEMORY), 1.0 - rate * decay);
        let row_length = self.model.row_length();
        if self.steps.is_multiple_of(SMOOTHING_INTERVAL) {
            self.model.smooth((SMOOTHING_INTERVAL as f32 * rate * smoothing).min(0.5));
        }
        dispatch!(Level::new(), _ => for (index, weights) in self.model.blocks.iter_mut().enumerate() {
            let (mut total, limit) = (Block::default(), Model::limit(index / row_length));
            for gradient in gradients.iter_mut() {
                let part = std::mem::take(&mut gradient.blocks[index]);
                total.0.iter_mut().zip(part.0).for_each(|(total, part)| *total += part);
            }
            let (mut momentum, mut size) = (self.momentum.blocks[index].0, self.squared_size.blocks[index].0);
            for (lane, weight) in weights.0.iter_mut().enumerate() {
                // The tiny amounts keep the averages of unused inputs from decaying into slow
                // subnormal numbers.
                let slope = total.0[lane] + TINY * TINY;
                momentum[lane] = MOMENTUM_MEMORY * momentum[lane] + (1.0 - MOMENTUM_MEMORY) * slope;
                size[lane] = SIZE_MEMORY * size[lane] + (1.0 - SIZE_MEMORY) * (slope * slope + TINY * TINY);
                *weight = (*weight * shrink - stride * momentum[lane] / size[lane].sqrt()).max(-limit).min(limit);
            }
            (self.momentum.blocks[index].0, self.squared_size.blocks[index].0) = (momentum, size);
        });
    }
}
