//! The score of an `[%eval]` command.

use std::fmt;

use super::comments::all_pieces;
use portcullis_engine::notation::pgn::Item;

/// The command's name.
pub const EVAL: &str = "eval";

/// A score for White, as a file gives it. Displaying it gives such as `0.23` or `#-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotedScore {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// The moves to mate, which are negative if Black gives it.
    Mate(i32),
}

impl NotedScore {
    /// Reads such as `0.23` or `#-2`. A depth may follow after a comma.
    pub(super) fn read(argument: &str) -> Option<Self> {
        let score = argument.split(',').next()?.trim();
        if let Some(moves) = score.strip_prefix('#') {
            return moves.parse().ok().map(Self::Mate);
        }
        let pawns = score.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
        Some(Self::Centipawns((100.0 * pawns).round() as i32))
    }
}

impl fmt::Display for NotedScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(centipawns) => write!(f, "{:.2}", f64::from(centipawns) / 100.0),
            Self::Mate(moves) => write!(f, "#{moves}"),
        }
    }
}

/// The scores among a move's items.
pub fn all_in(group: &[Item]) -> impl Iterator<Item = NotedScore> {
    all_pieces(group).filter_map(|piece| NotedScore::read(piece.argument(EVAL)?))
}

/// Whether a move has the command, even if its argument cannot be read.
pub fn is_in(group: &[Item]) -> bool {
    all_pieces(group).any(|piece| piece.argument(EVAL).is_some())
}
