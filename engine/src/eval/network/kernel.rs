//! The network's arithmetic, written once for every instruction set. It all wraps, so they agree on
//! any input.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::shape::{HIDDEN_ONE, WIDTH_STEP};

pub const LANES: usize = WIDTH_STEP;

/// One cache line of weights or sums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [i16; LANES]);

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> i16x32<S> {
    i16x32::from_slice(simd, &block.0)
}

/// `sums += row`
#[inline(always)]
pub fn add<S: Simd>(simd: S, sums: &mut [Block], row: &[Block]) {
    for (sum, weights) in sums.iter_mut().zip(row) {
        (load(simd, sum) + load(simd, weights)).store_slice(&mut sum.0);
    }
}

/// `sums = before + added - each of removed`
#[inline(always)]
pub fn update<S: Simd, const N: usize>(
    simd: S,
    sums: &mut [Block],
    before: &[Block],
    added: &[Block],
    removed: [&[Block]; N],
) {
    for (index, sum) in sums.iter_mut().enumerate() {
        let mut total = load(simd, &before[index]) + load(simd, &added[index]);
        for row in removed {
            total -= load(simd, &row[index]);
        }
        total.store_slice(&mut sum.0);
    }
}

/// The total of `weight * clamp(sum)²` over both views. One `clamp(sum) * weight` always fits
/// sixteen bits.
#[inline(always)]
pub fn weigh<S: Simd>(simd: S, views: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let (zero, one) = (i16x32::splat(simd, 0), i16x32::splat(simd, HIDDEN_ONE as i16));
    let mut total = i32x16::splat(simd, 0);
    for view in 0..2 {
        for (sums, weights) in views[view].iter().zip(weights[view]) {
            let active = load(simd, sums).max(zero).min(one);
            total += simd.pairwise_dot_product_i16x32(active * load(simd, weights), active);
        }
    }
    total.reduce_sum()
}
