//! Quick questions about the defender's king.

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, MAX_MOVES, Move, MoveKind, Position, Select, attacks};

/// The number of squares that the mover's king can step to.
#[inline(always)]
pub fn flight_squares(position: &Position) -> u32 {
    let us = position.turn();
    (attacks::king(position.king(us)) & !position.side(us) & !position.threats()).len() as u32
}

/// Only moves that could be checks are played out.
#[inline(always)]
pub fn has_mate_in_one(position: &Position) -> bool {
    let (checking, screens) = (position.checking_squares(), screens(position));
    let mut checks = ArrayVec::<Move, MAX_MOVES>::new();
    position.for_each_move(
        Select::All,
        #[inline(always)]
        |mv| {
            let is_direct = checking[position.mover(mv).role() as usize].contains(mv.to());
            if is_direct || screens.contains(mv.from()) || mv.kind() != MoveKind::Normal {
                checks.push(mv);
            }
        },
    );
    for &mv in &checks {
        if position.after(mv).is_checkmate() {
            return true;
        }
    }
    false
}

/// The squares from which a man could uncover a check by moving away.
#[inline(always)]
fn screens(position: &Position) -> Bitboard {
    let king = position.king(!position.turn());
    let aimed = attacks::bishop_rays(king) & position.diagonal_sliders()
        | attacks::rook_rays(king) & position.straight_sliders();
    let mut screens = Bitboard::EMPTY;
    for slider in aimed & position.side(position.turn()) {
        let blockers = attacks::between(king, slider) & position.occupied();
        if !blockers.has_several() {
            screens |= blockers;
        }
    }
    screens
}
