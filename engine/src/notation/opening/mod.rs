//! Opening names and ECO codes.
//!
//! `openings.tsv` is Lichess's list (lichess-org/chess-openings, CC0). It is read when a name is
//! first asked for. A name belongs to a position, so transpositions are found.

mod lookup;
mod second_names;

use std::collections::{BTreeSet, HashMap};
use std::fmt;

pub use lookup::UnknownOpening;
use once_cell::sync::Lazy;

use super::san;
use crate::chess::{Game, Move, Position};

const TABLE: &str = include_str!("../openings.tsv");
static BY_KEY: Lazy<HashMap<u64, Opening>> = Lazy::new(index);

/// A named opening. Displaying it gives `Ruy Lopez: Berlin Defense (C65)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings.
    pub eco: &'static str,
    /// Its family, and after a colon its variation.
    pub name: &'static str,
}

impl Opening {
    /// The opening that leads to exactly this position.
    pub fn at(position: &Position) -> Option<Self> {
        BY_KEY.get(&position.key()).copied()
    }

    /// The last named position that a game has passed through.
    pub fn of(game: &Game) -> Option<Self> {
        let earlier = game.history().iter().rev().map(|(position, _)| position);
        [game.position()].into_iter().chain(earlier).find_map(Self::at)
    }

    /// Every name, in alphabetical order.
    pub fn names() -> BTreeSet<&'static str> {
        rows().map(|(opening, _)| opening.name).collect()
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.eco)
    }
}

/// Each opening with its moves.
fn rows() -> impl Iterator<Item = (Opening, impl Iterator<Item = &'static str> + Clone)> {
    TABLE.lines().skip(1).filter_map(|row| {
        let [eco, name, moves] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
        Some((Opening { eco, name }, moves.split(' ').filter(|word| !word.ends_with('.'))))
    })
}

fn listed_move(position: &Position, text: &str) -> Move {
    san::read(position, text).expect("the list has only legal moves")
}

fn index() -> HashMap<u64, Opening> {
    let mut by_key = HashMap::new();
    // Neighbouring rows share most of their moves, which need not be read again.
    let mut path: Vec<(&str, Position)> = Vec::new();
    for (opening, moves) in rows() {
        let mut position = Position::start();
        for (ply, text) in moves.enumerate() {
            if path.get(ply).is_none_or(|&(known, _)| known != text) {
                path.truncate(ply);
                path.push((text, position.after(listed_move(&position, text))));
            }
            position = path[ply].1;
        }
        by_key.entry(position.key()).or_insert(opening);
    }
    by_key
}
