//! Annotation symbols, the Informator's among them, and their numeric annotation glyphs (NAGs).

use super::record::Item;
use super::token::Token;
use crate::chess::Color;

/// No move has more signs than this. A longer row of them is a ruled line.
const MAX_SIGNS: usize = 5;

const MOVE_MARKS: [(&str, u8); 6] =
    [("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6)];

/// Signs that may stand alone or be attached to a move. Numbers from 140 are ChessBase's and
/// ChessPad's.
#[rustfmt::skip]
const SIGNS: &[(&str, u8)] = &[
    ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7), ("◻", 7), ("=", 10), ("∞", 13),
    ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15),
    ("+/-", 16), ("+/−", 16), ("±", 16), ("-/+", 17), ("−/+", 17), ("∓", 17),
    ("+-", 18), ("+−", 18), ("+–", 18), ("-+", 19), ("−+", 19), ("–+", 19),
    ("⊙", ZUGZWANG), ("⨀", ZUGZWANG), ("○", SPACE), ("◯", SPACE),
    ("⟳", DEVELOPMENT), ("↻", DEVELOPMENT), ("↑↑", DEVELOPMENT), ("↑", INITIATIVE), ("→", ATTACK),
    ("=∞", COMPENSATION), ("=/∞", COMPENSATION), ("∞/=", COMPENSATION), ("⯹", COMPENSATION),
    ("⇆", COUNTERPLAY), ("⇄", COUNTERPLAY), ("⊕", TIME_TROUBLE), ("⨁", TIME_TROUBLE),
    ("∆", 140), ("Δ", 140), ("△", 140), ("∇", 141), ("⌓", 142), ("≥", 142), ("≤", 143),
    ("⇔", 239), ("⟺", 239), ("↔", 239), ("⇗", 240), ("↗", 240), ("⊞", 241),
    ("⟫", 242), ("≫", 242), ("»", 242), ("⟪", 243), ("≪", 243), ("«", 243),
    ("✕", 244), ("×", 244), ("⊥", 245), ("⯺", 246), ("◫", 246), ("⯻", 247), ("◨", 247),
    ("⯼", 248), ("⚭", 249), ("⚯", 250), ("⚮", 250), ("⯾", 254), ("∟", 254), ("⌊", 254),
    ("⯽", 252), ("♂", 252), ("⨼", 255), ("⌋", 255),
];

/// Each of these is about White, and the next number says the same of Black.
const ZUGZWANG: u8 = 22;
const SPACE: u8 = 26;
const DEVELOPMENT: u8 = 32;
const INITIATIVE: u8 = 36;
const ATTACK: u8 = 40;
const COMPENSATION: u8 = 44;
const COUNTERPLAY: u8 = 132;
const TIME_TROUBLE: u8 = 138;

pub const NOVELTY: u8 = 146;
const EDITORIAL: u8 = 145;

/// The sign that a word begins with, and its length. A sign such as `∆` may come before a move;
/// one in ASCII counts only where the whole word is signs.
pub fn read(word: &str) -> Option<(Token<'_>, usize)> {
    match word {
        "N" | "TN" => Some((Token::Sign(NOVELTY), word.len())),
        "RR" => Some((Token::Sign(EDITORIAL), word.len())),
        _ if word.starts_with(|symbol: char| symbol.is_ascii_alphanumeric()) => None,
        _ => first(word).filter(|&(_, length)| !word[..length].is_ascii() || is_all_signs(word)),
    }
}

/// A word without the signs that are attached to its end.
pub fn strip(word: &str) -> &str {
    if word.ends_with(|symbol: char| symbol.is_ascii_alphanumeric()) {
        return word;
    }
    let mut ends = word.char_indices().skip(2).map(|(index, _)| index);
    &word[..ends.find(|&end| is_all_signs(&word[end..])).unwrap_or(word.len())]
}

/// The glyph for a sign that follows `items`, of which the last move was `mover`'s. An arrow does
/// not say who attacks: it is the side that has just been said to stand better, or else the mover.
pub fn glyph(sign: u8, mover: Color, items: &[Item]) -> u8 {
    let side = match (sign, items.last()) {
        (ZUGZWANG, _) => !mover,
        (SPACE..=ATTACK, Some(Item::Glyph(14 | 16 | 18))) => Color::White,
        (SPACE..=ATTACK, Some(Item::Glyph(15 | 17 | 19))) => Color::Black,
        (SPACE..=TIME_TROUBLE, _) => mover,
        _ => return sign,
    };
    sign + u8::from(side == Color::Black)
}

fn is_all_signs(mut text: &str) -> bool {
    for _ in 0..MAX_SIGNS {
        let Some((_, length)) = first(text) else { break };
        text = &text[length..];
    }
    text.is_empty()
}

fn first(text: &str) -> Option<(Token<'_>, usize)> {
    match text {
        "+" | "#" => return Some((Token::Filler, 1)),
        _ if text.starts_with(|symbol: char| symbol.is_ascii_alphanumeric()) => return None,
        _ => {}
    }
    let marks = &text[..text.len() - text.trim_start_matches(['!', '?']).len()];
    if !marks.is_empty() {
        let known = MOVE_MARKS.iter().find(|(sign, _)| *sign == marks);
        return Some((known.map_or(Token::Aside, |&(_, glyph)| Token::Sign(glyph)), marks.len()));
    }
    let fitting = SIGNS.iter().filter(|(sign, _)| text.starts_with(sign));
    match fitting.max_by_key(|(sign, _)| sign.len()) {
        Some(&(sign, glyph)) => Some((Token::Sign(glyph), sign.len())),
        None => text.starts_with(['+', '#', ',']).then_some((Token::Filler, 1)),
    }
}
