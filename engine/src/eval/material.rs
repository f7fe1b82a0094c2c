//! The piece values. They are defined here alone, and never tuned.

use crate::chess::{Position, Role};

/// Pawn 1, knight 3, bishop 3, rook 5, queen 9, in centipawns. The king has no price.
#[inline]
pub const fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 100,
        Role::Knight | Role::Bishop => 300,
        Role::Rook => 500,
        Role::Queen => 900,
        Role::King => 0,
    }
}

/// The mover's men less the opponent's, by [`value`].
#[inline(always)]
pub fn material(position: &Position) -> i32 {
    let us = position.turn();
    let mut balance = 0;
    for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        balance += value(role)
            * (position.pieces(us, role).len() as i32 - position.pieces(!us, role).len() as i32);
    }
    balance
}

/// The share of a full set's material that is on the board, from 0 to 1.
pub fn fullness(position: &Position) -> f32 {
    const FULL_SET: i32 = 2
        * (8 * value(Role::Pawn)
            + 2 * (value(Role::Knight) + value(Role::Bishop) + value(Role::Rook))
            + value(Role::Queen));
    position.men().map(|(_, piece)| value(piece.role())).sum::<i32>().min(FULL_SET) as f32
        / FULL_SET as f32
}
