//! What the reader finds in a file.

use super::record::Record;

/// One part of a PGN file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A game, with all the moves that were played.
    Game(Record),
    /// Text between games, such as a title, with its line ends and the blank lines after it.
    Text(String),
    /// A game that could not be read to its end.
    Damaged(Damaged),
}

/// A game that could not be read to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct Damaged {
    /// The line of the fault, from 1.
    pub line: u64,
    /// What is wrong.
    pub cause: String,
    /// The game's text. A game that is too long comes in several parts.
    pub text: String,
    /// The game as far as it goes, with the rest as comments, if it has any move before the fault.
    pub readable: Option<Box<Record>>,
    /// Whether this is a further part of a game that has already been reported.
    pub is_continuation: bool,
}

/// Something amiss in a game, which did not keep it from being read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct Warning {
    /// Its line, from 1.
    pub line: u64,
    /// What it is.
    pub cause: String,
}
