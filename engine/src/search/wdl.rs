//! The win-draw-loss (WDL) model: turns a score into the chances of a win, a draw and a loss.
//!
//! The model is `win = 1 / (1 + exp((even - score) / spread))`, and likewise for a loss. `even` is
//! the score that wins half the time. Both numbers follow a straight line from an empty board to a
//! full one.

use super::Score;
use crate::chess::Position;
use crate::eval::fullness;

/// In centipawns on an empty board and on a full one. `docs/training.md` says how they are fitted
/// to timed self-play.
const EVEN: [f32; 2] = [131.0, 95.0];
const SPREAD: [f32; 2] = [21.0, 67.0];

impl Score {
    /// In thousandths, how often the side to move wins, draws and loses with this score in games
    /// between equals.
    pub fn chances(self, position: &Position) -> [u16; 3] {
        if position.is_dead() || position.count_moves() == 0 && !position.in_check() {
            return [0, 1000, 0];
        }
        let [even, spread] =
            [EVEN, SPREAD].map(|[empty, full]| empty + (full - empty) * fullness(position));
        let wins = |score: Self| {
            (1000.0 / (1.0 + ((even - score.centipawns() as f32) / spread).exp())).round() as u16
        };
        let (win, loss) = (wins(self), wins(-self));
        [win, 1000u16.saturating_sub(win + loss), loss]
    }
}
