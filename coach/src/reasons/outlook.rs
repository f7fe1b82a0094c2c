//! What changes after an error that has no reason: the standing, and what else can be counted.

use super::attack::besiegers;
use super::contrast::Contrast;
use super::flaw::{Drift, Flaw};
use super::reason::Reason;
use crate::standing::Standing;
use crate::strategy::weaknesses::scope;
use crate::tactics::Playout;
use portcullis_engine::chess::{Bitboard, Color, Position, Role};

/// The two lines are compared after so many plies, or when an exchange that is then going on ends.
const PLIES: usize = 6;
/// A side's pieces must gain or lose at least this many squares between them.
const ROOM: i32 = 4;
/// It takes this many pieces to press on a king.
const PRESSURE: usize = 2;

pub fn change(contrast: &Contrast) -> Reason {
    let scores = [contrast.swing.best, contrast.swing.achieved];
    let standings = scores.map(|score| Standing::of(score, contrast.us));
    let mut reason = Reason::allowed(Flaw::Worsens { standings, scores }, PLIES);
    reason.flaws.extend(drift(contrast).map(Flaw::Drifts));
    reason
}

/// The plainest difference between the positions that the two lines reach.
fn drift(&Contrast { ref better, ref worse, us, .. }: &Contrast) -> Option<Drift> {
    let end =
        |line: &Playout| (line.moves.len() >= PLIES).then(|| *line.before(line.settled(PLIES)));
    let (start, better, worse) = (better.before(0), end(better)?, end(worse)?);
    let pressure = |position| besiegers(position, us).len();
    // Where the lines leave different pieces on the board, their squares cannot be compared.
    let gain = |side| {
        let is_alike = pieces(&better, side).len() == pieces(&worse, side).len();
        if is_alike { room(&worse, side) - room(&better, side) } else { 0 }
    };
    if pressure(&worse) >= PRESSURE && pressure(&worse) > pressure(&better).max(pressure(start)) {
        Some(Drift::KingPressure)
    } else if gain(!us) >= ROOM.max(-gain(us)) {
        Some(Drift::EnemyActivity)
    } else {
        (-gain(us) >= ROOM).then_some(Drift::LessRoom)
    }
}

fn pieces(position: &Position, side: Color) -> Bitboard {
    position.side(side) & !position.role(Role::Pawn) & !position.role(Role::King)
}

/// The squares to which a side's pieces can go.
fn room(position: &Position, side: Color) -> i32 {
    pieces(position, side).into_iter().map(|piece| scope(position, piece).len() as i32).sum()
}
