//! Checks that writing a game says all that its text did. It compares the two texts, so it does not
//! rest on the game having been understood.

use super::lexer::Tokens;
use super::record::Record;
use super::spacing::is_blank;
use super::token::Token;
use crate::chess::Color;

/// Whether `record`, once written, has every word of `source` in the same order.
pub fn keeps(record: &Record, source: &str) -> bool {
    let written = record.to_string();
    let mut kept = words(&written);
    words(source).all(|word| kept.any(|candidate| candidate == word))
}

/// The words that carry meaning. Signs are left out, since each is written as its glyph; so are the
/// numbers of Black's moves, and the signs of check.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let passages = Tokens::new(text).map(|lexeme| match lexeme.token {
        Token::Comment(text) | Token::LineComment(text) => text,
        Token::Number(number) if number.side == Some(Color::Black) => "",
        Token::Number(_) => lexeme.text.trim_end_matches('.'),
        Token::Filler if !lexeme.text.contains(char::is_alphabetic) => "",
        Token::Sign(_) | Token::Result(_) | Token::Open | Token::Close => "",
        _ => lexeme.text,
    });
    passages.flat_map(|passage| passage.split(is_blank)).filter(|word| !word.is_empty())
}
