//! The variations that people have written into a record.

use super::reading::Notes;
use portcullis_engine::chess::{Game, Move};
use portcullis_engine::notation::pgn::{Item, Record};

/// A record with nothing of Portcullis's own in it, arranged as a review will leave it.
pub fn without_review(record: &Record) -> Record {
    let mut bare = record.clone();
    bare.items = Notes::read(record).others;
    bare.make_portable();
    bare
}

/// Visits each variation at any depth, those within it first. `visit` is given the game as that
/// variation would have it, the ply of the variation's first move, and its items.
pub fn visit_variations(record: &mut Record, mut visit: impl FnMut(&Game, usize, &mut Vec<Item>)) {
    visit_within(&mut Game::new(record.start), &mut record.items, &mut visit);
}

/// Plays a line on `game`.
fn visit_within(
    game: &mut Game,
    line: &mut [Item],
    visit: &mut dyn FnMut(&Game, usize, &mut Vec<Item>),
) {
    for item in line {
        match item {
            Item::Move(mv) => play(game, *mv),
            Item::Variation(variation) => {
                let Some(&(_, replaced)) = game.history().last() else { continue };
                game.undo();
                let first_ply = game.history().len();
                visit_within(game, variation, visit);
                visit(game, first_ply, variation);
                while game.history().len() > first_ply && game.undo() {}
                play(game, replaced);
            }
            Item::Glyph(_) | Item::Comment(_) => {}
        }
    }
}

/// `None` is a null move, which a record has only where it is legal.
pub fn play(game: &mut Game, mv: Option<Move>) {
    match mv {
        Some(mv) => game.play(mv),
        None => _ = game.pass(),
    }
}
