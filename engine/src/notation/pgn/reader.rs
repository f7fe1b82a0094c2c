//! Reads a stream one game at a time.

use std::io::{self, BufRead};

use super::boundary::Progress;
use super::{Damaged, MAX_GAME_BYTES, Record, parse, tokens};
use crate::notation::decode;

/// Reads games from a stream, holding only one at a time. An `io::Error` ends it; a [`Damaged`]
/// game does not.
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
            let length = available
                .iter()
                .position(|byte| b"\r\n".contains(byte))
                .map_or(available.len(), |end| end + 1);
            self.held.extend_from_slice(&available[..length]);
            self.input.consume(length);
        }
        if self.line == 1
            && (self.held.starts_with(b"\xff\xfe") || self.held.starts_with(b"\xfe\xff"))
        {
            return Err(io::Error::new(
                io::ErrorKind::InvalidData,
                "it is in UTF-16; save it as UTF-8",
            ));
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
            // Line by line, since files that were joined together can mix encodings even within a
            // game.
            let decoded: String =
                text.split_inclusive(|byte| b"\r\n".contains(byte)).map(decode).collect();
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
        Some(Ok(parsed.map_err(|(lines, cause)| Damaged {
            line: first_line + lines,
            cause,
            text,
            is_continuation,
        })))
    }
}

fn count_lines(text: &[u8]) -> u64 {
    let ends_line = |&index: &usize| {
        text[index] == b'\n' || text[index] == b'\r' && text.get(index + 1) != Some(&b'\n')
    };
    (0..text.len()).filter(ends_line).count() as u64
}
