//! Chess as text. Each reader returns a checked value, or an error that a chess player can act on.

pub mod coordinate;
pub mod fen;

/// Reads bytes as UTF-8 or, where they are not that, as Latin-1, which older chess programs write.
pub fn decode(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), str::to_owned)
}
