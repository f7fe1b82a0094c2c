//! Learns a change to a motif layer, as a sum of factors. Weight decay shrinks only the change.
//!
//! Most motifs are too rare to be learned alone. So besides a factor of its own, each has one for
//! each of its traits, which it shares with the rest of its family: what is learned of one attacked
//! knight with no safe move is learned of them all.

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::{Level, dispatch};
use portcullis_engine::eval::motifs::FAMILIES;
use portcullis_engine::eval::network::shape::motif::{
    BIAS_ROW, FIRST_DEEP_OUTPUT_ROW, FIRST_DEEP_ROW, FIRST_OUTPUT_ROW, ROWS,
};

use super::layer::{Layer, Weights};
use crate::model::Block;
use crate::optimiser::AdamStep;

/// The share of the learning rate for a motif's own factor, and for one that it shares.
const OWN_RATE: f32 = 0.3;
const SHARED_RATE: f32 = 0.6;
/// Every position teaches the deep units, and their inputs are small, so they take longer steps.
const DEEP_RATE: f32 = 20.0;
const DEEP_OUTPUT_RATE: f32 = 2.5;

/// A part of the change to some rows, and the running averages that steer it.
#[derive(Clone, Default)]
struct Factor {
    rows: Vec<usize>,
    weights: Weights,
    momentum: Weights,
    squared_size: Weights,
}

#[derive(Clone)]
pub struct LayerLearner {
    parent: Layer,
    /// The parent, changed by all the factors.
    pub layer: Layer,
    factors: Vec<Factor>,
    pub steps: u64,
}

impl LayerLearner {
    pub fn new(parent: Layer) -> Self {
        let own = (0..ROWS).map(|row| vec![row]);
        let factors = own.chain(rows_alike()).map(|rows| Factor { rows, ..Factor::default() });
        Self { layer: parent.clone(), parent, factors: factors.collect(), steps: 0 }
    }

    /// All that a checkpoint keeps of it, but for its steps.
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let factors = (self.factors.iter_mut()).flat_map(|factor| {
            [&mut factor.weights, &mut factor.momentum, &mut factor.squared_size]
        });
        self.parent.0.iter_mut().chain(&mut self.layer.0).chain(factors).flatten()
    }

    /// Takes one step down the sum of `gradients`, and leaves them zero.
    pub fn step<'g>(
        &mut self,
        mut gradients: impl Iterator<Item = &'g mut Layer>,
        rate: f32,
        decay: f32,
    ) {
        let Some(gradient) = gradients.next() else { return };
        for other in gradients {
            for (sums, amounts) in gradient.0.iter_mut().zip(&mut other.0) {
                add(sums, &std::mem::take(amounts));
            }
        }
        self.steps += 1;
        let [own, shared, other] = [OWN_RATE, SHARED_RATE, 1.0]
            .map(|share| AdamStep::new(self.steps, rate * share, decay));
        let [deep, deep_output] = [DEEP_RATE, DEEP_OUTPUT_RATE]
            .map(|share| AdamStep::new(self.steps, rate * share, decay / share));
        self.layer.0.copy_from_slice(&self.parent.0);
        dispatch!(Level::new(), _ => for factor in &mut self.factors {
            let step = match factor.rows[..] {
                [..BIAS_ROW] => own,
                [FIRST_DEEP_ROW..FIRST_OUTPUT_ROW] => deep,
                [FIRST_DEEP_OUTPUT_ROW..ROWS] => deep_output,
                [_] => other,
                _ => shared,
            };
            factor.learn(step, gradient);
            for &row in &factor.rows {
                add(&mut self.layer.0[row], &factor.weights);
            }
        });
        self.layer.clamp();
        gradient.0.fill(Weights::default());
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
        sums.add(amounts, 1.0);
    }
}

/// Each set of one side's motifs that are of one family and agree in one trait, or in that and
/// the first, which is mostly the man's role or rank.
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
                let kind = (index > 0).then_some(motif * traits[0] / motifs);
                for kind in BTreeSet::from([None, kind]) {
                    sets.entry((family, kind, index, value)).or_default().push(first + motif);
                }
            }
        }
        first += motifs;
    }
    sets.into_values().collect()
}
