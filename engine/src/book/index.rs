//! The moves of some games, sorted by position. Transpositions meet there.

use std::cmp::Reverse;

use crate::chess::{Move, Position};

/// A move is an error if it is marked as one at least once in so many times that it occurs. So one
/// mark does for all the chapters of a study, but one annotator does not overrule a database.
const OCCURRENCES_PER_MARK: usize = 10;

/// One occurrence of a move. A large book has millions, so they are packed.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub struct Occurrence {
    /// The key of the position in which it is played.
    pub key: u64,
    pub mv: Move,
    pub is_error: bool,
}

#[derive(Debug)]
pub struct Index(Vec<Occurrence>);

impl Index {
    pub fn new(mut occurrences: Vec<Occurrence>) -> Self {
        occurrences.sort_unstable_by_key(|occurrence| occurrence.key);
        Self(occurrences)
    }

    /// The moves that are not errors, the commonest first, with how often each occurs unmarked.
    pub fn moves(&self, position: &Position) -> Vec<(Move, u32)> {
        let key = position.key();
        let from = &self.0[self.0.partition_point(|occurrence| { occurrence.key } < key)..];
        let here = &from[..from.partition_point(|occurrence| { occurrence.key } == key)];
        let weigh = |mv: Move| {
            let own = here.iter().filter(|occurrence| occurrence.mv == mv);
            let all = own.clone().count();
            let marked = own.filter(|occurrence| occurrence.is_error).count();
            (marked * OCCURRENCES_PER_MARK < all).then_some((mv, (all - marked) as u32))
        };
        let mut moves: Vec<_> = position.legal_moves().into_iter().filter_map(weigh).collect();
        moves.sort_by_key(|&(_, count)| Reverse(count));
        moves
    }
}
