//! Extended Position Description: a position on one line, with operations such as `bm Nf3;`. A bare
//! FEN is such a line too.
//!
//! ```
//! use portcullis_engine::chess::Variant;
//! use portcullis_engine::notation::epd::Record;
//!
//! let record = Record::read("6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"back rank\";", Variant::Standard)?;
//! assert_eq!(record.text("id").as_deref(), Some("back rank"));
//! assert_eq!(record.moves("bm")?.len(), 1);
//! # Ok::<(), portcullis_engine::notation::epd::Error>(())
//! ```

mod problem;
mod reader;

use std::fmt;

pub use problem::Problem;
pub use reader::Reader;

use super::{coordinate, fen, san};
use crate::chess::{Move, Position, Variant};

/// Word processors curl the straight ones.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// So many characters of a word are quoted in an error.
const QUOTED_LENGTH: usize = 20;

/// Why a line is not EPD.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The position cannot be read.
    #[error(transparent)]
    Position(#[from] fen::Error),
    /// A word stands where an operation should begin.
    #[error("'{0}' follows the position, and is not an EPD operation")]
    Opcode(String),
    /// A string has no end.
    #[error("a quotation mark is not closed")]
    Quote,
    /// The operand of an opcode is not a move of the position.
    #[error("in {0}, {1}")]
    Move(&'static str, san::Error),
    /// The operand of an opcode is not a number that it can have.
    #[error("{0} needs a whole number in its range")]
    Number(&'static str),
    /// It is longer than any record.
    #[error("the line is too long to be a position")]
    Length,
}

/// One line of EPD. Displaying it writes that line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The position, with the counters of a FEN or of `hmvc` and `fmvn`.
    pub position: Position,
    /// A sentence for each right that was claimed but dropped.
    pub repairs: Vec<String>,
    /// Each other opcode, and its operands as they are written.
    operations: Vec<(String, String)>,
}

impl Record {
    /// A record with no operations.
    pub fn new(position: Position) -> Self {
        Self { position, repairs: Vec::new(), operations: Vec::new() }
    }

    /// Reads a line. The last semicolon may be missing, and a remark may follow after `#` or `//`.
    pub fn read(line: &str, variant: Variant) -> Result<Self, Error> {
        let (fields, rest) = split_position(line);
        let fen::Reading { position, repairs } = fen::read(fields, variant)?;
        let mut record = Self { position, repairs, operations: read_operations(rest, &position)? };
        let (clock, number) = (record.number("hmvc")?, record.number("fmvn")?);
        if clock.or(number).is_some() {
            let mut setup = position.setup();
            setup.halfmove_clock = clock.unwrap_or(setup.halfmove_clock);
            setup.move_number = number.unwrap_or(setup.move_number);
            record.position = setup.position().map_err(fen::Error::from)?;
            record.remove("hmvc");
            record.remove("fmvn");
        }
        Ok(record)
    }

    /// Each word of an opcode's operands.
    fn words(&self, opcode: &str) -> impl Iterator<Item = &str> {
        let own =
            self.operations.iter().filter(move |(known, _)| known.eq_ignore_ascii_case(opcode));
        let is_gap =
            |symbol: char| symbol.is_whitespace() || symbol == ',' || QUOTES.contains(&symbol);
        own.flat_map(move |(_, operands)| operands.split(is_gap)).filter(|word| !word.is_empty())
    }

    /// An opcode's string, without its quotation marks.
    pub fn text(&self, opcode: &str) -> Option<String> {
        let (_, operands) =
            self.operations.iter().find(|(known, _)| known.eq_ignore_ascii_case(opcode))?;
        let inside = operands.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
        Some(inside.unwrap_or(operands).replace("\\\"", "\"").replace("\\\\", "\\"))
    }

    /// An opcode's number.
    pub fn number<N: std::str::FromStr>(&self, opcode: &'static str) -> Result<Option<N>, Error> {
        self.text(opcode).map(|text| text.parse().map_err(|_| Error::Number(opcode))).transpose()
    }

    /// An opcode's moves, each of which is a move of the position, as those of `bm` are.
    pub fn moves(&self, opcode: &'static str) -> Result<Vec<Move>, Error> {
        let read =
            |word| san::read(&self.position, word).map_err(|cause| Error::Move(opcode, cause));
        self.words(opcode).map(read).collect()
    }

    /// An opcode's moves, which are played one after another, as those of `pv` are.
    pub fn line(&self, opcode: &'static str) -> Result<Vec<Move>, Error> {
        let mut position = self.position;
        let play = |word| {
            let mv = san::read(&position, word).map_err(|cause| Error::Move(opcode, cause))?;
            position = position.after(mv);
            Ok(mv)
        };
        self.words(opcode).map(play).collect()
    }

    /// Removes an opcode.
    pub fn remove(&mut self, opcode: &str) {
        self.operations.retain(|(known, _)| !known.eq_ignore_ascii_case(opcode));
    }

    /// Puts an operation last, in place of any with the same opcode.
    pub fn set(&mut self, opcode: &str, operands: impl fmt::Display) {
        self.remove(opcode);
        self.operations.push((opcode.to_owned(), operands.to_string()));
    }

    /// As [`Record::set`], for a string. Many readers know no escapes, so it gets single quotation
    /// marks for double ones.
    pub fn set_text(&mut self, opcode: &str, text: &str) {
        let plain = text.replace(QUOTES, "'").replace('\\', "/").replace(char::is_control, " ");
        self.set(opcode, format_args!("\"{plain}\""));
    }

    /// As [`Record::set`], for moves that are played one after another.
    pub fn set_line(&mut self, opcode: &str, moves: &[Move]) {
        let mut position = self.position;
        let play = |&mv| {
            let name = san::write(&position, mv);
            position = position.after(mv);
            name
        };
        let names: Vec<_> = moves.iter().map(play).collect();
        self.set(opcode, names.join(" "));
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = &self.position;
        let fen = match position.variant_needed() {
            Variant::Chess960 => fen::write_shredder(position),
            _ => fen::write(position),
        };
        f.write_str(fen.rsplitn(3, ' ').last().unwrap_or_default())?;
        if position.move_number() > 1 {
            write!(f, " fmvn {};", position.move_number())?;
        }
        if position.halfmove_clock() > 0 {
            write!(f, " hmvc {};", position.halfmove_clock())?;
        }
        for (opcode, operands) in &self.operations {
            let gap = if operands.is_empty() { "" } else { " " };
            write!(f, " {opcode}{gap}{operands};")?;
        }
        Ok(())
    }
}

/// Whether a line begins with the eight ranks of a board.
pub fn begins_with_board(line: &str) -> bool {
    first_word(line).0.matches('/').count() == 7
}

/// The next word, which ends at a blank or a semicolon, and what follows it.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|end: char| end.is_whitespace() || end == ';').unwrap_or(text.len()))
}

/// The four fields of the position with any counters, and the rest.
fn split_position(line: &str) -> (&str, &str) {
    let mut rest = line;
    for field in 0..6 {
        let (word, after) = first_word(rest);
        if field >= 4 && !word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') {
            break;
        }
        rest = after;
    }
    line.split_at(line.len() - rest.len())
}

fn read_operations(mut text: &str, position: &Position) -> Result<Vec<(String, String)>, Error> {
    let mut operations = Vec::new();
    loop {
        text = text.trim_start_matches(|gap: char| gap.is_whitespace() || gap == ';');
        if text.is_empty() || text.starts_with('#') || text.starts_with("//") {
            return Ok(operations);
        }
        let (opcode, rest) = first_word(text);
        let is_name = opcode.starts_with(|first: char| first.is_ascii_alphabetic())
            && opcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        // To pass over moves to be played would be to answer for another position.
        if !is_name || opcode == "moves" || coordinate::read(position, opcode).is_some() {
            return Err(Error::Opcode(opcode.chars().take(QUOTED_LENGTH).collect()));
        }
        let (operands, rest) = rest.split_at(length_of_operands(rest)?);
        operations.push((opcode.to_owned(), operands.trim().to_owned()));
        text = rest;
    }
}

/// Operands end at a semicolon, or where that was forgotten, at a letter after a string.
fn length_of_operands(text: &str) -> Result<usize, Error> {
    let mut symbols = text.char_indices();
    let mut follows_string = false;
    while let Some((index, symbol)) = symbols.next() {
        if symbol == ';' || follows_string && symbol.is_ascii_alphabetic() {
            return Ok(index);
        }
        if QUOTES.contains(&symbol) {
            // Within straight quotation marks, curled ones are text.
            let closers = if symbol == '"' { &QUOTES[..1] } else { &QUOTES };
            let mut is_escaped = false;
            let closes = |&(_, next): &(usize, char)| {
                let closes = !is_escaped && closers.contains(&next);
                is_escaped = !is_escaped && next == '\\';
                closes
            };
            symbols.find(closes).ok_or(Error::Quote)?;
            follows_string = true;
        }
    }
    Ok(text.len())
}
