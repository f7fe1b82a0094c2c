//! Finds where one game ends and the next begins, without understanding either.
//!
//! A game ends with the line of its result, or where the next one's tags or first move begin. Blank
//! lines mean nothing, since real files have them anywhere or nowhere.

use super::tokens;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const ROSTER: [&[u8]; 7] = [b"Event", b"Site", b"Date", b"Round", b"White", b"Black", b"Result"];

/// Where in a game the text has got to.
#[derive(Default)]
pub struct Progress {
    first_tag: Option<Vec<u8>>,
    has_moves: bool,
    has_move_one: bool,
    has_result: bool,
    in_comment: bool,
    nesting: usize,
}

impl Progress {
    /// Follows a line, and returns how many of its bytes belong to this game.
    pub fn advance(&mut self, line: &[u8]) -> usize {
        let text = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii_start();
        // A comment that was never closed must not swallow the next game.
        let is_roster_tag = tokens::tag_length(text).is_some() && ROSTER.contains(&tag_name(text));
        if self.in_comment && is_roster_tag {
            return 0;
        } else if !self.in_comment && text.starts_with(b"%") {
            return line.len();
        }
        let start = line.len() - text.len();
        let mut index = start;
        while index < line.len() {
            match self.step(&line[index..], index == start) {
                Some(length) => index += length,
                None => return if index == start { 0 } else { index },
            }
        }
        line.len()
    }

    /// The length of the token that `rest` begins with, unless it belongs to the next game.
    fn step(&mut self, rest: &[u8], begins_line: bool) -> Option<usize> {
        match rest[0] {
            byte if self.in_comment => self.in_comment = byte != b'}',
            byte if byte.is_ascii_whitespace() || byte == tokens::END_OF_FILE as u8 => {}
            b';' => return Some(rest.len()),
            b'[' if begins_line || tokens::tag_length(rest).is_some() => {
                if self.has_moves || self.first_tag.as_deref() == Some(tag_name(rest)) {
                    return None;
                }
                self.first_tag.get_or_insert_with(|| tag_name(rest).to_vec());
                return tokens::tag_length(rest).or(Some(rest.len()));
            }
            b'{' if !(self.has_result && begins_line) => self.in_comment = true,
            _ if self.has_result => return None,
            b'(' => self.nesting += 1,
            b')' => self.nesting = self.nesting.saturating_sub(1),
            _ => return self.word(rest),
        }
        Some(1)
    }

    fn word(&mut self, rest: &[u8]) -> Option<usize> {
        let length = tokens::word_length(rest);
        if self.nesting == 0 {
            let is_move_one = rest
                .strip_prefix(b"1.")
                .and_then(|after| after.trim_ascii_start().first())
                .is_some_and(u8::is_ascii_alphabetic);
            if is_move_one && std::mem::replace(&mut self.has_move_one, true) {
                return None;
            }
            self.has_result =
                str::from_utf8(&rest[..length]).ok().and_then(tokens::result).is_some();
        }
        self.has_moves = true;
        Some(length)
    }
}

fn tag_name(text: &[u8]) -> &[u8] {
    text[1..].split(|&byte| byte == b'"').next().unwrap_or_default().trim_ascii()
}
