//! When a `Human` level resigns. `scripts/people.py resign` measures when people do.

use super::Level;
use crate::chess::Position;
use crate::eval::material;
use crate::search::Line;

/// The search that says whether the game is lost.
pub const NODES: u64 = 5000;
/// A game is hopeless when the score is this bad, and the best line ends in mate or this far behind
/// in material. Nobody resigns over a network's opinion alone.
const HOPELESS_SCORE: i32 = -600;
const HOPELESS_MATERIAL: i32 = -300;
/// A level below this is a beginner's opponent, and lets them practise giving mate.
const LOWEST_RATING: u16 = 1200;
/// The hazard rate: the chance that a person of that rating resigns at each hopeless turn, and what
/// each 1,000 points more add to it.
const LOWEST_HAZARD: f64 = 0.035;
const HAZARD_PER_THOUSAND: f64 = 0.055;

/// The chance that the level resigns at a hopeless turn.
pub fn hazard(level: Level) -> f64 {
    match level.elo().checked_sub(LOWEST_RATING) {
        Some(above) => LOWEST_HAZARD + HAZARD_PER_THOUSAND * f64::from(above) / 1000.0,
        None => 0.0,
    }
}

/// Whether the side to move has no hope, given its best line.
pub fn is_hopeless(position: &Position, line: &Line) -> bool {
    let end = line.moves.iter().fold(*position, |position, &mv| position.after(mv));
    let balance = if end.turn() == position.turn() { material(&end) } else { -material(&end) };
    line.score.centipawns() <= HOPELESS_SCORE
        && (balance <= HOPELESS_MATERIAL || line.score.mate_in_moves().is_some())
}
