//! The score of an `[%eval]` command.

use std::fmt;

use super::comments::all_pieces;
use super::lichess;
use crate::{Findings, Review};
use portcullis_engine::chess::Game;
use portcullis_engine::notation::pgn::{Item, Record};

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
    /// Reads such as `0.23` or `#-2`. A depth may follow after a comma, and a whole number before
    /// one is in centipawns, as ChessBase writes it.
    pub(super) fn read(argument: &str) -> Option<Self> {
        let score = argument.split(',').next()?.trim();
        if let Some(moves) = score.strip_prefix('#') {
            return moves.parse().ok().map(Self::Mate);
        }
        if let Some(centipawns) = score.parse().ok().filter(|_| argument.contains(',')) {
            return Some(Self::Centipawns(centipawns));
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

/// The review that follows from the score before a game's first move, and those after each move.
pub fn review_from(
    game: &Game,
    first: Option<NotedScore>,
    later: impl Iterator<Item = Option<NotedScore>>,
) -> Option<Review> {
    let positions = game.history().iter().map(|(position, _)| position).chain([game.position()]);
    let known = positions
        .zip([first].into_iter().chain(later))
        .map(|(position, score)| Findings::from_evaluation(&score?.to_string(), position));
    Review::from_known(game, known.collect())
}

/// Whether a game's scores look like a review's, where no seal can say. Lichess's look much the
/// same, but it drops a last zero, which a review writes.
pub fn look_own(record: &Record, groups: &[Vec<Item>]) -> bool {
    let scores = || {
        groups.iter().flat_map(|group| all_pieces(group)).filter_map(|piece| piece.argument(EVAL))
    };
    let own =
        scores().filter(|score| is_own_form(score) && !score.contains('#') && score.ends_with('0'));
    let theirs = scores().filter(|score| !is_own_form(score)).count()
        + groups.iter().filter_map(|group| lichess::best_move_in(group)).count()
        + usize::from(record.tag("Annotator") == Some("lichess.org"));
    own.count() >= theirs
}

/// Whether a review could have written this argument.
pub fn is_own_form(score: &str) -> bool {
    let is_number = |text: &str| text.parse::<i32>().is_ok() && !text.starts_with('+');
    match score.split_once('.') {
        Some((pawns, hundredths)) => {
            is_number(pawns) && hundredths.len() == 2 && is_number(hundredths)
        }
        None => score.strip_prefix('#').is_some_and(is_number),
    }
}
