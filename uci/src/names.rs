//! Players' names in ASCII, which is all that a GUI is sure to show, and which can be typed back.

use portcullis_engine::notation::player_name::without_accents;

/// Accents are dropped, and a letter of another alphabet is written as its code: `\u{416}`.
pub fn typable(text: &str) -> String {
    let spelt = |symbol: char| match symbol.is_ascii() {
        true => symbol.to_string(),
        false => symbol.escape_unicode().to_string(),
    };
    without_accents(text).chars().map(spelt).collect()
}

/// A name with any such codes turned back into letters.
pub fn typed(text: &str) -> String {
    let letter = |piece: &str| {
        let (code, rest) = piece.split_once('}')?;
        Some(format!("{}{rest}", char::from_u32(u32::from_str_radix(code, 16).ok()?)?))
    };
    let mut pieces = text.split("\\u{");
    let mut name = pieces.next().unwrap_or_default().to_owned();
    name.extend(pieces.map(|piece| letter(piece).unwrap_or_else(|| format!("\\u{{{piece}"))));
    name
}
