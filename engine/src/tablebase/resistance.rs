//! How hard a position is for a player without tables.

use super::Tablebase;
use crate::chess::Position;
use crate::eval::exchange_gains;

/// How likely a move that hangs material is to be chosen, beside any other.
const CARELESS: f32 = 0.05;

/// The chance that the side to move picks a move that spoils its result.
pub fn chance_of_error(tablebase: &Tablebase, position: &Position) -> f32 {
    let Some(deserved) = tablebase.wdl(position) else { return 0.0 };
    let mut wrong = 0.0;
    let mut all = f32::MIN_POSITIVE;
    for mv in position.legal_moves() {
        let after = position.after(mv);
        let is_wrong = tablebase.wdl(&after).is_some_and(|wdl| -wdl < deserved);
        // Nobody misses a mate or a capture, so offering one sets no problem unless it is a trap.
        if after.is_checkmate() || position.victim(mv).is_some() && !is_wrong {
            return 0.0;
        }
        let hangs_material =
            after.legal_moves().into_iter().any(|reply| exchange_gains(&after, reply, 1));
        let appeal = if hangs_material { CARELESS } else { 1.0 };
        all += appeal;
        wrong += if is_wrong { appeal } else { 0.0 };
    }
    wrong / all
}
