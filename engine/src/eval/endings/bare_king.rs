//! Mating a bare king: drive it to a corner, and bring the other king up.
//!
//! Self-play games are adjudicated long before this, so the network has not learned it.

use crate::chess::{Bitboard, Color, Position, Role, Square};

/// Lifts these endings above those in which the loser still has a man, so that the winner takes it.
const CERTAIN_WIN: i32 = 1500;
const PER_STEP_TO_CORNER: i32 = 20;
const PER_STEP_TO_BISHOPS_CORNER: i32 = 60;
const PER_STEP_CLOSER: i32 = 12;
const PER_PAWN_STEP: i32 = 20;

/// The positional term for the side to move, if one king is bare and there are no pawns or the win
/// does not need them.
#[inline(always)]
pub fn term(position: &Position) -> Option<i32> {
    let us = position.turn();
    match (position.side(us).has_several(), position.side(!us).has_several()) {
        (true, false) => term_for(position, us),
        (false, true) => term_for(position, !us).map(|term| -term),
        _ => None,
    }
}

/// Whether the positional term of this position comes from the network, and not from these rules.
pub fn is_judged_by_network(position: &Position) -> bool {
    term(position).is_none()
}

#[cold]
fn term_for(position: &Position, winner: Color) -> Option<i32> {
    let [bishops, knights, pawns] =
        [Role::Bishop, Role::Knight, Role::Pawn].map(|role| position.role(role));
    let light = (bishops & Bitboard::LIGHT).any();
    let dark = (bishops & !Bitboard::LIGHT).any();
    let king = position.king(winner);
    let prey = position.king(!winner);
    let cornered = if position.straight_sliders().any() || light && dark || knights.len() > 2 {
        PER_STEP_TO_CORNER * steps_from_centre(prey)
    } else if bishops.any() && knights.any() {
        // Mate can be forced only in a corner of the bishop's colour, so measure from the other
        // long diagonal.
        let file = if light { prey.file() } else { 7 - prey.file() };
        PER_STEP_TO_BISHOPS_CORNER * i32::from(file.abs_diff(prey.rank()))
    } else {
        return pawns.is_empty().then(|| -crate::eval::material(position).abs());
    };
    let apart = i32::from(king.file().abs_diff(prey.file()) + king.rank().abs_diff(prey.rank()));
    let advance: i32 = pawns.into_iter().map(|pawn| i32::from(pawn.seen_by(winner).rank())).sum();
    Some(CERTAIN_WIN + cornered - PER_STEP_CLOSER * apart + PER_PAWN_STEP * advance)
}

fn steps_from_centre(square: Square) -> i32 {
    [square.file(), square.rank()].into_iter().map(|line| i32::from(line.max(7 - line)) - 4).sum()
}
