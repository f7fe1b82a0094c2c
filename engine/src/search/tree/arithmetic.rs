//! The small sums that margins and reductions are written in.

use once_cell::sync::Lazy;

use crate::chess::Role;
use crate::eval::value;

static LOGARITHMS: Lazy<[i32; 64]> =
    Lazy::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()) as i32));

/// The natural logarithm, times 32.
#[inline(always)]
pub fn logarithm(number: i32) -> i32 {
    LOGARITHMS[number.min(63) as usize]
}

#[inline(always)]
pub fn within_a_pawn(centipawns: i32) -> i32 {
    centipawns.clamp(-value(Role::Pawn), value(Role::Pawn))
}

#[inline(always)]
pub fn when(applies: bool, amount: i32) -> i32 {
    i32::from(applies) * amount
}
