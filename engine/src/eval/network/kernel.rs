//! The network's arithmetic, the SCReLU activation included, written once for every instruction
//! set. It all wraps, so they agree on any input.
//!
//! The trainers have the activation too: `trainer/src/gradient.rs`, and in `trainer/gpu/`,
//! `network/inference.h` and `learning/gradient.h`.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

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
    let floor = i16x32::splat(simd, floor as i16);
    let one = i16x32::splat(simd, HIDDEN_ONE as i16);
    let mut total = i32x16::splat(simd, 0);
    for side in 0..SIDES {
        for (sums, weights) in accumulators[side].iter().zip(weights[side]) {
            let active = load(simd, sums).max(floor).min(one);
            total += simd.pairwise_dot_product_i16x32(active * load(simd, weights), active);
        }
    }
    total.reduce_sum()
}
