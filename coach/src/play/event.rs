//! What a coached game tells its client, and the sentences for it.

use std::fmt;

use serde::Serialize;
use ts_rs::TS;

use super::side::{self, Side};
use super::{GameResult, Refusal};
use crate::words::list;
use crate::{Explanation, Hint, HintStep, Judged, Standing, Threats, Tone, move_text};
use portcullis_engine::chess::{Color, Ending, Move, Position};
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::notation::san;

/// Something that has happened. Displaying it gives what any client would say, which may be nothing.
///
/// It is serialized with its `kind` and its plain fields. Positions, moves and verdicts are left to
/// [`view`](crate::view), which knows how a page draws them.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// The state is now that of another game.
    NewGame,
    /// The finished game stays as it was last saved. The state is now that of a copy, which goes on.
    Copied,
    /// The position has changed, and a turn begins.
    Turn,
    /// The engine has moved.
    EnginePlayed {
        /// The position in which it did.
        #[serde(skip)]
        before: Position,
        /// Its move.
        #[serde(skip)]
        mv: Move,
    },
    /// The game has reached a new name.
    Opening(#[serde(skip)] Opening),
    /// The book has no move, and the level plays on by itself.
    LeftBook {
        /// What the book had in place of the person's move, in SAN, the commonest first. It is
        /// empty if the book has simply come to its end.
        had: Vec<String>,
        /// The player whose games the book is made of.
        player: Option<String>,
    },
    /// A side is in check.
    Check {
        /// That side.
        #[serde(with = "side")]
        #[ts(as = "Side")]
        side: Color,
    },
    /// The person to move could claim this draw.
    Claimable(#[serde(skip)] Ending),
    /// The game is over.
    Ended {
        /// How it came out.
        result: GameResult,
    },
    /// One person offers the other a draw.
    DrawOffered {
        /// The side that is to answer.
        #[serde(with = "side")]
        #[ts(as = "Side")]
        side: Color,
    },
    /// The offer of a draw is declined.
    DrawDeclined {
        /// The side that declines it.
        #[serde(with = "side")]
        #[ts(as = "Side")]
        side: Color,
        /// The engine's reason.
        #[serde(skip)]
        why: Option<&'static str>,
    },
    /// The coach has stopped the game after this move.
    Blunder(#[serde(skip)] Judged),
    /// That move is taken back.
    TakenBack,
    /// The stop after a blunder is turned on or off.
    CoachSwitched {
        /// Whether the coach stops the game from now on.
        is_on: bool,
    },
    /// One step of a hint.
    Hint {
        /// The whole hint.
        #[serde(skip)]
        hint: Hint,
        /// How much of it is given.
        step: HintStep,
    },
    /// The whole verdict on a move, played or not.
    Explained(#[serde(skip)] Judged),
    /// What the opponent threatens.
    Threats(#[serde(skip)] Threats),
    /// Who stands better.
    Standing(#[serde(skip)] Standing),
    /// The key moments of a finished game.
    Moments {
        /// How the people played, in a sentence each.
        summaries: Vec<String>,
        /// Their costliest errors.
        #[serde(skip)]
        errors: Vec<Judged>,
    },
    /// A key moment is on the board.
    Moment {
        /// From 1.
        number: usize,
        /// How many there are.
        count: usize,
        /// The move of the game.
        #[serde(skip)]
        error: Judged,
    },
    /// A move has been tried there.
    Attempt {
        /// The verdict on it.
        #[serde(skip)]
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
    Refused {
        /// Why not.
        refusal: Refusal,
    },
}

impl Event {
    /// Its words with their drawings and lines, if it has any of those. `shown` is the position that
    /// was on the board when it happened.
    pub fn explanation(&self, shown: &Position) -> Option<Explanation> {
        Some(match self {
            Self::Explained(judged) => judged.explanation(),
            Self::Hint { hint, step } => hint.explanation(*step),
            Self::Threats(threats) => threats.explanation(),
            Self::Blunder(judged) | Self::Attempt { judged, solves: false, .. } => {
                judged.objection().with_text(self)
            }
            Self::Attempt { judged, .. } => Explanation::of_move(judged, Tone::Good, self),
            Self::Moment { error, .. } => Explanation::of_move(error, Tone::Bad, self),
            Self::Check { .. } => Explanation::of_check(shown, self),
            Self::Refused { refusal: Refusal::Move(error) } => {
                Explanation::of_refusal(shown, error)
            }
            _ => return None,
        })
    }

    /// Whether it tells a player something that they would have had to find for themselves.
    pub(super) fn is_help(&self) -> bool {
        matches!(
            self,
            Self::Blunder(_)
                | Self::Hint { .. }
                | Self::Explained(_)
                | Self::Threats(_)
                | Self::Standing(_)
        )
    }
}

impl From<Refusal> for Event {
    fn from(refusal: Refusal) -> Self {
        Self::Refused { refusal }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NewGame | Self::Turn | Self::MomentLeft { .. } => Ok(()),
            Self::Copied => f.write_str("The finished game is kept, and play goes on in a copy."),
            Self::EnginePlayed { before, mv } => {
                write!(f, "Portcullis plays {}", move_text(before, Some(*mv)))
            }
            Self::Opening(opening) => write!(f, "Opening: {opening}"),
            Self::LeftBook { had, player } => match (list(had), player) {
                (_, None) if had.is_empty() => f.write_str("The book has no move here."),
                (_, Some(name)) if had.is_empty() => write!(f, "{name} has no game from here."),
                (had, None) => write!(f, "You have left the book, which had {had}."),
                (had, Some(name)) => write!(f, "You have left the book: {name} has met {had}."),
            },
            Self::Check { side } => write!(f, "{side} is in check."),
            Self::Claimable(ending) => write!(f, "This can be claimed. {ending}."),
            Self::Ended { result } => write!(f, "{}. {}", result.reason, result.outcome()),
            Self::DrawOffered { side } => {
                write!(f, "{} offers a draw. {side}, do you accept?", !*side)
            }
            Self::DrawDeclined { side, why: None } => write!(f, "{side} declines the draw."),
            Self::DrawDeclined { why: Some(why), .. } => {
                write!(f, "Portcullis declines the draw: {why}.")
            }
            Self::Blunder(error) => f.write_str(&error.warning()),
            Self::TakenBack => f.write_str("Taken back. Choose another move, or ask for a hint."),
            Self::CoachSwitched { is_on } => {
                let not = if *is_on { "" } else { " not" };
                write!(f, "The coach will{not} stop you after a blunder.")
            }
            Self::Hint { hint, step } => f.write_str(&hint.text(*step)),
            Self::Explained(judged) => f.write_str(&judged.why()),
            Self::Threats(threats) => threats.fmt(f),
            Self::Standing(standing) => standing.fmt(f),
            Self::Moments { summaries, errors } => write_moments(f, summaries, errors),
            Self::Moment { number, count, error } => {
                write!(f, "Moment {number} of {count}. The game went {}", error.label())
            }
            Self::Attempt { judged, is_repeated: true, .. } => {
                write!(f, "That is the move of the game. {} Try again.", judged.complaint())
            }
            Self::Attempt { judged, solves: false, .. } => {
                write!(f, "Not {}. {} Try again.", name(judged), judged.complaint())
            }
            Self::Attempt { judged, .. } => {
                write!(f, "Yes, {} is good.", name(judged))?;
                let merit = judged.advice.as_ref().filter(|_| judged.is_acceptable());
                merit.map_or(Ok(()), |merit| write!(f, " {merit}"))
            }
            Self::Refused { refusal } => refusal.fmt(f),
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
        write!(f, "\n  ({number}) {}  {}", error.label(), error.complaint())
    })
}

pub(super) const NO_MOMENTS: &str = "There is no serious mistake to try again.";

fn name(judged: &Judged) -> String {
    judged.played.map_or(String::new(), |mv| san::write(&judged.before, mv))
}
