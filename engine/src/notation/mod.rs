//! Chess as text. Each reader returns a checked value, or an error that a chess player can act on.
//!
//! Writers keep strictly to the standards. Readers take whatever people and programs write, if it
//! has one meaning.

pub mod coordinate;
pub mod fen;
mod illegal;
#[doc(hidden)]
pub mod opening;
pub mod pgn;
pub mod san;
mod spelling;

/// Reads bytes as UTF-8 or, where they are not that, as Latin-1, which older chess programs write.
pub fn decode(bytes: &[u8]) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().map(|&byte| latin_1(byte)).collect(), str::to_owned)
}

/// Latin-1 as Windows extends it, with quotation marks and dashes in place of some control codes.
fn latin_1(byte: u8) -> char {
    const WINDOWS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(0x80)
        .and_then(|index| WINDOWS.chars().nth(index.into()))
        .unwrap_or(byte.into())
}
