//! What a coached game tells its client, and the sentences for it.

use std::fmt;

use super::{GameResult, Refusal};
use crate::{Hint, Judged, Threat, move_text};
use portcullis_engine::chess::{Color, Ending, Move, Position};
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::notation::san;

/// Something that has happened. Displaying it gives what any client would say, which may be nothing.
#[derive(Clone, Debug)]
pub enum Event {
    /// The state is now that of another game.
    NewGame,
    /// The position has changed, and a turn begins.
    Turn,
    /// The engine has moved.
    EnginePlayed {
        /// The position in which it did.
        before: Position,
        /// Its move.
        mv: Move,
    },
    /// The game has reached a new name.
    Opening(Opening),
    /// This side is in check.
    Check(Color),
    /// The person to move could claim this draw.
    Claimable(Ending),
    /// The game is over.
    Ended(GameResult),
    /// One person offers the other, who has this side, a draw.
    DrawOffered(Color),
    /// This side declines it; the engine gives its reason.
    DrawDeclined(Color, Option<&'static str>),
    /// The coach has stopped the game after this move.
    Blunder(Judged),
    /// That move is taken back.
    TakenBack,
    /// Whether the coach stops the game from now on.
    CoachSwitched(bool),
    /// One step of a hint.
    Hint(Hint, HintStep),
    /// The whole verdict on a move, played or not.
    Explained(Judged),
    /// What is said of the opponent's threat, and the threat if there is one.
    Threat(String, Option<Threat>),
    /// Who stands better.
    Standing(String),
    /// How the people played, in a sentence each, and their costliest errors.
    Moments(Vec<String>, Vec<Judged>),
    /// A key moment is on the board.
    Moment {
        /// From 1.
        number: usize,
        /// How many there are.
        count: usize,
        /// The move of the game.
        error: Judged,
    },
    /// A move has been tried there.
    Attempt {
        /// The verdict on it.
        judged: Judged,
        /// Whether it will do.
        solves: bool,
        /// Whether it is the move of the game.
        is_repeated: bool,
    },
    /// The key moment is solved or left.
    MomentLeft {
        /// Whether no other follows it.
        was_last: bool,
    },
    /// The request is not carried out.
    Refused(Refusal),
}

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintStep {
    /// What to look for.
    Idea,
    /// What to move.
    Piece,
    /// The move and its reason.
    Answer,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NewGame | Self::Turn | Self::MomentLeft { .. } => Ok(()),
            Self::EnginePlayed { before, mv } => {
                write!(f, "Portcullis plays {}", move_text(before, Some(*mv)))
            }
            Self::Opening(opening) => write!(f, "Opening: {opening}"),
            Self::Check(side) => write!(f, "{side} is in check."),
            Self::Claimable(ending) => write!(f, "This can be claimed. {ending}."),
            Self::Ended(verdict) => write!(f, "{}. {}", verdict.reason, verdict.outcome()),
            Self::DrawOffered(to) => write!(f, "{} offers a draw. {to}, do you accept?", !*to),
            Self::DrawDeclined(side, None) => write!(f, "{side} declines the draw."),
            Self::DrawDeclined(_, Some(why)) => write!(f, "Portcullis declines the draw: {why}."),
            Self::Blunder(error) => {
                write!(f, "Careful: {} is a blunder. {}", error.label(), fault(error))
            }
            Self::TakenBack => f.write_str("Taken back. Choose another move, or ask for a hint."),
            Self::CoachSwitched(is_on) => {
                let not = if *is_on { "" } else { " not" };
                write!(f, "The coach will{not} stop you after a blunder.")
            }
            Self::Hint(hint, HintStep::Idea) => f.write_str(&hint.idea),
            Self::Hint(hint, HintStep::Piece) => f.write_str(&hint.man),
            Self::Hint(hint, HintStep::Answer) => f.write_str(&hint.answer),
            Self::Explained(judged) => f.write_str(&judged.why()),
            Self::Threat(text, _) | Self::Standing(text) => f.write_str(text),
            Self::Moments(summaries, errors) => write_moments(f, summaries, errors),
            Self::Moment { number, count, error } => {
                write!(f, "Moment {number} of {count}. The game went {}", error.label())
            }
            Self::Attempt { judged, is_repeated: true, .. } => {
                write!(f, "That is the move of the game. {} Try again.", fault(judged))
            }
            Self::Attempt { judged, solves: false, .. } => {
                write!(f, "Not {}. {} Try again.", name(judged), fault(judged))
            }
            Self::Attempt { judged, .. } => {
                write!(f, "Yes, {} is good.", name(judged))?;
                let merit = judged.advice.as_ref().filter(|_| !judged.is_error());
                merit.map_or(Ok(()), |merit| write!(f, " {merit}"))
            }
            Self::Refused(refusal) => refusal.fmt(f),
        }
    }
}

fn write_moments(f: &mut fmt::Formatter, summaries: &[String], errors: &[Judged]) -> fmt::Result {
    summaries.iter().try_for_each(|summary| writeln!(f, "{summary}"))?;
    if errors.is_empty() {
        return f.write_str(NO_MOMENTS);
    }
    f.write_str("Key moments:")?;
    (1..).zip(errors).try_for_each(|(number, error)| {
        write!(f, "\n  ({number}) {}  {}", error.label(), fault(error))
    })
}

pub(super) const NO_MOMENTS: &str = "There is no serious mistake to try again.";

/// What is wrong with an error, in words that do not give the better move away.
fn fault(error: &Judged) -> &str {
    error.fault.as_deref().unwrap_or("There is a stronger move.")
}

fn name(judged: &Judged) -> String {
    judged.played.map_or(String::new(), |mv| san::write(&judged.before, mv))
}
