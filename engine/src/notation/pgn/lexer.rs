//! The lexer. It cuts any text at all into tokens, with nothing but blanks between them.

use super::spacing::{count_line_ends, is_blank, line_length};
use super::tags::{self, Tag};
use super::token::{Gap, Lexeme, MoveNumber, Token};
use super::{results, signs};
use crate::chess::Color;
use crate::notation::spelling::Step;

/// No token but a tag or comment is longer than this many bytes.
const MAX_WORD_BYTES: usize = 64;
/// How far past its first `}`, and how deep, the end of a nested comment is looked for.
const NESTED_COMMENT_BYTES: usize = 8 << 10;
const NESTED_COMMENT_DEPTH: usize = 5;

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// The whole text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Where the last token ended.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Lexeme<'a>> {
        let rest = self.text[self.offset..].trim_start_matches(is_blank);
        let start = self.text.len() - rest.len();
        let gap = match &self.text[self.offset..start] {
            "" | " " => Gap::Space,
            blanks => [Gap::Space, Gap::NewLine, Gap::BlankLine][count_line_ends(blanks).min(2)],
        };
        self.offset = start;
        let (token, length) = match rest.bytes().next()? {
            b'{' => comment(rest),
            b';' | b'%' => (Token::LineComment(&rest[1..line_length(rest)]), line_length(rest)),
            b'[' => bracketed(rest),
            b'(' => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b'$' => glyph(rest),
            _ => plain_move(rest)
                .or_else(|| result(rest))
                .or_else(|| number(rest))
                .unwrap_or_else(|| word(rest)),
        };
        self.offset += length;
        Some(Lexeme { token, text: &rest[..length], start, gap })
    }
}

/// A comment that was never closed must not swallow the next game.
fn comment(text: &str) -> (Token<'_>, usize) {
    let mut has_inner_brace = false;
    for (index, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'{' => has_inner_brace = true,
            b'}' => {
                let end =
                    if has_inner_brace { nested_end(text, index).unwrap_or(index) } else { index };
                return (Token::Comment(&text[1..end]), end + 1);
            }
            b'\r' | b'\n' if Tag::heads_game(&text[index + 1..]) => {
                return (Token::UnclosedComment, index);
            }
            _ => {}
        }
    }
    (Token::UnclosedComment, text.len())
}

/// In the standard, `{` means nothing inside a comment, which ends at `first_end`. It is taken as
/// nesting only where that reading would leave a stray `}` in the game.
fn nested_end(text: &str, first_end: usize) -> Option<usize> {
    let view = &text[..text.floor_char_boundary(first_end + NESTED_COMMENT_BYTES)];
    let mut depth = 0;
    let (end, _) = view.match_indices(['{', '}']).find(|&(_, brace)| {
        depth = if brace == "{" { depth + 1 } else { depth - 1 };
        depth == 0 || depth > NESTED_COMMENT_DEPTH
    })?;
    let beyond = view.get(first_end..end).filter(|_| depth == 0)?;
    let last_stretch = beyond.rsplit(['}', '\r', '\n']).next().unwrap_or(beyond);
    let is_in_line_comment = last_stretch.contains(';');
    let is_in_next_game =
        beyond.match_indices('[').any(|(index, _)| Tag::heads_game(&text[first_end + index..]));
    (!is_in_line_comment && !is_in_next_game).then_some(end)
}

fn bracketed(text: &str) -> (Token<'_>, usize) {
    if let Some(length) = tags::wrapper_length(text) {
        (Token::Wrapper { is_closing: text.starts_with("[/") }, length)
    } else if let Some((tag, length)) = Tag::read(text) {
        (Token::Tag(tag), length)
    } else if let Some(name) = Tag::attempted_name(text) {
        (Token::BrokenTag(name), line_length(text))
    } else {
        (Token::Word, word_length(text))
    }
}

fn glyph(text: &str) -> (Token<'_>, usize) {
    let length = 1 + count_digits(&text[1..]);
    (Token::Glyph(text[1..length].parse().ok()), length)
}

/// A short cut for most words of most files: a move in strict SAN, with a blank after it.
fn plain_move(text: &str) -> Option<(Token<'_>, usize)> {
    let length =
        text.bytes().take(MAX_WORD_BYTES).position(|byte| !byte.is_ascii_alphanumeric())?;
    let is_plain =
        text.as_bytes()[length].is_ascii_whitespace() && Step::strict(&text[..length]).is_some();
    is_plain.then_some((Token::Word, length))
}

fn result(text: &str) -> Option<(Token<'_>, usize)> {
    results::read(text).map(|(outcome, length)| (Token::Result(outcome), length))
}

/// A move number with its dots, however they are spaced: `12`, `12.`, `12...`, `12. …`.
fn number(text: &str) -> Option<(Token<'_>, usize)> {
    const DOTS: [char; 2] = ['.', '…'];
    let digits = count_digits(text);
    if digits == 0 {
        return None;
    }
    let word = &text[..word_length(text)];
    let is_numeral = word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if is_numeral
        && (digits > 3 || digits < word.len())
        && !word.ends_with('.')
        && !word.ends_with("0000")
    {
        return Some((Token::Aside, word.len()));
    }
    let after =
        text[digits..].trim_start_matches(|symbol| DOTS.contains(&symbol) || is_blank(symbol));
    let dots = text[digits..text.len() - after.len()].trim_end_matches(is_blank);
    let side = match dots.trim_start_matches(is_blank) {
        "" if digits < word.len() || word == "0000" => return None,
        "" => None,
        "." => Some(Color::White),
        _ => Some(Color::Black),
    };
    let value = text[..digits].parse().unwrap_or(u32::MAX);
    Some((Token::Number(MoveNumber { value, side }), digits + dots.len()))
}

fn word(text: &str) -> (Token<'_>, usize) {
    let word = &text[..word_length(text)];
    let dots = word.len() - word.trim_start_matches(['.', '…']).len();
    if dots > 0 {
        return (Token::Filler, dots);
    } else if let Some(sign) = signs::read(word) {
        return sign;
    } else if results::forfeit(word).is_some() {
        return (Token::Word, word.len());
    }
    let bare = signs::strip(word);
    let is_one_of = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(bare));
    if is_one_of(&["--", "Z0", "<>", "0000", "@@@@"]) {
        (Token::NullMove, bare.len())
    } else if is_one_of(&["e.p.", "e.p", "ep", "ch", "mate", "\\"]) {
        (Token::Filler, bare.len())
    } else {
        (Token::Word, bare.len())
    }
}

/// The length of the word that `text` begins with, which has at least one character.
fn word_length(text: &str) -> usize {
    let ends_word = |&(index, symbol): &(usize, char)| {
        matches!(symbol, '{' | '}' | '(' | ')' | '[' | ']' | ';' | '$' | '*')
            || is_blank(symbol)
            || index > MAX_WORD_BYTES
    };
    let length = text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(index, _)| index);
    // The brackets of `a8(Q)` are no variation.
    match text.as_bytes()[length - 1..] {
        [b'1' | b'8', b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => length + 3,
        _ => length,
    }
}

fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}
