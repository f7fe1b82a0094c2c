//! Learns a change to a motif layer, as a sum of factors. Weight decay shrinks only the change.
//!
//! Most motifs are too rare to be learned alone. So besides a factor of its own, each has one for
//! each of its traits, which it shares with the rest of its family: what is learned of one attacked
//! knight with no safe move is learned of them all.

use std::collections::BTreeMap;

use fearless_simd::{Level, dispatch};
use portcullis_engine::eval::motifs::FAMILIES;
use portcullis_engine::eval::network::shape::motif::{BIAS_ROW, ROWS};

use super::batches::Batch;
use super::layer::{Layer, Weights};
use crate::epochs::Learner;
use crate::optimiser::AdamStep;

/// The share of the learning rate for a motif's own factor, and for one that it shares.
const OWN_RATE: f32 = 0.3;
const SHARED_RATE: f32 = 0.6;

/// A part of the change to some rows, and the running averages that steer it.
#[derive(Default)]
struct Factor {
    rows: Vec<usize>,
    weights: Weights,
    momentum: Weights,
    squared_size: Weights,
}

pub struct LayerLearner {
    parent: Layer,
    /// The parent, changed by all the factors.
    pub layer: Layer,
    factors: Vec<Factor>,
    steps: u64,
}

impl LayerLearner {
    pub fn new(parent: Layer) -> Self {
        let own = (0..ROWS).map(|row| vec![row]);
        let factors = own.chain(rows_alike()).map(|rows| Factor { rows, ..Factor::default() });
        Self { layer: parent.clone(), parent, factors: factors.collect(), steps: 0 }
    }
}

impl Learner for LayerLearner {
    type Item = Batch;

    fn positions(batch: &Batch) -> usize {
        batch.len()
    }

    fn mean_loss(&self, batches: &[Batch]) -> f64 {
        self.layer.mean_loss(batches)
    }

    fn step(&mut self, batches: &[Batch], rate: f32, decay: f32) -> f64 {
        let mut gradient = Layer::zeroed();
        let loss = batches.iter().map(|batch| self.layer.loss(batch, Some(&mut gradient))).sum();
        self.steps += 1;
        let [own, shared, other] = [OWN_RATE, SHARED_RATE, 1.0]
            .map(|share| AdamStep::new(self.steps, rate * share, decay));
        self.layer.0.copy_from_slice(&self.parent.0);
        dispatch!(Level::new(), _ => for factor in &mut self.factors {
            let step = match factor.rows[..] {
                [..BIAS_ROW] => own,
                [_] => other,
                _ => shared,
            };
            factor.learn(step, &gradient);
            for &row in &factor.rows {
                add(&mut self.layer.0[row], &factor.weights);
            }
        });
        self.layer.clamp();
        loss
    }
}

impl Factor {
    #[inline(always)]
    fn learn(&mut self, step: AdamStep, gradient: &Layer) {
        let mut total = Weights::default();
        for &row in &self.rows {
            add(&mut total, &gradient.0[row]);
        }
        for (block, slope) in total.into_iter().enumerate() {
            let averages = [&mut self.momentum[block], &mut self.squared_size[block]];
            step.take(&mut self.weights[block], averages, slope, f32::MAX);
        }
    }
}

#[inline(always)]
fn add(sums: &mut Weights, amounts: &Weights) {
    for (sums, amounts) in sums.iter_mut().zip(*amounts) {
        for (sum, amount) in sums.0.iter_mut().zip(amounts.0) {
            *sum += amount;
        }
    }
}

/// Each set of one side's motifs that are of one family and agree in one trait.
fn rows_alike() -> Vec<Vec<usize>> {
    let mut sets: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    let mut first = 0;
    for (family, traits) in [FAMILIES, FAMILIES].concat().into_iter().enumerate() {
        let motifs: usize = traits.iter().product();
        for motif in 0..motifs {
            let mut stride = motifs;
            for (index, values) in traits.iter().enumerate() {
                stride /= values;
                let value = motif / stride % values;
                sets.entry((family, index, value)).or_default().push(first + motif);
            }
        }
        first += motifs;
    }
    sets.into_values().collect()
}
