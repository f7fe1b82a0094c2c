//! The engine's [`Color`] as serde data.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;

use portcullis_engine::chess::Color;

/// A side, as a page names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum Side {
    /// Moves first.
    White,
    /// Moves second.
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        if color == Color::White { Self::White } else { Self::Black }
    }
}

pub fn serialize<S: Serializer>(color: &Color, serializer: S) -> Result<S::Ok, S::Error> {
    Side::from(*color).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color, D::Error> {
    Side::deserialize(deserializer).map(|side| Color::ALL[side as usize])
}

/// The same for a side that may be absent.
pub mod optional {
    use super::{Color, Serialize, Serializer, Side};

    pub fn serialize<S: Serializer>(
        color: &Option<Color>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        color.map(Side::from).serialize(serializer)
    }
}
