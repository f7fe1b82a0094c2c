//! The moves of a line, as a sentence gives them.

use std::ops::Range;

use crate::tactics::Playout;
use portcullis_engine::notation::san;

impl Playout {
    /// The move at `ply`, without its number.
    pub(super) fn name(&self, ply: usize) -> String {
        san::write(self.before(ply), self.moves[ply])
    }

    /// Some moves in a row, without numbers.
    pub(super) fn names(&self, plies: Range<usize>) -> String {
        plies.map(|ply| self.name(ply)).collect::<Vec<_>>().join(" ")
    }
}
