//! Fortresses behind locked pawns, by one argument: find the men that can never move, and then all
//! that the attacker's other men can ever reach. To win, they must take a pawn of the blockade.
//!
//! ```text
//! . . . . . . k .
//! . K . . . . p .    The bishop can reach no pawn. The king can reach g7, but if it
//! . . . . . . P p    drives the other king from its guard, that is stalemate.
//! . . . . . . . P
//! . . . . . . B .
//! ```

use super::Ending;
use crate::chess::{Bitboard, Color, Piece, Position, Role, Square, attacks};

/// A quick test that every blockade passes: each of the attacker's pawns will run into a pawn or
/// into its own king.
#[inline(always)]
pub fn is_possible(position: &Position, attacker: Color) -> bool {
    let pawns = position.pieces(attacker, Role::Pawn);
    let rammed = pawns & position.pieces(!attacker, Role::Pawn).offset(-attacker.forward());
    let stopped = rammed | position.pieces(attacker, Role::King);
    rammed.any() && (pawns & !stopped.fill_forward(!attacker)).is_empty()
}

/// Whether the attacker has no way through.
pub fn holds(ending: &Ending) -> bool {
    let Ending { position, strong, weak } = ending;
    if !is_possible(position, strong.color) {
        return false;
    }
    let frozen = frozen_men(ending);
    if !is_free_of_pawn_breaks(ending, frozen) {
        return false;
    }
    let blockers = frozen & weak.pawns;
    let barred = frozen & position.side(strong.color);
    let guarded = attacks::pawns(weak.color, blockers);
    let kings_targets = blockers & reach(Role::King, strong.king, barred | guarded, blockers);
    let mut free_pieces = strong.pieces.into_iter().filter_map(|square| {
        let role = position.piece_on(square)?.role();
        let reach = reach(role, square, barred, blockers);
        // Checks from a bishop alone come to nothing.
        let is_free = (reach & blockers).any() || role != Role::Bishop && reach.contains(weak.king);
        is_free.then_some((role, reach & blockers))
    });
    match free_pieces.next() {
        None => kings_targets.into_iter().all(|pawn| is_held_in_the_corner(ending, pawn)),
        Some((role, targets)) => {
            kings_targets.is_empty()
                && !strong.pieces.has_several()
                && targets.len() == 1
                && holds_off_lone_piece(ending, role, targets.lowest())
        }
    }
}

/// The pawns, and the attacker's king, that cannot move while the others of them stay.
fn frozen_men(Ending { strong, weak, .. }: &Ending) -> Bitboard {
    let mut frozen = strong.pawns | weak.pawns | strong.king.bit();
    loop {
        let barred = frozen & strong.pawns | attacks::pawns(weak.color, frozen & weak.pawns);
        let mut still = strong.pawns & frozen.offset(-strong.color.forward())
            | weak.pawns & frozen.offset(-weak.color.forward());
        if (attacks::king(strong.king) & !barred).is_empty() {
            still |= strong.king.bit();
        }
        if still == frozen {
            return frozen;
        }
        frozen = still;
    }
}

/// Whether none of the attacker's pawns can promote or capture, however the pawns advance. The
/// defender's may have to, in zugzwang.
fn is_free_of_pawn_breaks(Ending { strong, weak, .. }: &Ending, frozen: Bitboard) -> bool {
    let paths = |color: Color, pawns: Bitboard| {
        pawns.flood(|squares| (squares & !Bitboard::BACK_RANKS).offset(color.forward()) & !frozen)
    };
    let ours = paths(strong.color, strong.pawns);
    (ours & Bitboard::BACK_RANKS).is_empty()
        && (attacks::pawns(strong.color, ours) & paths(weak.color, weak.pawns)).is_empty()
}

/// Where a man can go in any number of moves. It never enters `barred`, and stops at `blockers`.
fn reach(role: Role, from: Square, barred: Bitboard, blockers: Bitboard) -> Bitboard {
    let man = Piece::new(Color::White, role);
    from.bit().flood(|squares| {
        (squares & !blockers).union_of(|from| attacks::of(man, from, barred | blockers)) & !barred
    })
}

/// A knight's pawn at home, with the king behind it, or close by and sure to get there first.
fn is_held_in_the_corner(ending @ Ending { strong, weak, .. }: &Ending, pawn: Square) -> bool {
    let (distance, their_distance) = (weak.king.distance(pawn), strong.king.distance(pawn));
    let bars_the_way = weak.rank_of(weak.king) <= 2 && their_distance == 2;
    let is_first = distance <= 2 && (distance < their_distance || bars_the_way);
    is_behind_knights_pawn(ending, pawn)
        || matches!(pawn.file(), 1 | 6) && weak.rank_of(pawn) == 2 && is_first
}

fn is_behind_knights_pawn(Ending { weak, .. }: &Ending, pawn: Square) -> bool {
    matches!(pawn.file(), 1 | 6)
        && weak.rank_of(pawn) == 2
        && weak.rank_of(weak.king) == 1
        && weak.king.distance(pawn) == 1
}

/// With no king to help it, one piece cannot drive a king from behind such a pawn. A rook or queen
/// would mate on the back rank, unless a bishop can step in beside the corner.
fn holds_off_lone_piece(ending: &Ending, role: Role, pawn: Square) -> bool {
    let other_colour = if pawn.is_light() { !Bitboard::LIGHT } else { Bitboard::LIGHT };
    let shields = ending.position.pieces(ending.weak.color, Role::Bishop) & other_colour;
    is_behind_knights_pawn(ending, pawn) && (role <= Role::Bishop || shields.any())
}
