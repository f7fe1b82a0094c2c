//! Game termination markers, as people write them.

use std::fmt;

use super::spacing::is_blank;
use crate::chess::Color;

const DASHES: [char; 8] = ['-', '‐', '‑', '‒', '–', '—', '−', ':'];
/// What a side may score, in half points. Longer spellings come first.
const SCORES: [(&str, u8); 6] = [("1/2", 1), ("0.5", 1), ("0,5", 1), ("½", 1), ("1", 2), ("0", 0)];

/// How a recorded game came out. Displaying it gives `1-0`, `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Win(Color),
    /// Neither did.
    Draw,
    /// It is unfinished, or the record does not say.
    Unknown,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        })
    }
}

/// The result that `text` begins with, such as `1-0` or `½ : ½`, and its length.
pub fn read(text: &str) -> Option<(Outcome, usize)> {
    if text.starts_with('*') {
        return Some((Outcome::Unknown, 1));
    }
    let (white, rest) = split_score(text)?;
    let second = skip_spaces(rest).strip_prefix(DASHES).map(skip_spaces).and_then(split_score);
    let (outcome, rest) = match (white, second) {
        (2, Some((0, rest))) => (Outcome::Win(Color::White), rest),
        (0, Some((2, rest))) => (Outcome::Win(Color::Black), rest),
        (1, Some((1, rest))) => (Outcome::Draw, rest),
        (1, None) if !text.starts_with('0') => (Outcome::Draw, rest),
        _ => return None,
    };
    let goes_on =
        rest.starts_with(|symbol: char| symbol.is_alphanumeric() || "-/".contains(symbol));
    (!goes_on).then_some((outcome, text.len() - rest.len()))
}

/// The result of a game that was forfeited. Some of these signs are also moves or glyphs, so only
/// their place in the game tells what they are.
pub fn forfeit(word: &str) -> Option<Outcome> {
    if !word.starts_with(['0', '+']) && !word.starts_with(DASHES) {
        return None;
    }
    match word.replace(DASHES, "-").as_str() {
        "+-" | "+--" | "+/-" => Some(Outcome::Win(Color::White)),
        "-+" | "--+" | "-/+" => Some(Outcome::Win(Color::Black)),
        "0-0" | "---" | "-/-" => Some(Outcome::Unknown),
        _ => None,
    }
}

/// What the value of a `Result` tag says.
pub fn of_tag(value: &str) -> Outcome {
    let value = value.trim();
    let whole = read(value).filter(|&(_, length)| length == value.len());
    whole.map(|(outcome, _)| outcome).or(forfeit(value)).unwrap_or(Outcome::Unknown)
}

fn split_score(text: &str) -> Option<(u8, &str)> {
    SCORES.iter().find_map(|&(score, halves)| Some((halves, text.strip_prefix(score)?)))
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}
