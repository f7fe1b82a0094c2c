//! How hard a position is for a player without tables.

use super::Tablebase;
use crate::chess::{Move, Position};
use crate::eval::exchange_gains;

/// How likely a move is to be chosen, beside an ordinary one's 1. Nobody misses a mate or a free piece, and few hang one.
const OBVIOUS: f32 = 50.0;
const CARELESS: f32 = 0.05;

/// The chance that the side to move picks a move that spoils its result.
pub fn chance_of_error(tablebase: &Tablebase, position: &Position) -> f32 {
    let Some(deserved) = tablebase.outcome(position) else { return 0.0 };
    let (mut wrong, mut all) = (0.0, f32::MIN_POSITIVE);
    for mv in position.legal_moves() {
        let (after, weight) = (position.after(mv), appeal(position, mv));
        all += weight;
        if tablebase.outcome(&after).is_some_and(|outcome| -outcome < deserved) {
            wrong += weight;
        }
    }
    wrong / all
}

fn appeal(position: &Position, mv: Move) -> f32 {
    let after = position.after(mv);
    if exchange_gains(position, mv, 1) || after.is_checkmate() {
        OBVIOUS
    } else if after.legal_moves().into_iter().any(|reply| exchange_gains(&after, reply, 1)) {
        CARELESS
    } else {
        1.0
    }
}
