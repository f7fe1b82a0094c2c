//! How a game was decided.

use serde::Serialize;
use ts_rs::TS;

use super::side::{self, Side};
use portcullis_engine::chess::{Color, Ending, Game, Position};
use portcullis_engine::notation::pgn::{Outcome, Record};

const FLAG_FELL: &str = "clock has run out";
/// Values of PGN's `Termination` tag.
const NORMAL: &str = "normal";
const TIME_FORFEIT: &str = "time forfeit";

/// The result of a game, and the reason for it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct GameResult {
    /// Nobody, in a draw.
    #[serde(with = "side::optional")]
    #[ts(as = "Option<Side>")]
    pub winner: Option<Color>,
    /// A sentence without its full stop.
    pub reason: String,
    /// As PGN's `Termination` tag has it.
    pub termination: String,
}

impl From<Ending> for GameResult {
    fn from(ending: Ending) -> Self {
        Self::new(ending.winner(), ending.to_string())
    }
}

impl GameResult {
    /// Early saves have no `Termination`, and only their reason tells of a loss on time.
    fn new(winner: Option<Color>, reason: String) -> Self {
        let termination = if reason.contains(FLAG_FELL) { TIME_FORFEIT } else { NORMAL };
        Self { winner, reason, termination: termination.to_owned() }
    }

    /// As PGN records it.
    pub fn outcome(&self) -> Outcome {
        self.winner.map_or(Outcome::Draw, Outcome::Win)
    }

    /// Whether a flag fell.
    pub fn is_on_time(&self) -> bool {
        self.termination == TIME_FORFEIT
    }

    /// The result that needs no claim, if the game has reached one.
    pub(super) fn automatic(game: &Game) -> Option<Self> {
        game.ending().filter(|ending| !ending.needs_claim()).map(Self::from)
    }

    pub(super) fn agreement() -> Self {
        Self::new(None, "Draw by agreement".into())
    }

    /// By FIDE's article 5.1.2, the side that resigns loses only if it could be mated.
    pub(super) fn resignation(position: &Position, side: Color) -> Self {
        Self::forfeit(position, side, "wins", &format!("{side} resigns"))
    }

    /// The side to move runs out of time. Article 6.9 makes the same exception.
    pub(super) fn flag_fall(position: &Position) -> Self {
        let side = position.turn();
        Self::forfeit(position, side, "wins on time", &format!("{side}'s {FLAG_FELL}"))
    }

    fn forfeit(position: &Position, side: Color, wins: &str, cause: &str) -> Self {
        let other = !side;
        if position.could_mate(other) {
            Self::new(Some(other), format!("{other} {wins}: {cause}"))
        } else {
            Self::new(None, format!("Draw: {cause}, but {other} cannot mate"))
        }
    }

    /// The result of a record, if it has one, with its last comment as the reason.
    pub(super) fn recorded(record: &Record, last_remark: Option<&str>) -> Option<Self> {
        let winner = match record.result {
            Outcome::Win(winner) => Some(winner),
            Outcome::Draw => None,
            Outcome::Unknown => return None,
        };
        let reason = last_remark.unwrap_or("The game is over").replace(char::is_control, " ");
        let mut result = Self::new(winner, reason);
        if let Some(termination) = record.tag("Termination") {
            termination.clone_into(&mut result.termination);
        }
        Some(result)
    }
}
