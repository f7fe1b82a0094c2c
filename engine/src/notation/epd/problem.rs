//! What a test suite asks of a position.

use super::{Error, Record};
use crate::chess::Move;

/// The answers that a record accepts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The best moves, from `bm`. One of them must be played, if there are any.
    pub best: Vec<Move>,
    /// The moves to avoid, from `am`.
    pub avoid: Vec<Move>,
    /// The moves within which mate must be found, from `dm 3` or `bm #3`. It is negative if the
    /// side to move is mated.
    pub mate: Option<i32>,
}

impl Record {
    /// What it asks, if anything.
    pub fn problem(&self) -> Result<Option<Problem>, Error> {
        let (best, mate) = match self.text("bm").as_deref().and_then(|text| text.strip_prefix('#'))
        {
            Some(moves) => (Vec::new(), Some(moves.parse().map_err(|_| Error::Number("bm #"))?)),
            None => (self.moves("bm")?, self.number("dm")?),
        };
        let problem = Problem { best, avoid: self.moves("am")?, mate };
        Ok((problem != Problem::default()).then_some(problem))
    }
}

impl Problem {
    /// Whether it is solved by playing `mv`, and announcing any `mate` in so many moves.
    pub fn is_solved_by(&self, mv: Option<Move>, mate: Option<i32>) -> bool {
        let is_accepted =
            |mv| (self.best.is_empty() || self.best.contains(&mv)) && !self.avoid.contains(&mv);
        let is_found = |asked: i32| {
            mate.is_some_and(|found| {
                found.signum() == asked.signum() && found.unsigned_abs() <= asked.unsigned_abs()
            })
        };
        mv.is_some_and(is_accepted) && self.mate.is_none_or(is_found)
    }
}
