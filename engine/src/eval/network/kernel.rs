//! The network's arithmetic, the SCReLU activation included, written once for every instruction
//! set. It all wraps, so they agree on any input.
//!
//! The trainers have the activation too: `trainer/src/gradient.rs`, and in `trainer/gpu/`,
//! `network/inference.h` and `learning/gradient.h`.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u16x32};

use super::shape::{HIDDEN_ONE, WIDTH_STEP};

pub const LANES: usize = WIDTH_STEP;

/// One cache line of weights or sums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
#[repr(align(64))]
pub struct Block(pub [i16; LANES]);

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> i16x32<S> {
    i16x32::from_slice(simd, &block.0)
}

/// `sums += each of added - each of removed`
#[inline(always)]
pub fn adjust<S: Simd, const ADDED: usize, const REMOVED: usize>(
    simd: S,
    sums: &mut [Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    for (index, sum) in sums.iter_mut().enumerate() {
        changed(simd, sum, index, added, removed).store_slice(&mut sum.0);
    }
}

/// `sums = before + each of added - each of removed`
#[inline(always)]
pub fn update<S: Simd, const ADDED: usize, const REMOVED: usize>(
    simd: S,
    sums: &mut [Block],
    before: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    for (index, sum) in sums.iter_mut().enumerate() {
        changed(simd, &before[index], index, added, removed).store_slice(&mut sum.0);
    }
}

#[inline(always)]
fn changed<S: Simd, const ADDED: usize, const REMOVED: usize>(
    simd: S,
    before: &Block,
    index: usize,
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) -> i16x32<S> {
    let mut total = load(simd, before);
    for row in added {
        total += load(simd, &row[index]);
    }
    for row in removed {
        total -= load(simd, &row[index]);
    }
    total
}

/// The activation and the output layer: the total of `weight * clamp(sum)²` over each perspective.
/// With a `floor` of zero, that is SCReLU (squared clipped ReLU). One `clamp(sum) * weight` always
/// fits sixteen bits, so that product is taken first.
#[inline(always)]
pub fn weigh<S: Simd, const SIDES: usize>(
    simd: S,
    floor: i32,
    accumulators: [&[Block]; SIDES],
    weights: [&[Block]; SIDES],
) -> i32 {
    let mut total = i32x16::splat(simd, 0);
    for side in 0..SIDES {
        for (sums, weights) in accumulators[side].iter().zip(weights[side]) {
            let active = clamped(simd, floor, sums);
            total += simd.pairwise_dot_product_i16x32(active * load(simd, weights), active);
        }
    }
    total.reduce_sum()
}

/// The weights from a pair of inputs to a block of units: for each unit in turn, one from each.
pub type PairWeights = [Block; 2];

/// A fully connected layer of one block. A unit is its bias plus the total of
/// `weight * (clamp(input)² / 2)`, shifted right, where the clamp is to -1..1. It saturates.
#[inline(always)]
pub fn connect<S: Simd>(
    simd: S,
    inputs: &[Block],
    weights: &[PairWeights],
    biases: &[i32; LANES],
    shift: u32,
) -> Block {
    let (low, high) = biases.split_at(LANES / 2);
    let mut totals = [i32x16::from_slice(simd, low), i32x16::from_slice(simd, high)];
    for (sums, weights) in inputs.iter().zip(weights.chunks_exact(LANES / 2)) {
        let active = clamped(simd, -HIDDEN_ONE, sums);
        // Halved, the squares fit sixteen bits with a sign.
        let pairs: i32x16<S> = ((active * active).bitcast::<u16x32<S>>() >> 1).bitcast();
        for (&pair, weights) in pairs.as_slice().iter().zip(weights) {
            let pair = i32x16::splat(simd, pair).bitcast();
            for (total, weights) in totals.iter_mut().zip(weights) {
                *total += simd.pairwise_dot_product_i16x32(pair, load(simd, weights));
            }
        }
    }
    let mut units = Block::default();
    simd.saturating_narrow_i32x16(totals[0] >> shift, totals[1] >> shift).store_slice(&mut units.0);
    units
}

#[inline(always)]
fn clamped<S: Simd>(simd: S, floor: i32, sums: &Block) -> i16x32<S> {
    let floor = i16x32::splat(simd, floor as i16);
    load(simd, sums).max(floor).min(i16x32::splat(simd, HIDDEN_ONE as i16))
}
