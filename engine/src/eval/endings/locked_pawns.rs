//! A fortress of locked pawns, against which a king and a bishop of the wrong colour can do
//! nothing.
//!
//! ```text
//! . . . . . . k .
//! . K . . . . p .    The bishop can attack no pawn. The king can reach g7, but if it
//! . . . . . . P p    drives the other king from its guard, that is stalemate.
//! . . . . . . . P
//! . . . . . . B .
//! ```

use super::Ending;
use crate::chess::{Bitboard, Role, Square, attacks};

#[inline(always)]
pub fn is_fortress(ending: &Ending) -> bool {
    let Ending { position, strong, weak } = ending;
    let is_locked = (strong.pawns.offset(strong.color.forward()) & !weak.pawns).is_empty()
        && (attacks::pawns(strong.color, strong.pawns) & weak.pawns).is_empty();
    if !is_locked || strong.pawns.is_empty() {
        return false;
    }
    let blockers = strong.pawns.offset(strong.color.forward());
    let has_no_target = |colour: Bitboard| {
        (weak.pawns & colour).is_empty()
            && (strong.pieces & !(position.role(Role::Bishop) & colour)).is_empty()
    };
    (strong.pieces.is_empty() || has_no_target(Bitboard::LIGHT) || has_no_target(!Bitboard::LIGHT))
        && (pawns_within_reach(ending) & blockers)
            .into_iter()
            .all(|pawn| is_held_in_the_corner(ending, pawn))
}

/// The unguarded pawns that the attacking king can walk up to.
#[inline(never)]
fn pawns_within_reach(Ending { strong, weak, .. }: &Ending) -> Bitboard {
    let open = !(strong.pawns | attacks::pawns(weak.color, weak.pawns));
    let mut reached = strong.king.bit();
    let mut frontier = reached;
    while let Some(square) = frontier.first() {
        let new = attacks::king(square) & open & !reached;
        reached |= new;
        frontier = (frontier ^ square.bit()) | new;
    }
    reached & weak.pawns
}

/// A knight's pawn at home, with the king behind it, or close by and sure to get there first.
fn is_held_in_the_corner(Ending { strong, weak, .. }: &Ending, pawn: Square) -> bool {
    let distance = weak.king.distance(pawn);
    let is_behind = distance == 1 && weak.rank_of(weak.king) == 1;
    let their_distance = strong.king.distance(pawn);
    let bars_the_way = weak.rank_of(weak.king) <= 2 && their_distance == 2;
    let is_first = distance <= 2 && (distance < their_distance || bars_the_way);
    matches!(pawn.file(), 1 | 6) && weak.rank_of(pawn) == 2 && (is_behind || is_first)
}
