//! Reads a stream one entry at a time, and accounts for every byte of it.

use std::io::{self, BufRead};

use super::boundary::{self, Kind, Section};
use super::entry::{Damaged, Entry, Warning};
use super::movetext::Fault;
use super::parse::{self, Parsed};
use super::record::{Item, Record};
use super::source::{MAX_GAME_BYTES, Source};
use super::spacing::{count_line_ends, is_blank};
use super::tags::Tag;
use super::verbatim;
use crate::notation::Encoding;

/// A boundary is trusted once this much text beyond it is in view.
const LOOKAHEAD_BYTES: usize = 16 << 10;
const ZERO_BYTES: &str =
    "there are zero bytes, as in a binary file or in UTF-16 with no byte-order mark";

/// Reads games from a stream, holding only one at a time. An `io::Error` ends it; a [`Damaged`]
/// game does not.
///
/// As an iterator it passes over text between games. [`Reader::next_entry`] gives that too.
///
/// ```
/// use portcullis_engine::notation::pgn::Reader;
///
/// let file = "1. e4 e5 2. Nf3 1-0\n\n1. d4 d4 0-1\n";
/// let mut told = Vec::new();
/// for game in Reader::new(file.as_bytes()) {
///     told.push(match game? {
///         Ok(record) => format!("{} after {} plies", record.result, record.game().history().len()),
///         Err(damaged) => format!("a fault on line {}", damaged.line),
///     });
/// }
/// assert_eq!(told, ["1-0 after 3 plies", "a fault on line 3"]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<R> {
    source: Source<R>,
    /// The line on which the next entry begins.
    line: u64,
    /// Whether the last entry was a part of an overlong game that goes on.
    is_in_overlong: bool,
    bytes_read: u64,
    warnings: Vec<Warning>,
    /// Whether a game or a tag has shown the input to be PGN.
    is_pgn: bool,
    has_failed: bool,
}

impl<R: BufRead> Reader<R> {
    /// A reader of UTF-8, UTF-16 with a byte-order mark, or a legacy encoding that it guesses, with
    /// any kind of line end.
    pub fn new(input: R) -> Self {
        Self::with_encoding(input, None)
    }

    /// A reader that is told the encoding of whatever is not UTF-8, or guesses it if not.
    pub fn with_encoding(input: R, encoding: Option<&'static Encoding>) -> Self {
        Self {
            source: Source::new(input, encoding),
            line: 1,
            is_in_overlong: false,
            bytes_read: 0,
            warnings: Vec::new(),
            is_pgn: false,
            has_failed: false,
        }
    }

    /// How much of the input the entries so far have taken up. It is counted in UTF-8.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// The line on which the next entry begins, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What was amiss in the last entry, apart from any fault that made it [`Damaged`].
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// A clause that says which encoding has been guessed, or that the named one did not fit.
    pub fn encoding_warning(&self) -> Option<String> {
        self.source.warning()
    }

    /// The text of the last entry.
    pub fn last_text(&self) -> &str {
        self.source.last()
    }

    /// Whether writing `entry`, which was the last, surely keeps all that the input said there.
    pub fn is_verbatim(&self, entry: &Entry) -> bool {
        let is_kept =
            |record| self.warnings.is_empty() && verbatim::keeps(record, self.source.last());
        self.source.is_utf_8()
            && if let Entry::Game(record) = entry { is_kept(record) } else { true }
    }

    /// The next part of the input, or `None` at its end. Every byte is in exactly one entry. Input
    /// that has zero bytes before any sign of a game is refused there.
    pub fn next_entry(&mut self) -> io::Result<Option<Entry>> {
        if self.has_failed {
            return Ok(None);
        }
        self.read_entry().inspect_err(|_| self.has_failed = true)
    }

    fn read_entry(&mut self) -> io::Result<Option<Entry>> {
        self.warnings.clear();
        let Section { kind, length, .. } = self.next_section()?;
        if length == 0 {
            return Ok(None);
        }
        let text = self.source.take(length);
        let first_line = self.line;
        let locate = |Fault { offset, cause }| Warning {
            line: first_line + count_line_ends(&text[..offset]) as u64,
            cause,
        };
        self.line += count_line_ends(text) as u64;
        self.bytes_read += length as u64;
        let is_continuation =
            std::mem::replace(&mut self.is_in_overlong, kind == Kind::OverlongPart);
        let damaged = |fault, readable| {
            let Warning { line, cause } = locate(fault);
            Entry::Damaged(Damaged {
                line,
                cause,
                text: text.to_owned(),
                readable,
                is_continuation,
            })
        };
        let entry = match understand(kind, text) {
            Ok(None) => Entry::Text(text.to_owned()),
            Ok(Some(Parsed { record, warnings, loss })) => {
                self.warnings.extend(warnings.into_iter().map(locate));
                match loss {
                    Some(fault) => damaged(fault, Some(Box::new(record))),
                    None => Entry::Game(record),
                }
            }
            Err(fault) => damaged(fault, None),
        };
        self.is_pgn = self.is_pgn
            || matches!(entry, Entry::Game(_))
            || Tag::heads_game(text.trim_start_matches(is_blank));
        if let Some(offset) = text.find('\0').filter(|_| !self.is_pgn) {
            let refusal = locate(Fault { offset, cause: ZERO_BYTES.into() });
            return Err(io::Error::new(io::ErrorKind::InvalidData, refusal));
        }
        Ok(Some(entry))
    }

    /// Widens the window until it holds a whole section, or more than a game may.
    fn next_section(&mut self) -> io::Result<Section> {
        loop {
            let window = self.source.window();
            // Text with a zero byte is about to be refused, so its end need not be found.
            if !self.is_pgn
                && let Some(zero) = window.find('\0')
                && let section = boundary::first_section(&window[..=zero])
                && section.kind == Kind::Text
                && section.length > zero
            {
                return Ok(section);
            }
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

/// A game, or `None` for text.
fn understand(kind: Kind, text: &str) -> Result<Option<Parsed>, Fault> {
    match kind {
        Kind::Game if text.len() <= MAX_GAME_BYTES => {
            let parsed = parse::game(text)?;
            let has_moves = parsed.record.items.iter().any(|item| matches!(item, Item::Move(_)));
            Ok((has_moves || !parsed.record.tags.is_empty()).then_some(parsed))
        }
        Kind::Text => match text.find('\0') {
            None => Ok(None),
            Some(offset) => Err(Fault { offset, cause: ZERO_BYTES.into() }),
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
