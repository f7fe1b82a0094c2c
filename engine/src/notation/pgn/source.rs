//! The input as text: a window on the stream.

use std::io::{self, BufRead, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::notation::encoding::Detector;

/// The most bytes in one game. The longest real ones have a few hundred thousand.
pub const MAX_GAME_BYTES: usize = 4 << 20;
/// The least that is read at a time, and so the evidence for the first guess at an encoding.
const BLOCK_BYTES: usize = 64 << 10;

pub struct Source<R> {
    /// UTF-16 comes out of this as UTF-8, and all else as it is.
    input: DecodeReaderBytes<R, Vec<u8>>,
    /// The start of a line whose end has not been read.
    unfinished_line: Vec<u8>,
    is_exhausted: bool,
    /// The window is `text[taken..]`, and the part that was taken last is `text[last..taken]`.
    text: String,
    last: usize,
    taken: usize,
    named: Option<&'static Encoding>,
    detector: Detector,
    guesses: Vec<&'static str>,
    /// Whether all the input so far was valid UTF-8.
    is_utf_8: bool,
    /// Whether there were bytes that mean nothing in their encoding.
    is_malformed: bool,
}

impl<R: BufRead> Source<R> {
    /// Lines that are not UTF-8 are taken to be in the `named` encoding, or else in a guessed one.
    /// A byte-order mark outranks both.
    pub fn new(mut input: R, named: Option<&'static Encoding>) -> Self {
        // An error here will come again when the input is read.
        let start = input.fill_buf().unwrap_or_default();
        // PGN in UTF-16 or ISO-2022-JP passes for UTF-8, but for its zeros or escapes.
        let has_controls = start.iter().any(|byte| matches!(byte, 0 | 0x1b));
        let whole = Encoding::for_bom(start)
            .map(|(marked, _)| marked)
            .or(named.filter(|named| !named.is_ascii_compatible() && has_controls))
            .filter(|&encoding| encoding != UTF_8);
        Self {
            input: DecodeReaderBytesBuilder::new().encoding(whole).utf8_passthru(true).build(input),
            unfinished_line: Vec::new(),
            is_exhausted: false,
            text: String::new(),
            last: 0,
            taken: 0,
            named: named.filter(|named| named.is_ascii_compatible()),
            detector: Detector::new(),
            guesses: Vec::new(),
            is_utf_8: whole.is_none(),
            is_malformed: false,
        }
    }

    /// The text that has been read and not yet taken.
    pub fn window(&self) -> &str {
        &self.text[self.taken..]
    }

    /// Whether the window reaches the end of the input.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    pub fn is_utf_8(&self) -> bool {
        self.is_utf_8
    }

    /// Why the text may not be what its author wrote.
    pub fn warning(&self) -> Option<String> {
        let guessed = || format!("was guessed to be {}", self.guesses.join(", and then "));
        let doubt = match self.named {
            Some(named) => self.is_malformed.then(|| format!("is not all {}", named.name())),
            None => (!self.guesses.is_empty()).then(guessed),
        };
        doubt.map(|doubt| format!("what is not UTF-8 {doubt}"))
    }

    /// Reads about as much again as the window holds, so that scanning it anew stays linear.
    pub fn widen(&mut self) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.taken));
        self.last = 0;
        let block = self.read_lines(self.text.len().max(BLOCK_BYTES))?;
        match str::from_utf8(&block) {
            Ok(text) => self.text.push_str(text),
            Err(_) => self.push_mixed(&block),
        }
        Ok(())
    }

    /// Removes `length` bytes of text from the window.
    pub fn take(&mut self, length: usize) -> &str {
        self.last = self.taken;
        self.taken += length;
        self.last()
    }

    /// What was taken last, until the window is widened.
    pub fn last(&self) -> &str {
        &self.text[self.last..self.taken]
    }

    /// Whole lines, unless one is longer than any game.
    fn read_lines(&mut self, wanted: usize) -> io::Result<Vec<u8>> {
        let mut block = std::mem::take(&mut self.unfinished_line);
        loop {
            let old_length = block.len();
            if self.input.by_ref().take(wanted as u64).read_to_end(&mut block)? < wanted {
                self.is_exhausted = true;
                return Ok(block);
            }
            let last = match block[old_length..].iter().rposition(is_line_end) {
                Some(index) => old_length + index,
                None if block.len() <= MAX_GAME_BYTES => continue,
                None => block.iter().rposition(|&byte| byte == b' ').unwrap_or(block.len() - 1),
            };
            self.unfinished_line = block.split_off(last + 1);
            return Ok(block);
        }
    }

    /// Decodes line by line, since files that were pasted together mix UTF-8 with older encodings.
    fn push_mixed(&mut self, block: &[u8]) {
        self.is_utf_8 = false;
        let lines = || block.split_inclusive(is_line_end);
        let legacy = self.named.unwrap_or_else(|| {
            let guess = self.detector.guess(lines().filter(|line| str::from_utf8(line).is_err()));
            if !self.guesses.contains(&guess.name()) {
                self.guesses.push(guess.name());
            }
            guess
        });
        for line in lines() {
            let encoding = if str::from_utf8(line).is_ok() { UTF_8 } else { legacy };
            let (text, is_malformed) = encoding.decode_without_bom_handling(line);
            self.text.push_str(&text);
            self.is_malformed |= is_malformed;
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}
