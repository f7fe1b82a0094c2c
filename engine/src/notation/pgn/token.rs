//! The tokens of PGN.

use super::results::Outcome;
use super::tags::Tag;
use crate::chess::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(Tag<'a>),
    /// A line that begins as a tag and does not end as one, and its name.
    BrokenTag(&'a str),
    /// A forum's `[pgn]` or `[/pgn]`.
    Wrapper {
        is_closing: bool,
    },
    Comment(&'a str),
    /// What follows `;` or `%` on a line.
    LineComment(&'a str),
    /// A `{`, and all up to the next game.
    UnclosedComment,
    Number(MoveNumber),
    /// Such as `$14`; `None` if it is out of range.
    Glyph(Option<u8>),
    /// A symbol that stands for a glyph, such as `!?` or `±`.
    Sign(u8),
    Open,
    Close,
    Result(Outcome),
    NullMove,
    /// Presumably a move.
    Word,
    /// No move, but worth keeping as a comment: `0.25`, `2020`, `!!!`.
    Aside,
    /// It says nothing that the board does not: `+`, `e.p.`.
    Filler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber {
    pub value: u32,
    /// White after one dot, Black after several, and unknown after none.
    pub side: Option<Color>,
}

/// The white space before a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    NewLine,
    BlankLine,
}

/// A token with its place in the text.
#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub token: Token<'a>,
    pub text: &'a str,
    pub start: usize,
    pub gap: Gap,
}
