//! Finds where one game ends and the next begins, without understanding either.
//!
//! A game ends with its result, or where the next one's tags begin. Blank lines mean nothing, since real files have
//! them anywhere or nowhere.

use std::io::{self, BufRead};

use super::{Damaged, MAX_GAME_BYTES, Record, parse, tokens};
use crate::notation::decode;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Reads games from a stream, holding only one at a time. An `io::Error` ends it; a [`Damaged`] game does not.
pub struct Reader<R> {
    input: R,
    /// The part of a line that has been read but belongs to the next game.
    held: Vec<u8>,
    /// The line on which the next game begins.
    line: u64,
    /// How far an overlong game had got when its last part was given out.
    overlong: Option<Progress>,
    bytes_read: u64,
    has_failed: bool,
}

/// Where in a game the text has got to.
#[derive(Clone, Copy, Default)]
struct Progress {
    has_event: bool,
    has_moves: bool,
    has_result: bool,
    in_comment: bool,
    nesting: usize,
}

impl<R: BufRead> Reader<R> {
    /// A reader of UTF-8 or Latin-1, with any kind of line end.
    pub fn new(input: R) -> Self {
        Self { input, held: Vec::new(), line: 1, overlong: None, bytes_read: 0, has_failed: false }
    }

    /// How much of the input the games so far have taken up.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// The text of the next game, and whether that is all of it.
    fn next_text(&mut self) -> io::Result<(Vec<u8>, bool)> {
        let (mut text, mut progress) = (Vec::new(), self.overlong.take().unwrap_or_default());
        while text.len() <= MAX_GAME_BYTES {
            if self.held.is_empty() {
                self.read_line()?;
            }
            let taken = progress.advance(&self.held);
            text.extend(self.held.drain(..taken));
            if taken == 0 || !self.held.is_empty() {
                return Ok((text, true));
            }
        }
        self.overlong = Some(progress);
        Ok((text, false))
    }

    /// Reads up to a line feed or a lone carriage return; but no more than one game may hold.
    fn read_line(&mut self) -> io::Result<()> {
        while self.held.len() <= MAX_GAME_BYTES && !self.held.ends_with(b"\n") {
            let available = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            if available.is_empty() || self.held.ends_with(b"\r") && available[0] != b'\n' {
                break;
            }
            let length =
                available.iter().position(|byte| b"\r\n".contains(byte)).map_or(available.len(), |end| end + 1);
            self.held.extend_from_slice(&available[..length]);
            self.input.consume(length);
        }
        if self.line == 1 && (self.held.starts_with(b"\xff\xfe") || self.held.starts_with(b"\xfe\xff")) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "it is in UTF-16; save it as UTF-8"));
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = io::Result<Result<Record, Damaged>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let (first_line, is_continuation) = (self.line, self.overlong.is_some());
        let (text, is_whole) = match self.next_text().inspect_err(|_| self.has_failed = true) {
            Ok(found) => found,
            Err(error) => return Some(Err(error)),
        };
        self.line += count_lines(&text);
        self.bytes_read += text.len() as u64;
        let parsed = if is_whole && !is_continuation {
            // Line by line, since files that were joined together can mix encodings even within a game.
            let decoded: String = text.split_inclusive(|byte| b"\r\n".contains(byte)).map(decode).collect();
            let decoded = decoded.replace("\r\n", "\n").replace('\r', "\n");
            if decoded.chars().all(tokens::is_blank) {
                return None;
            }
            parse::record(&decoded)
        } else if text.is_empty() {
            return self.next();
        } else {
            Err((0, format!("the game is longer than {} MiB", MAX_GAME_BYTES >> 20)))
        };
        Some(Ok(parsed.map_err(|(lines, cause)| Damaged { line: first_line + lines, cause, text, is_continuation })))
    }
}

fn count_lines(text: &[u8]) -> u64 {
    let ends_line =
        |&index: &usize| text[index] == b'\n' || text[index] == b'\r' && text.get(index + 1) != Some(&b'\n');
    (0..text.len()).filter(ends_line).count() as u64
}

impl Progress {
    /// Follows a line, and returns how many of its bytes belong to this game.
    fn advance(&mut self, line: &[u8]) -> usize {
        let trimmed = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
        let is_event = trimmed.starts_with(b"[Event \"");
        // A comment that was never closed must not swallow the rest of the file.
        if is_event && (self.has_event || self.in_comment) {
            return 0;
        } else if !self.in_comment && trimmed.starts_with(b"%") {
            return line.len();
        }
        let mut index = if line.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        while let Some(&byte) = line.get(index) {
            let rest = &line[index..];
            let mut length = 1;
            match byte {
                _ if self.in_comment => self.in_comment = byte != b'}',
                _ if byte.is_ascii_whitespace() || byte == tokens::END_OF_FILE as u8 => {}
                b';' => break,
                b'[' if tokens::tag_length(rest).is_some() || rest.trim_ascii() == trimmed => {
                    if self.has_moves {
                        return if rest.trim_ascii() == trimmed { 0 } else { index };
                    }
                    self.has_event |= is_event;
                    length = tokens::tag_length(rest).unwrap_or(rest.len());
                }
                b'{' => self.in_comment = true,
                _ if self.has_result => return index,
                b'(' => self.nesting += 1,
                b')' => self.nesting = self.nesting.saturating_sub(1),
                _ => {
                    length = tokens::word_length(rest);
                    self.has_result =
                        self.nesting == 0 && str::from_utf8(&rest[..length]).ok().and_then(tokens::result).is_some();
                    self.has_moves = true;
                }
            }
            index += length;
        }
        line.len()
    }
}
