//! A puzzle, which is any game with a `FEN` tag and a first move.
//!
//! ```text
//! 14. Nc7+ {The reason.} (14. Nf4 $4 {The game's move.} Qxf4) (14. Bb5+ $1 {As good.}) 14... Kd8
//! ```
//!
//! All but the progress is in the movetext, since a Lichess study drops the tags that it does not know.

use super::progress::{self, Progress};
use crate::notes::comment_words;
use crate::{Mark, line_text};
use portcullis_engine::chess::{Move, Position};
use portcullis_engine::notation::pgn::{Item, Record};

/// A position, and the move to find in it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) record: Record,
    /// It is never empty.
    pub(super) answer: Vec<Move>,
}

impl Puzzle {
    /// A whole game is no puzzle, even where it has a `FEN` tag, as in Chess960.
    pub(super) fn read(record: Record) -> Option<Self> {
        let answer: Vec<_> = Item::moves(&record.items).map_while(|mv| mv).collect();
        let is_start = record.start.occupied().len() == 32 && record.start.move_number() == 1;
        let is_puzzle = record.tag("FEN").is_some() && !is_start && !answer.is_empty();
        is_puzzle.then_some(Self { record, answer })
    }

    /// The position, in which the solver is to move.
    pub fn position(&self) -> &Position {
        &self.record.start
    }

    /// The answer, and the play that follows it.
    pub fn line(&self) -> &[Move] {
        &self.answer
    }

    /// Where it comes from.
    pub fn title(&self) -> Option<String> {
        let title = ["ChapterName", "Event"].iter().find_map(|name| self.record.known_tag(name))?;
        Some(title.replace(char::is_control, " "))
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        Progress::read(self.record.tag(progress::TAG)?)
    }

    /// The variations whose first move has a mark.
    fn alternatives(&self) -> impl Iterator<Item = (Move, Mark, &[Item])> {
        first_group(&self.record.items).iter().filter_map(Item::variation).filter_map(|line| {
            match *first_group(line) {
                [Item::Move(Some(mv)), Item::Glyph(glyph), ..] => {
                    Some((mv, Mark::from_glyph(glyph)?, line))
                }
                _ => None,
            }
        })
    }

    fn error(&self) -> Option<(Move, Mark, &[Item])> {
        self.alternatives().find(|(_, mark, _)| mark.severity() > 0)
    }

    /// The error that was made in the game.
    pub fn played(&self) -> Option<Move> {
        self.error().map(|(mv, ..)| mv)
    }

    /// Whether a variation marks it as good.
    pub(super) fn accepts(&self, mv: Move) -> bool {
        self.alternatives().any(|(other, mark, _)| (other, mark) == (mv, Mark::OnlyMove))
    }

    /// What is said before the first move.
    pub(super) fn preface(&self) -> String {
        let before = self.record.items.split(|item| matches!(item, Item::Move(_))).next();
        words(before.unwrap_or_default())
    }

    /// The answer's line and the error's, each with what is said of it, which may be the user's own.
    pub(super) fn explanation(&self) -> String {
        let mut parts =
            vec![line_text(self.position(), &self.answer), words(first_group(&self.record.items))];
        if let Some((_, _, line)) = self.error() {
            let moves: Vec<_> = Item::moves(line).map_while(|mv| mv).collect();
            parts.extend([
                format!("Not {}", line_text(self.position(), &moves)),
                words(first_group(line)),
            ]);
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }
}

/// A line's first move, with all that is said about it.
fn first_group(line: &[Item]) -> &[Item] {
    Item::groups(line).find(|group| matches!(group[0], Item::Move(_))).unwrap_or_default()
}

/// The comments among some items, less commands such as `[%csl Ge7]`.
fn words(items: &[Item]) -> String {
    let words = items.iter().filter_map(Item::comment).flat_map(comment_words);
    words.map(|word| word.text).collect::<Vec<_>>().join(" ").replace(char::is_control, " ")
}
