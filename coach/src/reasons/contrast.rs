//! The two lines that a reason compares.

use crate::chances::chances;
use crate::mark::Swing;
use crate::tactics::Playout;
use portcullis_engine::chess::{Color, Move, Position};
use portcullis_engine::search::Score;

/// With less than these chances, a side's threats are only tries, and beside the point.
const IN_THE_GAME: f32 = 45.0;

/// A move beside a better one.
pub struct Contrast<'a> {
    /// The plies before it.
    pub history: &'a [(Position, Option<Move>)],
    pub swing: Swing<'a>,
    pub position: &'a Position,
    /// The side that plays it.
    pub us: Color,
    pub played: Move,
    pub best: Move,
    /// The line that the better move begins.
    pub better: Playout,
    /// The line that the move itself begins, and that line from the opponent's reply on.
    pub worse: Playout,
    pub refutation: Playout,
}

impl<'a> Contrast<'a> {
    /// `better` begins in place of `played`, and `refutation` after it.
    pub fn new(
        history: &'a [(Position, Option<Move>)],
        swing: Swing<'a>,
        played: Move,
        better: &[Move],
        refutation: &[Move],
    ) -> Option<Self> {
        let position = swing.position;
        Some(Self {
            history,
            swing,
            position,
            us: position.turn(),
            played,
            best: *better.first()?,
            better: Playout::new(position, better),
            worse: Playout::new(position, &[&[played], refutation].concat()),
            refutation: Playout::new(&position.after(played), refutation),
        })
    }

    /// The opponent's best answer to the move.
    pub fn reply(&self) -> Option<Move> {
        self.refutation.moves.first().copied()
    }

    /// Whether the better move gets the same answer.
    pub fn reply_comes_anyway(&self) -> bool {
        self.better.moves.get(1).copied() == self.reply()
    }
}

/// Whether the threats of a side with this score are more than tries.
pub fn is_in_the_game(score: Score) -> bool {
    chances(score) >= IN_THE_GAME
}
