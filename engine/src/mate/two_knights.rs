//! Two knights against pawns. The knights cannot mate a bare king, since that would be stalemate
//! first; but a pawn has to move, and so gives them the time. The evaluation sees no difference
//! between those mates and the draws around them, and they are too long for the ordinary hunt.

use crate::chess::{Color, Position, Role, attacks};

/// The side that has the two knights, if this is the ending.
pub fn attacker(position: &Position) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| {
        position.minors_and_majors() == position.pieces(color, Role::Knight)
            && position.minors_and_majors().len() == 2
            && position.pieces(color, Role::Pawn).is_empty()
            && position.pieces(!color, Role::Pawn).any()
    })
}

/// Whether the knights' plan is still on, with the defender to move and the attacker's moves
/// `left`. Its king must be held on the edge by the other king, it must keep a man to move, and
/// once it has promoted there is time only for checks.
#[inline(always)]
pub fn is_on_course(position: &Position, left: u8) -> bool {
    let defender = position.turn();
    let king = position.king(defender);
    let has_promoted = (position.side(defender) & position.minors_and_majors()).any();
    (matches!(king.file(), 0 | 7) || matches!(king.rank(), 0 | 7))
        && king.distance(position.king(!defender)) == 2
        && position.pieces(!defender, Role::Knight).has_several()
        && (position.side(defender).has_several() || left <= 1)
        && (!has_promoted || position.in_check())
}

/// The number of squares that the mover's king could walk to, if nothing else moved. More than
/// a corner of the board is no cage, and counts no further.
#[inline(always)]
pub fn cage(position: &Position) -> u32 {
    const NO_CAGE: usize = 20;
    let us = position.turn();
    let free = !position.threats() & !position.side(us);
    let reach = position.king(us).bit().flood(|squares| squares.union_of(attacks::king) & free);
    reach.len().min(NO_CAGE) as u32
}
