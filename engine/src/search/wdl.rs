//! The win-draw-loss (WDL) model: how often a score leads to a win, a draw and a loss.
//!
//! The model is `win = 1 / (1 + exp((even - score) / spread))`, and likewise for a loss. `even` is
//! the score that wins half the time. Both numbers depend on how full the board is, and not in a
//! straight line, so they are given at several knots and interpolated.

use super::Score;
use crate::chess::Position;
use crate::eval::fullness;

/// The knots are evenly spaced from an empty board to a full one.
pub const KNOTS: usize = 5;

/// In centipawns. `portcullis-trainer chances` prints these lines, and `docs/reference/training.md` says what
/// they rest on.
const EVEN: [f32; KNOTS] = [158.0, 148.0, 126.0, 111.0, 89.0];
const SPREAD: [f32; KNOTS] = [28.0, 26.0, 36.0, 38.0, 36.0];

/// The shares of games that are won and lost with a score, by the model with these `even` and
/// `spread`.
pub fn wins_and_losses(model: [[f32; KNOTS]; 2], fullness: f32, centipawns: f32) -> [f32; 2] {
    let place = fullness * (KNOTS - 1) as f32;
    let below = (place as usize).min(KNOTS - 2);
    let [even, spread] = model
        .map(|knots| knots[below] + (knots[below + 1] - knots[below]) * (place - below as f32));
    [centipawns, -centipawns].map(|score| 1.0 / (1.0 + ((even - score) / spread).exp()))
}

impl Score {
    /// In thousandths, how often the side to move wins, draws and loses with this score in games
    /// between equals.
    pub fn wdl(self, position: &Position) -> [u16; 3] {
        if position.is_dead() || position.count_moves() == 0 && !position.in_check() {
            return [0, 1000, 0];
        }
        let shares = wins_and_losses([EVEN, SPREAD], fullness(position), self.centipawns() as f32);
        let [win, loss] = shares.map(|share| (1000.0 * share).round() as u16);
        [win, 1000u16.saturating_sub(win + loss), loss]
    }
}
