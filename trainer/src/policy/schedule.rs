//! The passes over the data by which the policy learns.

use portcullis_engine::random::Random;

use super::learner::PolicyLearner;
use super::lessons::Lesson;
use crate::dataset::shuffle;
use crate::output::say;

/// The share of the steps over which the learning rate rises. Then it falls to zero.
const RISE: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Schedule {
    pub epochs: usize,
    /// Positions for each step.
    pub batch: usize,
    pub rate: f32,
    pub decay: f32,
}

impl Schedule {
    pub fn teach(
        self,
        learner: &mut PolicyLearner,
        training: &mut [Lesson],
        held_out: &[Lesson],
        random: &mut Random,
    ) {
        let positions = training.len();
        say(format_args!("{positions} positions to train on, {} held out", held_out.len()));
        let batches = training.len().div_ceil(self.batch);
        for epoch in 0..self.epochs {
            shuffle(training, random);
            let mut total = 0.0;
            for (step, batch) in (epoch * batches..).zip(training.chunks(self.batch)) {
                let progress = (step as f32 + 0.5) / (self.epochs * batches) as f32;
                let share = (progress / RISE).min((1.0 - progress) / (1.0 - RISE));
                total += learner.step(batch, self.rate * share, self.decay);
            }
            let (loss, held_out) = (total / positions as f64, learner.model.mean_loss(held_out));
            say(format_args!("epoch {:3}: loss {loss:.6}, held out {held_out:.6}", epoch + 1));
        }
    }
}
