//! Arranges a game so that strict importers, Lichess's among them, take it as it was played.
//!
//! They read a move, its glyphs, its comments and its variations, in that order, and stop at
//! anything else. They also merge a variation that repeats the move beside it, so one that follows
//! the game to its end and goes on would add moves to it.

use super::record::{Item, Record};
use super::unread::inert;
use super::write;
use crate::chess::Move;

impl Record {
    /// Puts what follows each move in the order that importers need, and turns a variation that
    /// they would add to the game into a comment.
    pub fn make_portable(&mut self) {
        let game = self.game();
        let played: Vec<_> = Item::moves(&self.items).collect();
        let mut plies = 0;
        for item in &mut self.items {
            match item {
                Item::Move(_) => plies += 1,
                Item::Variation(line) if plies > 0 && outlasts(line, &played[plies - 1..]) => {
                    let Some(&(before, _)) = game.history().get(plies - 1) else { continue };
                    let text = write::movetext(before, line).replace('{', "(").replace('}', ")");
                    *item = inert(&format!("({text})")).unwrap_or(Item::Comment(text));
                }
                _ => {}
            }
        }
        self.items = in_order(std::mem::take(&mut self.items));
    }
}

/// Whether a line, or a variation in it, has all the moves that were `played` and then more.
fn outlasts(line: &[Item], played: &[Option<Move>]) -> bool {
    for (ply, group) in Item::groups(line).filter(|group| is_move(&group[0])).enumerate() {
        let Some(&mv) = played.get(ply) else { return true };
        if group.iter().filter_map(Item::variation).any(|line| outlasts(line, &played[ply..])) {
            return true;
        } else if group[0] != Item::Move(mv) {
            break;
        }
    }
    false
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
