//! An explanation and its parts, and how they are sent to a page.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::fault::FaultKind;
use crate::mark::Mark;
use crate::view::{self, Step};
use crate::words::line_text;
use portcullis_engine::chess::{Move, Position, Square, Variant};
use portcullis_engine::notation::coordinate;

/// A verdict, a hint, a threat or the reason for a refusal. Displaying it gives the text, and then
/// a verdict's lines, one to a row.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Explanation {
    /// The mark of the move that it judges.
    pub mark: Option<Mark>,
    /// The kind of that move's fault.
    pub kind: Option<FaultKind>,
    /// Whole sentences, without the lines.
    pub text: String,
    /// The position that it is about. For a verdict, that is the one before the move.
    #[serde(rename = "fen", with = "as_fen")]
    #[ts(type = "string")]
    pub position: Position,
    /// What to draw there. A verdict's drawings suit the position after the move as well.
    pub drawings: Vec<Drawing>,
    /// Each begins in that position.
    pub lines: Vec<Line>,
}

/// An arrow, or with no `from` a ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TS)]
pub struct Drawing {
    /// What it means.
    pub kind: Tone,
    /// Where an arrow begins.
    #[ts(as = "Option<String>", optional)]
    pub from: Option<Square>,
    /// Where it points.
    #[ts(as = "String")]
    pub to: Square,
}

/// What a drawing means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Tone {
    /// What to play.
    Good,
    /// A danger.
    Bad,
    /// Anything else to look at.
    Note,
}

/// Moves that can be played through.
#[derive(Clone, Debug, TS)]
#[ts(as = "SentLine")]
pub struct Line {
    /// What it shows.
    pub kind: LineKind,
    /// Where it begins.
    pub start: Position,
    /// `None` is a null move.
    pub moves: Vec<Option<Move>>,
}

/// What a line shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LineKind {
    /// How an error is punished. It begins with the error.
    Refutation,
    /// What should have been played instead.
    Better,
    /// What should be played now.
    Best,
    /// What the opponent would do. It begins with a null move.
    Threat,
}

impl Explanation {
    /// One with nothing to draw.
    pub fn new(position: &Position, text: impl ToString) -> Self {
        let (position, text) = (*position, text.to_string());
        Self { mark: None, kind: None, text, position, drawings: Vec::new(), lines: Vec::new() }
    }

    /// The same with other words.
    pub fn with_text(self, text: impl ToString) -> Self {
        Self { text: text.to_string(), ..self }
    }

    /// Adds drawings, but none in the place of another.
    pub(crate) fn draw(&mut self, drawings: impl IntoIterator<Item = Drawing>) {
        for drawing in drawings {
            if self.drawings.iter().all(|it| (it.from, it.to) != (drawing.from, drawing.to)) {
                self.drawings.push(drawing);
            }
        }
    }

    /// Adds a line with an arrow for the first of `moves`, if there are any. `given` comes before them.
    pub(crate) fn show(&mut self, kind: LineKind, given: &[Option<Move>], moves: &[Move]) {
        let Some(&first) = moves.first() else { return };
        self.draw([Drawing::arrow(if given.is_empty() { Tone::Good } else { Tone::Bad }, first)]);
        let moves = given.iter().copied().chain(moves.iter().copied().map(Some)).collect();
        self.lines.push(Line { kind, start: self.position, moves });
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.lines.iter().try_for_each(|line| {
            let (start, moves) = line.sequel();
            match line.kind {
                LineKind::Refutation => write!(f, "\nRefutation: {}", line_text(&start, &moves)),
                LineKind::Better => write!(f, "\nBetter: {}", line_text(&start, &moves)),
                LineKind::Best | LineKind::Threat => Ok(()),
            }
        })
    }
}

impl Drawing {
    /// An arrow for a move.
    pub fn arrow(kind: Tone, mv: Move) -> Self {
        Self { kind, from: Some(mv.from()), to: coordinate::target(mv, Variant::Standard) }
    }

    /// A ring round a square.
    pub fn ring(kind: Tone, square: Square) -> Self {
        Self { kind, from: None, to: square }
    }
}

impl Serialize for Drawing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("kind", &self.kind)?;
        self.from.iter().try_for_each(|from| fields.serialize_entry("from", &from.to_string()))?;
        fields.serialize_entry("to", &self.to.to_string())?;
        fields.end()
    }
}

impl Line {
    /// How many of its plies only lead up to what it shows: the error, or the null move.
    pub fn given(&self) -> usize {
        usize::from(matches!(self.kind, LineKind::Refutation | LineKind::Threat))
    }

    /// The position after those, and the other moves.
    pub fn sequel(&self) -> (Position, Vec<Move>) {
        let given = self.moves.iter().take(self.given());
        let start = given.fold(self.start, |position, &mv| view::after(&position, mv));
        (start, self.moves.iter().skip(self.given()).flatten().copied().collect())
    }
}

/// A line as a page gets it.
#[derive(Serialize, TS)]
struct SentLine {
    kind: LineKind,
    moves: Vec<Step>,
    /// How many of them only lead up to what it shows: the error, or the null move.
    given: usize,
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let step = |position: &mut Position, &mv| {
            let before = std::mem::replace(position, view::after(position, mv));
            Some(view::step(&before, mv))
        };
        let moves = self.moves.iter().scan(self.start, step).collect();
        SentLine { kind: self.kind, moves, given: self.given() }.serialize(serializer)
    }
}

mod as_fen {
    use super::{Position, Serializer, view};

    pub fn serialize<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&view::fen_of(position))
    }
}
