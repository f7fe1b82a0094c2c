//! Stalemate, and the desperado (or "rampant") rook: one that checks for ever, since to take it is
//! stalemate.

use crate::chess::{Position, Role, attacks};

/// Whether the side to move is stalemated, or has a desperado with a check to give.
#[inline(always)]
pub fn is_at_hand(position: &Position) -> bool {
    let ours = position.side(position.turn());
    let Some(piece) = (position.minors_and_majors() & ours).first() else {
        return king_and_pawns_are_stuck(position) && position.count_moves() == 0;
    };
    is_desperado(position)
        && position.piece_on(piece).is_some_and(|man| {
            let checks = position.checking_squares()[man.role() as usize];
            (attacks::of(man, piece, position.occupied()) & checks & !ours).any()
        })
}

/// Whether the only man that the side to move can move is a rook or a queen.
#[inline(always)]
pub fn is_desperado(position: &Position) -> bool {
    let ours = position.minors_and_majors() & position.side(position.turn());
    !ours.has_several()
        && (ours & position.straight_sliders()).any()
        && king_and_pawns_are_stuck(position)
}

#[inline(always)]
fn king_and_pawns_are_stuck(position: &Position) -> bool {
    let us = position.turn();
    let pawns = position.pieces(us, Role::Pawn);
    let king_or_pawns = pawns | position.king(us).bit();
    (pawns.offset(us.forward()) & !position.occupied()).is_empty()
        && (attacks::pawns(us, pawns) & position.side(!us)).is_empty()
        && (attacks::king(position.king(us)) & !king_or_pawns & !position.threats()).is_empty()
}
