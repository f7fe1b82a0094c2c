//! Portable Game Notation.
//!
//! The [`Reader`] streams a file one game at a time: `source` decodes it, `tokens` cuts the text
//! into tokens, `boundary` finds where each game begins and ends, and `parse` plays it on a board.
//! So a damaged game costs only itself. Every byte of the input is part of one [`Entry`]: a game,
//! text between games, or an error with its line.
//!
//! ```
//! use portcullis_engine::notation::pgn::Reader;
//!
//! let text = "[White \"Morphy\"]\n\n1.e4 {Best by test} e5 (1...c5!) 2. ng1-f3 *";
//! let record = Reader::new(text.as_bytes()).next().unwrap()?.unwrap();
//! assert_eq!(record.tag("White"), Some("Morphy"));
//! assert!(record.to_string().ends_with("1. e4 {Best by test} 1... e5 (1... c5 $1) 2. Nf3 *\n\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod boundary;
mod dialect;
mod languages;
mod movetext;
mod parse;
mod prose;
mod reader;
mod results;
mod signs;
mod source;
mod spacing;
mod tags;
mod tokens;
mod write;

pub use reader::Reader;

use crate::chess::{Color, Game, Move, Position, Variant};

/// The most bytes in one game. The longest real ones have a few hundred thousand.
pub(crate) const MAX_GAME_BYTES: usize = 4 << 20;
/// The most variations within one another.
pub(crate) const MAX_NESTING: usize = 200;

/// One thing in a game's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// A move; `None` is a null move.
    Move(Option<Move>),
    /// A numeric annotation glyph for the move before: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and
    /// 6 `?!`.
    Glyph(u8),
    /// A remark. A blank line separates its paragraphs.
    Comment(String),
    /// A line that could have been played in place of the move before.
    Variation(Vec<Item>),
}

/// How a recorded game came out. Displaying it gives `1-0`, `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Win(Color),
    /// Neither did.
    Draw,
    /// It is unfinished, or the record does not say.
    Unknown,
}

/// A game as it is recorded. Displaying it writes PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Names and values, in order.
    pub tags: Vec<(String, String)>,
    /// The position before the first move.
    pub start: Position,
    /// The main line, with all that is said about it, in order. Its moves must be legal.
    pub items: Vec<Item>,
    /// How it came out.
    pub result: Outcome,
}

impl Record {
    /// The record of a game, unfinished, with the seven required tags and those that its start
    /// needs.
    pub fn of(game: &Game, variant: Variant) -> Self {
        let unknown = [
            ("Event", "?"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", "?"),
            ("White", "?"),
            ("Black", "?"),
            ("Result", "*"),
        ];
        let tags = unknown.map(|(name, value)| (name.to_owned(), value.to_owned())).to_vec();
        let items = game.history().iter().map(|&(_, mv)| Item::Move(mv)).collect();
        let mut record = Self { tags, start: *game.start(), items, result: Outcome::Unknown };
        if variant == Variant::Chess960 {
            record.set_tag("Variant", "Chess960");
        }
        if variant == Variant::Chess960 || record.start != Position::start() {
            record.set_tag("SetUp", "1");
            record.set_tag("FEN", &super::fen::write(&record.start));
        }
        record
    }

    /// The value of a tag. Letter case does not matter in its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }

    /// Changes a tag in its place, or adds it at the end.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_owned(),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    /// Marks it as finished: won, or with no winner, drawn.
    pub fn finish(&mut self, winner: Option<Color>) {
        self.result = winner.map_or(Outcome::Draw, Outcome::Win);
        self.set_tag("Result", &self.result.to_string());
    }

    /// The main line as a game.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        for item in &self.items {
            match *item {
                Item::Move(Some(mv)) => game.play(mv),
                Item::Move(None) if !game.pass() => break,
                _ => {}
            }
        }
        game
    }
}

/// One part of a PGN file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// A game.
    Game(Record),
    /// Text between games, such as a title, with its line ends and the blank lines after it.
    Text(String),
    /// A game that could not be read.
    Damaged(Damaged),
}

/// A game that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct Damaged {
    /// The line of the fault, from 1.
    pub line: u64,
    /// What is wrong.
    pub cause: String,
    /// The game's text, exactly as it was, but that UTF-16 has become UTF-8. A game that is too
    /// long comes in several parts.
    pub text: Vec<u8>,
    /// Whether this is a further part of a game that has already been reported.
    pub is_continuation: bool,
}
