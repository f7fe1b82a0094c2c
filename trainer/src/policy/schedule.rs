//! The passes over the data by which the two small models, the motif layer and the policy, learn.

use anyhow::{Result, ensure};
use portcullis_engine::random::Random;

use crate::output::say;

/// The share of the steps over which the learning rate rises. Then it falls to zero.
const RISE: f32 = 0.1;

/// A model, with the optimiser that changes it.
pub trait Learner {
    /// What it learns from, and what is shuffled: one position, or several.
    type Item;

    fn positions(item: &Self::Item) -> usize;
    fn mean_loss(&self, items: &[Self::Item]) -> f64;
    /// Learns from a batch, and returns its total loss before that.
    fn step(&mut self, batch: &[Self::Item], rate: f32, decay: f32) -> f64;
}

/// The options that every kind of training has.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub epochs: usize,
    /// Items for each step.
    pub batch: usize,
    pub rate: f32,
    pub decay: f32,
}

impl Schedule {
    pub fn check(self) -> Result<()> {
        ensure!(self.epochs > 0 && self.batch > 0, "--epochs and --batch must be at least 1");
        ensure!(
            [self.rate, self.decay].iter().all(|x| (0.0..=1.0).contains(x)),
            "--rate and --decay must be from 0 to 1"
        );
        Ok(())
    }

    pub fn teach<L: Learner>(
        self,
        learner: &mut L,
        training: &mut [L::Item],
        held_out: &[L::Item],
        random: &mut Random,
    ) {
        let count = |items: &[L::Item]| items.iter().map(L::positions).sum::<usize>();
        let positions = count(training);
        say(format_args!("{positions} positions to train on, {} held out", count(held_out)));
        let batches = training.len().div_ceil(self.batch);
        for epoch in 0..self.epochs {
            shuffle(training, random);
            let mut total = 0.0;
            for (step, batch) in (epoch * batches..).zip(training.chunks(self.batch)) {
                let progress = (step as f32 + 0.5) / (self.epochs * batches) as f32;
                let share = (progress / RISE).min((1.0 - progress) / (1.0 - RISE));
                total += learner.step(batch, self.rate * share, self.decay);
            }
            let (loss, held_out) = (total / positions as f64, learner.mean_loss(held_out));
            say(format_args!("epoch {:3}: loss {loss:.6}, held out {held_out:.6}", epoch + 1));
        }
    }
}

pub fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last + 1));
    }
}
