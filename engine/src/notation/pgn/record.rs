//! A game as it is recorded: its tags, and its moves with all that is said about them.

use super::results::Outcome;
use super::tags::named_variant;
use crate::chess::{Color, Game, Move, Position, Variant};
use crate::notation::fen;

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

impl Item {
    /// A line in groups: each move with all that follows it, up to the next. What comes before the
    /// first move is a group of its own.
    pub fn groups(line: &[Self]) -> impl Iterator<Item = &[Self]> {
        line.chunk_by(|_, next| !matches!(next, Self::Move(_)))
    }

    /// The moves of a line, without those of its variations.
    pub fn moves(line: &[Self]) -> impl Iterator<Item = Option<Move>> {
        line.iter().filter_map(|item| if let Self::Move(mv) = item { Some(*mv) } else { None })
    }

    /// Its text, if it is a comment.
    pub fn comment(&self) -> Option<&str> {
        if let Self::Comment(text) = self { Some(text) } else { None }
    }

    /// Its items, if it is a variation.
    pub fn variation(&self) -> Option<&[Self]> {
        if let Self::Variation(line) = self { Some(line) } else { None }
    }
}

/// A game as it is recorded. Displaying it writes PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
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
            record.set_tag("FEN", &fen::write(&record.start));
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

    /// The value of a tag that says something: PGN fills an unknown one with question marks.
    pub fn known_tag(&self, name: &str) -> Option<&str> {
        self.tag(name).filter(|value| !value.trim_matches(['?', '.', '-', ' ']).is_empty())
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

    /// Chess960 if the `Variant` tag says so by any of its names, or the castling rights need it.
    pub fn variant(&self) -> Variant {
        if self.is_declared_chess960() { Variant::Chess960 } else { self.start.variant_needed() }
    }

    fn is_declared_chess960(&self) -> bool {
        self.tag("Variant").and_then(named_variant) == Some(Variant::Chess960)
    }

    /// The position of the `FEN` tag. Chess960 games do not always say that they are, but they show
    /// it by starting with every man on the board.
    pub(super) fn set_up_position(&self) -> Option<Position> {
        let read = |variant| Some(fen::read(self.tag("FEN")?, variant).ok()?.position);
        read(Variant::Chess960)
            .filter(|start| self.is_declared_chess960() || start.occupied().len() == 32)
            .or_else(|| read(Variant::Standard))
    }
}
