//! Reads a stream of EPD one line at a time.

use std::io::{self, BufReader, Bytes, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Error, Record};
use crate::chess::Variant;
use crate::notation::decode;

const MAX_LINE_BYTES: usize = 64 << 10;
/// What a line of remarks begins with, in one program or another.
const REMARKS: [&str; 4] = ["#", "%", ";", "//"];
/// Blanks, a byte-order mark where files were joined, and the end of a DOS file.
const PADDING: [char; 5] = [' ', '\t', '\u{a0}', '\u{feff}', '\u{1a}'];

/// Reads records in any encoding that [`decode`] knows, with any kind of line end, and passes over
/// blank lines and remarks. It never waits for more input than the next record.
pub struct Reader<R: Read> {
    bytes: Bytes<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    variant: Variant,
    line: u64,
    bytes_read: u64,
    follows_return: bool,
}

impl<R: Read> Reader<R> {
    /// The `variant` says what `K` and `Q` mean in a castling field.
    pub fn new(input: R, variant: Variant) -> Self {
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        let bytes = BufReader::new(input).bytes();
        Self { bytes, variant, line: 0, bytes_read: 0, follows_return: false }
    }

    /// The line of the last record, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// How much of the input has been taken up. It is counted in UTF-8.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// The next record, or why its line is not one. Input that is not text is an `io::Error`.
    pub fn next_record(&mut self) -> io::Result<Option<Result<Record, Error>>> {
        while let Some(bytes) = self.next_line()? {
            if bytes.len() > MAX_LINE_BYTES {
                return Ok(Some(Err(Error::Length)));
            }
            let text = decode(&bytes);
            let text = text.trim_matches(PADDING);
            if !text.is_empty() && !REMARKS.iter().any(|sign| text.starts_with(sign)) {
                return Ok(Some(Record::read(text, self.variant)));
            }
        }
        Ok(None)
    }

    /// Of a line that is too long, it holds only enough to show that.
    fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.line += 1;
        let mut line = Vec::new();
        while let Some(byte) = self.bytes.next().transpose()? {
            self.bytes_read += 1;
            let follows_return = std::mem::replace(&mut self.follows_return, byte == b'\r');
            match byte {
                b'\n' if follows_return => {}
                b'\n' | b'\r' => return Ok(Some(line)),
                0 => {
                    return Err(io::Error::other(
                        "there are zero bytes, as in a binary file or in UTF-16 with no byte-order mark",
                    ));
                }
                _ if line.len() > MAX_LINE_BYTES => {}
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }
}
