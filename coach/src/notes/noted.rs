//! What a record says of one move, and how it is taken from the move's items.

use super::score::NotedScore;
use crate::fault::FaultKind;
use crate::mark::Mark;
use portcullis_engine::chess::{Move, Position};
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
    /// Whether Portcullis gave it.
    pub is_own_mark: bool,
    /// Whether Portcullis found that it gave nothing away, even if the score fell after it.
    pub is_lossless: bool,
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
pub fn split(items: impl Into<Vec<Item>>) -> (Vec<Item>, Vec<Vec<Item>>) {
    let (mut preface, mut groups) = (Vec::new(), Vec::<Vec<_>>::new());
    for item in items.into() {
        match (&item, groups.last_mut()) {
            (Item::Move(_), _) => groups.push(vec![item]),
            (_, Some(group)) => group.push(item),
            (_, None) => preface.push(item),
        }
    }
    (preface, groups)
}

/// The line that was [`split`].
pub fn join(preface: Vec<Item>, groups: Vec<Vec<Item>>) -> Vec<Item> {
    preface.into_iter().chain(groups.into_iter().flatten()).collect()
}

/// The position before each move of a line.
pub fn positions(start: Position, groups: &[Vec<Item>]) -> Vec<Position> {
    let advance = |position: &mut Position, group: &Vec<Item>| {
        let after = match played_in(group) {
            Some(mv) => position.after(mv),
            None => position.after_pass().unwrap_or(*position),
        };
        Some(std::mem::replace(position, after))
    };
    groups.iter().scan(start, advance).collect()
}

/// The move of a group, unless that is a null move.
pub fn played_in(group: &[Item]) -> Option<Move> {
    Item::moves(group).next().flatten()
}

pub fn mark_of(group: &[Item]) -> Option<Mark> {
    group.iter().find_map(|item| match item {
        Item::Glyph(glyph) => Mark::from_glyph(*glyph),
        _ => None,
    })
}

/// Returns whether it was there.
pub fn take_mark(group: &mut Vec<Item>, mark: Mark) -> bool {
    let index = group.iter().position(|item| *item == Item::Glyph(mark as u8));
    index.map(|index| group.remove(index)).is_some()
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
