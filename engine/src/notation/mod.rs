//! Chess as text. Each reader returns a checked value, or an error that a chess player can act on.
//!
//! Writers keep strictly to the standards. Readers take whatever people and programs write, if it
//! has one meaning.

pub mod clock;
pub mod coordinate;
mod encoding;
pub mod epd;
pub mod fen;
mod illegal;
pub mod opening;
pub mod pgn;
pub mod player_name;
pub mod san;
mod spelling;

pub use encoding::decode;
pub use encoding_rs::Encoding;
