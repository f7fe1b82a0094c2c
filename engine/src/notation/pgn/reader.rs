//! Reads a stream one entry at a time, and accounts for every byte of it.

use std::io::{self, BufRead};

use super::boundary::{self, Kind, Section};
use super::parse::{self, Fault};
use super::source::Source;
use super::spacing::count_line_ends;
use super::{Damaged, Entry, Item, MAX_GAME_BYTES, Record};
use crate::notation::Encoding;

/// A boundary is trusted once this much text beyond it is in view.
const LOOKAHEAD_BYTES: usize = 16 << 10;

/// Reads games from a stream, holding only one at a time. An `io::Error` ends it; a [`Damaged`]
/// game does not.
///
/// As an iterator it passes over text between games. [`Reader::next_entry`] gives that too.
pub struct Reader<R> {
    source: Source<R>,
    /// The line on which the next entry begins.
    line: u64,
    /// Whether the last entry was a part of an overlong game that goes on.
    is_in_overlong: bool,
    bytes_read: u64,
    has_failed: bool,
}

impl<R: BufRead> Reader<R> {
    /// A reader of UTF-8, UTF-16 with a byte-order mark, or a legacy encoding that it guesses, with
    /// any kind of line end.
    pub fn new(input: R) -> Self {
        Self::with_encoding(input, None)
    }

    /// A reader that is told the encoding of whatever is not UTF-8, or guesses it if not.
    #[doc(hidden)]
    pub fn with_encoding(input: R, encoding: Option<&'static Encoding>) -> Self {
        Self {
            source: Source::new(input, encoding),
            line: 1,
            is_in_overlong: false,
            bytes_read: 0,
            has_failed: false,
        }
    }

    /// How much of the input the entries so far have taken up. UTF-16 counts as it would in UTF-8.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// The latest guess at the encoding, if one has been needed.
    #[doc(hidden)]
    pub fn guessed_encoding(&self) -> Option<&'static Encoding> {
        self.source.guessed_encoding()
    }

    /// The next part of the input, or `None` at its end. Every byte is in exactly one entry.
    pub fn next_entry(&mut self) -> io::Result<Option<Entry>> {
        if self.has_failed {
            return Ok(None);
        }
        let Section { kind, length, .. } =
            self.next_section().inspect_err(|_| self.has_failed = true)?;
        if length == 0 {
            return Ok(None);
        }
        let text = &self.source.window()[..length];
        let first_line = self.line;
        self.line += count_line_ends(text) as u64;
        let understood = understand(kind, text).map_err(|fault| {
            (first_line + count_line_ends(&text[..fault.offset]) as u64, fault.cause)
        });
        let is_continuation =
            std::mem::replace(&mut self.is_in_overlong, kind == Kind::OverlongPart);
        let text = self.source.take(length);
        self.bytes_read += text.len() as u64;
        Ok(Some(understood.unwrap_or_else(|(line, cause)| {
            Entry::Damaged(Damaged { line, cause, text, is_continuation })
        })))
    }

    /// Widens the window until it holds a whole section, or more than a game may.
    fn next_section(&mut self) -> io::Result<Section> {
        loop {
            let window = self.source.window();
            let section = if self.is_in_overlong {
                boundary::rest_of_overlong(window)
            } else {
                boundary::first_section(window)
            };
            if self.is_in_overlong && section.length == 0 && !window.is_empty() {
                self.is_in_overlong = false;
            } else if self.source.is_exhausted()
                || section.scanned + LOOKAHEAD_BYTES <= window.len()
            {
                return Ok(section);
            } else if window.len() <= MAX_GAME_BYTES + 2 * LOOKAHEAD_BYTES {
                self.source.widen()?;
            } else if section.kind == Kind::Text || section.length < window.len() {
                return Ok(section);
            } else {
                return Ok(Section { kind: Kind::OverlongPart, ..section });
            }
        }
    }
}

fn understand(kind: Kind, text: &str) -> Result<Entry, Fault> {
    match kind {
        Kind::Game if text.len() <= MAX_GAME_BYTES => {
            let record = parse::record(text)?;
            let has_moves = record.items.iter().any(|item| matches!(item, Item::Move(_)));
            Ok(if has_moves || !record.tags.is_empty() {
                Entry::Game(record)
            } else {
                Entry::Text(text.to_owned())
            })
        }
        Kind::Text => match text.find('\0') {
            None => Ok(Entry::Text(text.to_owned())),
            Some(offset) => Err(Fault {
                offset,
                cause:
                    "there are zero bytes, as in a binary file or in UTF-16 with no byte-order mark"
                        .into(),
            }),
        },
        _ => Err(Fault {
            offset: 0,
            cause: format!("the game is longer than {} MiB", MAX_GAME_BYTES >> 20),
        }),
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = io::Result<Result<Record, Damaged>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.next_entry().transpose()? {
                Ok(Entry::Text(_)) => {}
                Ok(Entry::Game(record)) => return Some(Ok(Ok(record))),
                Ok(Entry::Damaged(damaged)) => return Some(Ok(Err(damaged))),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}
