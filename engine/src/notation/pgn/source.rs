//! The input as text: a window on the stream that remembers which bytes each part came from.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::MAX_GAME_BYTES;
use crate::notation::encoding::Detector;

/// The least that is read at a time, and so the evidence for the first guess at an encoding.
const BLOCK_BYTES: usize = 64 << 10;

/// A stretch of the window that is in one encoding.
struct Span {
    text_length: usize,
    byte_length: usize,
    encoding: &'static Encoding,
}

pub struct Source<R> {
    /// UTF-16 comes out of this as UTF-8, and all else as it is.
    input: DecodeReaderBytes<R, Vec<u8>>,
    /// The start of a line whose end has not been read.
    unfinished_line: Vec<u8>,
    is_exhausted: bool,
    /// The window is `text[taken..]`. `bytes` holds it undecoded, and `spans` maps one to the
    /// other.
    text: String,
    taken: usize,
    bytes: VecDeque<u8>,
    spans: VecDeque<Span>,
    named: Option<&'static Encoding>,
    guessed: Option<&'static Encoding>,
    detector: Detector,
}

impl<R: Read> Source<R> {
    /// Lines that are not UTF-8 are taken to be in the `named` encoding, or else in a guessed one.
    pub fn new(input: R, named: Option<&'static Encoding>) -> Self {
        let input = DecodeReaderBytesBuilder::new()
            .encoding(named.filter(|encoding| !encoding.is_ascii_compatible()))
            .utf8_passthru(true)
            .build(input);
        Self {
            input,
            unfinished_line: Vec::new(),
            is_exhausted: false,
            text: String::new(),
            taken: 0,
            bytes: VecDeque::new(),
            spans: VecDeque::new(),
            named,
            guessed: None,
            detector: Detector::new(),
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

    pub fn guessed_encoding(&self) -> Option<&'static Encoding> {
        self.guessed
    }

    /// Reads about as much again as the window holds, so that scanning it anew stays linear.
    pub fn widen(&mut self) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.taken));
        let block = self.read_lines(self.text.len().max(BLOCK_BYTES))?;
        match str::from_utf8(&block) {
            Ok(text) => self.push(text, block.len(), UTF_8),
            Err(_) => self.push_mixed(&block),
        }
        self.bytes.extend(&block);
        Ok(())
    }

    /// Removes `length` bytes of text from the window, and returns the input that they came from.
    pub fn take(&mut self, length: usize) -> Vec<u8> {
        self.taken += length;
        let mut left = length;
        let mut byte_length = 0;
        while let Some(span) = self.spans.pop_front_if(|span| span.text_length <= left) {
            left -= span.text_length;
            byte_length += span.byte_length;
        }
        if let Some(span) = self.spans.front_mut() {
            let bytes = self.bytes.range(byte_length..byte_length + span.byte_length);
            let part = encoded_length(span.encoding, bytes, left);
            span.text_length -= left;
            span.byte_length -= part;
            byte_length += part;
        }
        self.bytes.drain(..byte_length).collect()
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
        let lines = || block.split_inclusive(is_line_end);
        let legacy = self.named.unwrap_or_else(|| {
            let legacy_lines = lines().filter(|line| str::from_utf8(line).is_err());
            let evidence: Vec<_> = legacy_lines.flat_map(without_chess_signs).collect();
            *self.guessed.insert(self.detector.guess(&evidence))
        });
        for line in lines() {
            match str::from_utf8(line) {
                Ok(text) => self.push(text, line.len(), UTF_8),
                Err(_) => {
                    self.push(&legacy.decode_without_bom_handling(line).0, line.len(), legacy);
                }
            }
        }
    }

    fn push(&mut self, text: &str, byte_length: usize, encoding: &'static Encoding) {
        self.text.push_str(text);
        self.spans.push_back(Span { text_length: text.len(), byte_length, encoding });
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Western `±` and `½` that stand apart from letters are chess notation, and no evidence of a
/// language. The detector would take them for `ą` and the like.
fn without_chess_signs(line: &[u8]) -> impl Iterator<Item = u8> {
    let is_letter = |byte: &u8| byte.is_ascii_lowercase() || !byte.is_ascii();
    line.iter().enumerate().map(move |(index, &byte)| {
        let is_in_word = line[..index].last().is_some_and(is_letter)
            || line.get(index + 1).is_some_and(is_letter);
        if matches!(byte, 0xb1 | 0xbd) && !is_in_word { b' ' } else { byte }
    })
}

/// How many of `bytes` decode to the first `text_length` bytes of text.
fn encoded_length<'a>(
    encoding: &'static Encoding,
    bytes: impl ExactSizeIterator<Item = &'a u8>,
    text_length: usize,
) -> usize {
    if encoding == UTF_8 {
        return text_length.min(bytes.len());
    }
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut decoded = 0;
    let is_needed = |byte: &&u8| {
        let is_short = decoded < text_length;
        decoded += decoder.decode_to_utf8(&[**byte], &mut [0; 16], false).2;
        is_short
    };
    bytes.take_while(is_needed).count()
}
