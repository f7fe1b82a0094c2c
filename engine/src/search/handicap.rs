//! The failings of a weaker player, built into the search so that its mistakes are ones that it had
//! a reason for.
//!
//! Both are fixed by the position and a seed. The player is consistent within a game, and different
//! in the next.

use crate::Random;
use crate::chess::{Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    pub seed: u64,
    /// The typical error in judging a position, in centipawns.
    pub misjudgement: i32,
    /// In thousandths, the chance of not seeing an ordinary move while looking ahead.
    pub oversight: usize,
}

impl Handicap {
    /// No failings. Like any handicap, it still keeps the search to one thread.
    pub const NONE: Self = Self { seed: 0, misjudgement: 0, oversight: 0 };

    /// What the player wrongly adds to its evaluation: part a lasting prejudice about the pawns,
    /// part a whim.
    pub fn error(&self, position: &Position) -> i32 {
        let draw = |key: u64| Random::new(self.seed ^ key).below(2001) as i32 - 1000;
        let side = 1 - 2 * position.turn() as i32;
        (side * draw(position.structure_keys()[0].into())
            + draw(position.key())
            + draw(!position.key()))
            * self.misjudgement
            / 1000
    }

    /// Whether the player fails to think of a move, `ply` plies ahead. Long and backward moves are
    /// easy to miss, and so is anything far ahead; taking the man that has just moved is not.
    pub fn overlooks(
        &self,
        position: &Position,
        mv: Move,
        ply: usize,
        takes_last_mover: bool,
    ) -> bool {
        let [from, to] = [mv.from(), mv.to()].map(|square| square.seen_by(position.turn()));
        let quarters = 2
            + ply.min(4)
            + 2 * usize::from(from.distance(to) > 2)
            + 2 * usize::from(to.rank() < from.rank());
        let chance = self.oversight * quarters / if takes_last_mover { 16 } else { 4 };
        !position.in_check()
            && Random::new(self.seed ^ position.key() ^ u64::from(mv.bits())).below(1000)
                < chance.min(900)
    }
}
