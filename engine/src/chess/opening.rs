//! Random openings, so that games between the same players differ.

use super::Position;
use crate::Random;

impl Position {
    /// The position after so many random legal moves, unless the game ends on the way or there.
    pub fn after_random_moves(&self, plies: usize, random: &mut Random) -> Option<Self> {
        let step =
            |position: Self, _| Some(position.after(*random.choose(&position.legal_moves())?));
        (0..plies).try_fold(*self, step).filter(|position| position.count_moves() > 0)
    }
}
