//! What a person can ask of a coached game, and the words for it.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::side::{self, Side};
use portcullis_engine::chess::Color;
use portcullis_engine::notation::san;
use portcullis_engine::player::Level;

/// What a person asks of a [`CoachedGame`](super::CoachedGame). Parsing reads a line as it is typed. Moves
/// stay text until they meet their position.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum Request {
    /// Play this move, or try it at a key moment.
    Move(String),
    /// Take back the person's last move and any reply; or a resignation or agreed draw. A finished
    /// game is left as it is, and play goes on in a copy.
    Undo,
    /// Take back the blunder, or accept the draw.
    Yes,
    /// Play on.
    No,
    /// Claim or offer a draw, perhaps after a move.
    Draw(Option<String>),
    /// Give up.
    Resign,
    /// The next step of a hint.
    Hint,
    /// Explain one side's last move, or each side's.
    Why(Option<Whose>),
    /// Judge this move without playing it.
    Judge(String),
    /// What the opponent would win if it were their move.
    Threats,
    /// Who stands better.
    Standing,
    /// Turn the stop after a blunder on, off, or to what it is not.
    Coach(Option<bool>),
    /// List the key moments.
    Moments,
    /// Go to the key moment of this number, from 1, or else to the next.
    Retry(Option<usize>),
    /// Give the key moment's answer.
    Answer,
    /// Leave the key moment.
    Skip,
    /// Play again at this level, or else at the suggested one.
    New(Option<u16>),
}

/// Whose move is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Whose {
    /// That side's.
    Side(
        #[serde(with = "side")]
        #[ts(as = "Side")]
        Color,
    ),
    /// The asker's.
    Mine,
    /// The opponent's.
    Yours,
}

/// Why a request is not carried out. Displaying it gives whole sentences.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Refusal {
    /// The text names no legal move.
    #[error("{0}.")]
    Move(
        #[from]
        #[serde(skip)]
        san::Error,
    ),
    /// It is for a game in progress.
    #[error("The game is over.")]
    GameOver,
    /// It is for a finished game.
    #[error("That is for when the game is over.")]
    NotOver,
    /// The coach has stopped the game, and wants a yes or a no first.
    #[error("First say whether to take the move back.")]
    Unanswered,
    /// Any other reason.
    #[error("{0}")]
    Other(#[serde(skip)] String),
}

impl From<&str> for Refusal {
    fn from(sentence: &str) -> Self {
        Self::Other(sentence.to_owned())
    }
}

impl Refusal {
    /// For a command that was given an argument, and has no use for one.
    pub fn takes_nothing(command: &str) -> Self {
        Self::Other(format!("'{command}' takes nothing after it."))
    }
}

impl FromStr for Request {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        let (word, rest) = split_command(line);
        let alone = |request| match rest {
            "" => Ok(request),
            _ => Err(Refusal::takes_nothing(&word)),
        };
        match (word.as_str(), rest.to_lowercase().as_str()) {
            ("undo" | "takeback", _) => alone(Self::Undo),
            ("yes" | "y", _) => alone(Self::Yes),
            ("no", _) | ("n", "") => alone(Self::No),
            ("resign", _) => alone(Self::Resign),
            ("threats" | "threat", _) => alone(Self::Threats),
            ("moments", _) => alone(Self::Moments),
            ("answer", _) => alone(Self::Answer),
            ("skip", _) => alone(Self::Skip),
            ("draw", "" | "offer" | "claim") => Ok(Self::Draw(None)),
            ("draw", _) => Ok(Self::Draw(Some(rest.into()))),
            ("hint", "") => Ok(Self::Hint),
            ("eval", "") => Ok(Self::Standing),
            ("why", "") => Ok(Self::Why(None)),
            ("why", "white") => Ok(Self::Why(Some(Whose::Side(Color::White)))),
            ("why", "black") => Ok(Self::Why(Some(Whose::Side(Color::Black)))),
            ("why", "me" | "mine") => Ok(Self::Why(Some(Whose::Mine))),
            ("why", "you" | "yours") => Ok(Self::Why(Some(Whose::Yours))),
            ("why" | "hint" | "eval", _) => {
                Ok(Self::Judge(rest.strip_prefix("not ").unwrap_or(rest).into()))
            }
            ("coach", "") => Ok(Self::Coach(None)),
            ("coach", setting @ ("on" | "off")) => Ok(Self::Coach(Some(setting == "on"))),
            ("coach", _) => Err("Type 'coach on' or 'coach off'.".into()),
            ("retry", "") => Ok(Self::Retry(None)),
            ("retry", number) => match number.parse() {
                Ok(number) => Ok(Self::Retry(Some(number))),
                Err(_) => Err("Type 'retry' alone, or with a key moment's number.".into()),
            },
            ("new", "") => Ok(Self::New(None)),
            ("new", elo) => read_level(elo).map(|level| Self::New(Some(level))),
            _ => Ok(Self::Move(line.trim().into())),
        }
    }
}

fn read_level(text: &str) -> Result<u16, Refusal> {
    match text.parse() {
        Ok(elo @ Level::WEAKEST..=Level::STRONGEST) => Ok(elo),
        _ => Err(Refusal::Other(format!(
            "Type 'new' alone, or with a level from {} to {}.",
            Level::WEAKEST,
            Level::STRONGEST
        ))),
    }
}

/// The first word of a line in lower case, and the rest.
pub fn split_command(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}
