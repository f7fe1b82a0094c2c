//! Arranges a game so that strict importers, Lichess's among them, read all of it.
//!
//! They read a move, its glyphs, its comments and its variations, in that order, and stop at
//! anything else.

use super::record::{Item, Record};

impl Record {
    /// Puts what follows each move in the order that importers need.
    pub fn make_portable(&mut self) {
        self.items = in_order(std::mem::take(&mut self.items));
    }
}

fn in_order(line: Vec<Item>) -> Vec<Item> {
    let mut items = Vec::new();
    for item in line {
        match item {
            // With no move, it is only a remark in brackets.
            Item::Variation(line) if !line.iter().any(is_move) => items.extend(line),
            Item::Variation(line) => items.push(Item::Variation(in_order(line))),
            item => items.push(item),
        }
    }
    // A glyph before the first move is about that move.
    let first = items.iter().position(is_move).unwrap_or(0);
    let preface = items.len().min(first + 1);
    items[..preface].sort_by_key(|item| matches!(item, Item::Glyph(_)));
    for group in items.chunk_by_mut(|_, next| !is_move(next)) {
        group.sort_by_key(|item| match item {
            Item::Move(_) => 0,
            Item::Glyph(_) => 1,
            Item::Comment(_) => 2,
            Item::Variation(_) => 3,
        });
    }
    items
}

fn is_move(item: &Item) -> bool {
    matches!(item, Item::Move(_))
}
