//! The choices for a new game, as a form or a command line has them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::state::{DEFAULT_ELO, GameState, Start};
use portcullis_engine::chess::{Color, Game, Variant};
use portcullis_engine::notation::fen;
use portcullis_engine::notation::opening::{Opening, UnknownOpening};
use portcullis_engine::player::Level;
use portcullis_engine::random::Random;

/// The choices for a new game. An empty text means none.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Setup {
    /// The engine's rating.
    pub level: u16,
    /// The person's side. With none, the person has the side that is to move at the start.
    pub side: Option<SideChoice>,
    /// A time control, such as `5+3`.
    pub clock: String,
    /// An opening to start after.
    pub opening: String,
    /// A position to start from.
    pub fen: String,
    /// Whether the game is Chess960.
    pub chess960: bool,
    /// The person's name.
    pub name: String,
}

/// The side that a person asks to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum SideChoice {
    /// The engine has Black.
    White,
    /// The engine has White.
    Black,
    /// Either side, by lot.
    Random,
    /// Two people play each other.
    Both,
}

/// Why a game cannot be set up.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    /// The position cannot be played.
    #[error(transparent)]
    Fen(#[from] fen::Error),
    /// The opening is not known.
    #[error(transparent)]
    Opening(#[from] UnknownOpening),
    /// The text is not a time control. It holds the text and the advice.
    #[error("'{0}' is not a time control: {1}")]
    Clock(String, &'static str),
    /// There are two starts.
    #[error("an opening cannot go with a FEN or with Chess960")]
    TwoStarts,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            level: DEFAULT_ELO,
            side: None,
            clock: String::new(),
            opening: String::new(),
            fen: String::new(),
            chess960: false,
            name: String::new(),
        }
    }
}

impl Setup {
    /// The game, and a clause for each repair that its FEN needed.
    pub fn game(&self) -> Result<(GameState, Vec<String>), SetupError> {
        let variant = if self.chess960 { Variant::Chess960 } else { Variant::Standard };
        let reading = given(&self.fen).map(|text| fen::read(text, variant)).transpose()?;
        let repairs = reading.iter().flat_map(|reading| &reading.repairs);
        let repairs = repairs.map(ToString::to_string).collect();
        let start = match (given(&self.opening), reading.map(|reading| reading.position), variant) {
            (None, position, Variant::Chess960) => Start::Chess960(position),
            (None, position, _) => Start::After(position.map(Game::new).unwrap_or_default()),
            (Some(name), None, Variant::Standard) => Start::After(Opening::game_named(name)?),
            _ => return Err(SetupError::TwoStarts),
        };
        let read_clock =
            |text: &str| text.parse().map_err(|advice| SetupError::Clock(text.into(), advice));
        let mut state = GameState::new(start, given(&self.clock).map(read_clock).transpose()?);
        state.level = Level::new(self.level);
        state.engine_side = self.side.map_or(state.engine_side, SideChoice::engine_side);
        state.name = given(&self.name).map(|name| name.replace(char::is_control, " "));
        Ok((state, repairs))
    }
}

impl SideChoice {
    /// The side that this leaves to the engine. `Random` draws the lot each time.
    pub fn engine_side(self) -> Option<Color> {
        match self {
            Self::White => Some(Color::Black),
            Self::Black => Some(Color::White),
            Self::Random => Random::unpredictable().choose(&Color::ALL).copied(),
            Self::Both => None,
        }
    }
}

fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}
