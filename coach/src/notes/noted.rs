//! What a record says of one move, and how it is taken from the move's items.

use super::score::NotedScore;
use crate::fault::FaultKind;
use crate::mark::Mark;
use portcullis_engine::chess::Move;
use portcullis_engine::notation::pgn::Item;

/// What a record says of one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NotedMove {
    /// The score after it, whoever gave it.
    pub score: Option<NotedScore>,
    /// Whether Portcullis gave it.
    pub is_own_score: bool,
    /// Its mark, whoever gave it.
    pub mark: Option<Mark>,
    /// If Portcullis found it to be an error, the line that should have been played.
    pub better: Vec<Move>,
    /// And the line that punishes it, from the opponent's reply on.
    pub refutation: Vec<Move>,
    /// The kind of its fault, if Portcullis named one.
    pub kind: Option<FaultKind>,
    /// What Portcullis said of it, less the verdict and the lines.
    pub reasons: String,
}

/// What comes before the first move, and each move with all that follows it.
pub fn split(items: &[Item]) -> (Vec<Item>, Vec<Vec<Item>>) {
    let first = items.iter().position(|item| matches!(item, Item::Move(_)));
    let (preface, moves) = items.split_at(first.unwrap_or(items.len()));
    (preface.to_vec(), Item::groups(moves).map(<[_]>::to_vec).collect())
}

pub fn mark_of(group: &[Item]) -> Option<Mark> {
    group.iter().find_map(|item| match item {
        Item::Glyph(glyph) => Mark::from_glyph(*glyph),
        _ => None,
    })
}

pub fn take_mark(group: &mut Vec<Item>, mark: Mark) {
    if let Some(index) = group.iter().position(|item| *item == Item::Glyph(mark as u8)) {
        group.remove(index);
    }
}

/// Cuts the last variation that `is_own`, and returns its moves.
pub fn take_line(group: &mut Vec<Item>, is_own: impl Fn(&[Item]) -> bool) -> Option<Vec<Move>> {
    let index = group.iter().rposition(|item| item.variation().is_some_and(&is_own))?;
    group.remove(index).variation().map(moves_of)
}

/// The moves of a line, up to any null move.
pub fn moves_of(line: &[Item]) -> Vec<Move> {
    Item::moves(line).map_while(|mv| mv).collect()
}
