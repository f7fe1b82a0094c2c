//! Cuts the text of one game into tokens.

use super::Outcome;
use crate::chess::Color;

/// Old DOS programs end a file with this.
pub const END_OF_FILE: char = '\u{1a}';

/// Signs that stand for a glyph. All but the letters may also be attached to a move.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 25] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("□", 7), ("=", 10), ("∞", 13),
    ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15), ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17),
    ("+-", 18), ("+−", 18), ("-+", 19), ("−+", 19), ("N", 146), ("TN", 146),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(&'a str, String),
    Comment(&'a str),
    Glyph(u8),
    Open,
    Close,
    Result(Outcome),
    NullMove,
    /// Presumably a move.
    Word(&'a str),
}

pub struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    /// Where the last token began.
    start: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, start: 0 }
    }

    /// The number of lines before the last token.
    pub fn lines_before(&self) -> u64 {
        self.text[..self.start].matches('\n').count() as u64
    }

    pub fn next(&mut self) -> Result<Option<Token<'a>>, String> {
        loop {
            self.rest = self.rest.trim_start_matches(is_blank);
            self.start = self.text.len() - self.rest.len();
            let line_length = || self.rest.find('\n').unwrap_or(self.rest.len());
            let (length, token) = match self.rest.chars().next() {
                None => return Ok(None),
                Some('{') => {
                    let end = self
                        .rest
                        .find('}')
                        .ok_or("a comment is opened with '{' and never closed")?;
                    (end + 1, Some(Token::Comment(&self.rest[1..end])))
                }
                Some(';' | '%') => {
                    (line_length(), Some(Token::Comment(&self.rest[1..line_length()])))
                }
                Some('[') => {
                    let length = tag_length(self.rest.as_bytes())
                        .ok_or("a tag must look like [Name \"value\"]")?;
                    (length, Some(tag(&self.rest[..length])))
                }
                Some('(') => (1, Some(Token::Open)),
                Some(')') => (1, Some(Token::Close)),
                Some(_) => word(&self.rest[..word_length(self.rest.as_bytes())])?,
            };
            self.rest = &self.rest[length..];
            if token.is_some() {
                return Ok(token);
            }
        }
    }
}

pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | END_OF_FILE)
}

/// The length of the `[Name "value"]` that `text` begins with. Quotation marks inside need not be
/// escaped.
pub fn tag_length(text: &[u8]) -> Option<usize> {
    let inside = text.strip_prefix(b"[")?.trim_ascii_start();
    let name = inside
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"_+#=:-".contains(byte))
        .count();
    let value = inside[name..].trim_ascii_start().strip_prefix(b"\"").filter(|_| name > 0)?;
    let (mut is_escaped, mut escaped_end) = (false, None);
    for (index, &byte) in value.iter().enumerate().take_while(|(_, byte)| !b"\r\n".contains(byte)) {
        let after = || {
            value[index + 1..]
                .trim_ascii_start()
                .strip_prefix(b"]")
                .map(|rest| text.len() - rest.len())
        };
        if byte == b'"'
            && let Some(end) = after()
        {
            if !is_escaped {
                return Some(end);
            }
            escaped_end = Some(end);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    // A path that ends in a backslash which nobody escaped.
    escaped_end
}

fn tag(text: &str) -> Token<'_> {
    let (name, rest) = text[1..].split_once('"').unwrap_or_default();
    let mut symbols = rest.rsplit_once('"').unwrap_or_default().0.chars().peekable();
    let unescape = || {
        symbols.next().map(|symbol| {
            symbols.next_if(|next| symbol == '\\' && "\\\"".contains(*next)).unwrap_or(symbol)
        })
    };
    Token::Tag(name.trim(), std::iter::from_fn(unescape).collect())
}

/// The length of the word that `text` begins with: at least one byte, and no more than any token
/// needs.
pub fn word_length(text: &[u8]) -> usize {
    let continues = |(index, byte): &(usize, &u8)| {
        let is_long_enough = *index > 64 && (byte.is_ascii() || **byte >= 0xc0);
        !(byte.is_ascii_whitespace() || b"{}()[];$*\x1a".contains(byte) || is_long_enough)
    };
    let length = 1 + if text.starts_with(b"*") {
        0
    } else {
        text.iter().enumerate().skip(1).take_while(continues).count()
    };
    // The brackets of `a8(Q)` are no variation.
    length
        + if let [b'1' | b'8', b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] = text[length - 1..] {
            3
        } else {
            0
        }
}

pub fn result(word: &str) -> Option<Outcome> {
    match word.replace(['–', '—', '−', ':'], "-").as_str() {
        "1-0" => Some(Outcome::Win(Color::White)),
        "0-1" => Some(Outcome::Win(Color::Black)),
        "1/2-1/2" | "1/2" | "½-½" | "0.5-0.5" => Some(Outcome::Draw),
        "*" => Some(Outcome::Unknown),
        _ => None,
    }
}

/// The first token of a word, such as the number in `12.Nf3!`, and its length. Some say nothing
/// worth keeping.
fn word(word: &str) -> Result<(usize, Option<Token<'_>>), String> {
    let word = word.split(is_blank).next().unwrap_or(word);
    let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let after_number = after_digits.trim_start_matches(['.', '…']);
    let attached = SIGNS
        .iter()
        .filter(|(sign, _)| !sign.ends_with('N'))
        .filter_map(|(sign, _)| word.strip_suffix(sign));
    let unmarked =
        attached.min_by_key(|rest| rest.len()).unwrap_or(word).trim_end_matches(['!', '?']);
    let marks = &word[..word.len() - word.trim_start_matches(['!', '?']).len()];
    Ok(if let Some(result) = result(word) {
        (word.len(), Some(Token::Result(result)))
    } else if let Some(number) = word.strip_prefix('$') {
        (
            word.len(),
            Some(Token::Glyph(
                number.parse().map_err(|_| format!("'{word}' is not a glyph from $0 to $255"))?,
            )),
        )
    } else if let Some(&(_, glyph)) = SIGNS.iter().find(|(sign, _)| *sign == word || *sign == marks)
    {
        (if marks.is_empty() { word.len() } else { marks.len() }, Some(Token::Glyph(glyph)))
    } else if matches!(unmarked, "--" | "Z0" | "0000" | "@@@@") {
        (unmarked.len(), Some(Token::NullMove))
    } else if after_digits.is_empty() || after_number.len() < after_digits.len() {
        (word.len() - after_number.len(), None)
    } else if matches!(unmarked, "e.p." | "e.p.+" | "ep" | "ch" | "mate" | "+" | "++" | "#" | "\\")
    {
        (unmarked.len(), None)
    } else if unmarked.is_empty() {
        // More marks than any glyph has.
        (word.len(), Some(Token::Comment(word)))
    } else {
        (unmarked.len(), Some(Token::Word(unmarked)))
    })
}
