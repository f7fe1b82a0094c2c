//! The transposition table: what earlier searches found out about a position, shared by all threads
//! without locks.
//!
//! An entry is known by only 21 bits of its key, and two threads may race to write it, so it may
//! belong to another position. So its move is checked before it is played, and its score never ends
//! a principal variation.

mod bucket;
mod memory_limit;

use std::io;

use bucket::{AGES, Bucket, SLOTS};
pub use memory_limit::ensure_room;
use memory_limit::ensure_within_container;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::chess::{Move, Position};
use crate::memory::{Pages, prefetch};
use crate::search::{Bound, Depth, Score};

/// The plies without progress that count as one value of the halfmove clock, in a [`key`].
const CLOCK_STEP: u16 = 12;

/// The position's key in the table. It holds a coarse halfmove clock, since a score from far off
/// the fifty-move draw is wrong near it. That changes only the low bits, and so not the bucket.
#[inline(always)]
pub fn key(position: &Position) -> u64 {
    position.key() ^ u64::from(position.halfmove_clock() / CLOCK_STEP)
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best_move: Option<Move>,
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    /// Whether it has ever been on a principal variation.
    pub was_principal: bool,
}

impl Entry {
    /// Whether the score tells which side of `threshold` the truth is on.
    #[inline(always)]
    pub fn settles(&self, threshold: Score) -> bool {
        self.bound.settles(self.score, threshold)
    }
}

/// What the table holds of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stored {
    /// The static evaluation, before any scaling or correction. It means nothing in check.
    pub raw_evaluation: i16,
    /// `None` if the position has been evaluated but not searched.
    pub entry: Option<Entry>,
}

pub struct TranspositionTable {
    buckets: Pages<Bucket>,
    age: u8,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let bytes = megabytes.max(1).checked_mul(1 << 20).ok_or(io::ErrorKind::OutOfMemory)?;
        ensure_within_container(bytes)?;
        Ok(Self { buckets: Pages::new(bytes / size_of::<Bucket>())?, age: 0 })
    }

    /// Forgets everything. It also makes the system hand over the memory now, and not in the middle
    /// of a move.
    pub fn clear(&mut self, pool: Option<&ThreadPool>) {
        let wipe = |buckets: &[Bucket]| buckets.iter().for_each(Bucket::clear);
        match pool {
            Some(pool) => pool.install(|| self.buckets.par_chunks(1 << 16).for_each(wipe)),
            None => wipe(&self.buckets),
        }
        self.age = 0;
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(&*self.buckets) >> 20
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// In thousandths, how much of the table this search has written.
    pub fn fullness(&self) -> u16 {
        let sample = self.buckets.iter().take(1000);
        (sample.map(|bucket| bucket.written_in(self.age)).sum::<usize>() / SLOTS) as u16
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Stored> {
        self.bucket(key).probe(key, ply)
    }

    /// Stores what is known, unless a much deeper entry of the same position is there. An entry
    /// with no move keeps the old move.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn store(&self, key: u64, ply: usize, stored: Stored) {
        self.bucket(key).store(key, ply, stored, self.age);
    }

    /// The high bits of the key choose the bucket, and the low ones are the check.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = &self.buckets;
        &buckets[((u128::from(key) * buckets.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn searched(depth: Depth, best_move: Option<Move>) -> Stored {
        let score = -Score::mate_at(9);
        let entry = Entry { best_move, score, bound: Bound::Lower, depth, was_principal: true };
        Stored { raw_evaluation: -25, entry: Some(entry) }
    }

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_key() {
        let table = TranspositionTable::new(1).unwrap();
        let stored = searched(20, Some(Position::start().legal_moves()[0]));
        table.store(77, 3, stored);
        assert_eq!(
            [table.probe(77, 3), table.probe(78, 3), table.probe(0, 3)],
            [Some(stored), None, None]
        );
    }

    #[test]
    fn a_deep_entry_survives_a_shallow_one_and_its_move_survives_none() {
        let table = TranspositionTable::new(1).unwrap();
        let mv = Some(Position::start().legal_moves()[0]);
        table.store(77, 0, searched(20, mv));
        table.store(77, 0, searched(2, None));
        assert_eq!(table.probe(77, 0), Some(searched(20, mv)));
        table.store(77, 0, searched(21, None));
        assert_eq!(table.probe(77, 0), Some(searched(21, mv)));
    }

    #[test]
    fn a_full_bucket_gives_up_a_bare_evaluation_first() {
        let table = TranspositionTable::new(1).unwrap();
        let evaluated = Stored { raw_evaluation: 40, entry: None };
        table.store(1, 0, searched(0, None));
        table.store(2, 0, evaluated);
        table.store(3, 0, searched(5, None));
        assert_eq!(table.probe(2, 0), Some(evaluated));
        table.store(4, 0, searched(1, None));
        assert_eq!(
            [1, 2, 3, 4].map(|key| table.probe(key, 0).is_some()),
            [true, false, true, true]
        );
    }
}
