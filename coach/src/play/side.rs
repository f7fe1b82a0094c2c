//! The engine's [`Color`] as serde data.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use crate::view::Side;
use portcullis_engine::chess::Color;

pub fn serialize<S: Serializer>(color: &Color, serializer: S) -> Result<S::Ok, S::Error> {
    Side::from(*color).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color, D::Error> {
    Side::deserialize(deserializer).map(Color::from)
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
