//! Learns the policy's weights, each as the sum of a factor of its own and any that it shares.

use fearless_simd::{Level, dispatch};
use portcullis_engine::search::policy::WEIGHTS;

use super::lessons::Lesson;
use super::model::{Model, SHARED, shared_factor};
use crate::model::{Block, LANES};
use crate::optimiser::AdamStep;

/// The weights' own factors, and then the shared ones.
const BLOCKS: usize = (WEIGHTS + SHARED).div_ceil(LANES);
/// The control and contact weights are few and large, so they learn this many times as fast.
const TACTICAL_RATE: f32 = 4.0;

pub struct PolicyLearner {
    pub model: Model,
    /// For each pair weight, the place of its shared factor.
    shared: Vec<u32>,
    factors: Vec<Block>,
    /// The momentum and the squared size of each factor's gradient.
    averages: Vec<[Block; 2]>,
    steps: u64,
}

impl PolicyLearner {
    pub fn new() -> Self {
        let shared = (0..WEIGHTS).map_while(shared_factor).map(|factor| (WEIGHTS + factor) as u32);
        Self {
            model: Model::zeroed(),
            shared: shared.collect(),
            factors: vec![Block::default(); BLOCKS],
            averages: vec![Default::default(); BLOCKS],
            steps: 0,
        }
    }

    /// Learns from a batch, and returns its total loss before that.
    pub fn step(&mut self, batch: &[Lesson], rate: f32, decay: f32) -> f64 {
        let mut gradient = vec![0.0; BLOCKS * LANES];
        let loss = batch.iter().map(|lesson| self.model.loss(lesson, Some(&mut gradient)));
        let loss: f32 = loss.sum();
        for (weight, &shared) in self.shared.iter().enumerate() {
            gradient[shared as usize] += gradient[weight];
        }
        self.steps += 1;
        let [pair, tactical] = [1.0, TACTICAL_RATE]
            .map(|share| AdamStep::new(self.steps, rate * share, decay / share));
        dispatch!(Level::new(), _ => for (index, &slopes) in gradient.as_chunks().0.iter().enumerate() {
            let is_tactical = (self.shared.len()..WEIGHTS).contains(&(index * LANES));
            let step = if is_tactical { tactical } else { pair };
            let averages = self.averages[index].each_mut();
            step.take(&mut self.factors[index], averages, Block(slopes), i8::MAX.into());
        });
        let factor = |index: usize| self.factors[index / LANES].0[index % LANES];
        for (index, weight) in self.model.0.iter_mut().enumerate() {
            let shared = self.shared.get(index).map_or(0.0, |&shared| factor(shared as usize));
            *weight = factor(index) + shared;
        }
        loss.into()
    }
}
