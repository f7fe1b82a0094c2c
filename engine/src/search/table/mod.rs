//! The transposition table: what earlier searches found out about a position, shared by all threads
//! without locks.
//!
//! An entry is one atomic word, so it is never torn. But it keeps only sixteen bits of the key, and
//! may belong to another position. So its move is checked before it is played, and its score never
//! ends a principal variation.

mod memory_limit;

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;
pub use memory_limit::ensure_room;
use memory_limit::ensure_within_container;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::chess::Move;
use crate::pages::{Pages, prefetch};
use crate::search::{Bound, Depth, Score};

/// Searches are numbered modulo this.
const AGES: u8 = 32;
/// Plies of depth that an entry's worth loses with each later search.
const DEPTH_PER_AGE: Depth = 4;
/// A result replaces one of the same position that is up to this much deeper.
const REPLACEMENT_SLACK: Depth = 3;

/// What is known about a position.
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

/// From the low end: move, score and key in 16 bits each; depth plus one in 8; bound 2, principal
/// 1, age 5.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(key: u64, entry: Entry, ply: usize, age: u8) -> Self {
        Self(
            u64::from(entry.best_move.map_or(0, Move::bits))
                | u64::from(entry.score.to_stored(ply) as u16) << 16
                | u64::from(key as u16) << 32
                | u64::from(entry.depth as u8 + 1) << 48
                | (entry.bound as u64) << 56
                | u64::from(entry.was_principal) << 58
                | u64::from(age) << 59,
        )
    }

    #[inline(always)]
    fn unpack(self, ply: usize) -> Entry {
        Entry {
            best_move: Move::from_bits(self.0 as u16),
            score: Score::from_stored((self.0 >> 16) as i16, ply),
            depth: self.depth(),
            bound: match self.0 >> 56 & 3 {
                0 => Bound::Upper,
                1 => Bound::Lower,
                _ => Bound::Exact,
            },
            was_principal: self.0 >> 58 & 1 != 0,
        }
    }

    #[inline(always)]
    fn belongs_to(self, key: u64) -> bool {
        (self.0 >> 32) as u16 == key as u16
    }

    #[inline(always)]
    fn depth(self) -> Depth {
        Depth::from((self.0 >> 48) as u8) - 1
    }

    #[inline(always)]
    fn searches_ago(self, age: u8) -> u8 {
        age.wrapping_sub((self.0 >> 59) as u8) % AGES
    }
}

const SLOTS: usize = 4;

/// Half a cache line: the entries of positions that hash to one place.
#[derive(Zeroable)]
#[repr(align(32))]
struct Bucket([AtomicU64; SLOTS]);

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
        let wipe = |buckets: &[Bucket]| {
            buckets.iter().flat_map(|bucket| &bucket.0).for_each(|entry| entry.store(0, Relaxed))
        };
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
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.0).take(1000);
        let used = sample.map(|entry| Packed(entry.load(Relaxed))).filter(|entry| entry.0 != 0);
        used.filter(|entry| entry.searches_ago(self.age) == 0).count() as u16
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        // Written to compile without a branch for each slot, which could not be predicted.
        let mut found = Packed(0);
        for slot in &self.bucket(key).0 {
            let entry = Packed(slot.load(Relaxed));
            found = std::hint::select_unpredictable(entry.belongs_to(key), entry, found);
        }
        (found.0 != 0).then(|| found.unpack(ply))
    }

    /// Stores an entry, unless a much deeper one of the same position is there. One with no move
    /// keeps the old move.
    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let slot = self.slot_for(key);
        let old = Packed(slot.load(Relaxed));
        if old.belongs_to(key) {
            let worth = entry.depth + REPLACEMENT_SLACK + 2 * Depth::from(entry.was_principal);
            let is_exact = entry.bound == Bound::Exact;
            if worth < old.depth()
                && (entry.depth == 0 || !is_exact && old.searches_ago(self.age) == 0)
            {
                return;
            }
            entry.best_move = entry.best_move.or(Move::from_bits(old.0 as u16));
        }
        slot.store(Packed::new(key, entry, ply, self.age).0, Relaxed);
    }

    /// The position's own slot, or else an empty one, or else the one that is worth least.
    #[inline(always)]
    fn slot_for(&self, key: u64) -> &AtomicU64 {
        let (slots, mut least) = (&self.bucket(key).0, usize::MAX);
        for (index, slot) in slots.iter().enumerate() {
            let entry = Packed(slot.load(Relaxed));
            let worth = 2
                + entry.depth()
                + DEPTH_PER_AGE * Depth::from(AGES - entry.searches_ago(self.age));
            let rank =
                if entry.0 == 0 { 1 } else { worth as usize } * usize::from(!entry.belongs_to(key));
            least = least.min(rank * SLOTS + index);
        }
        &slots[least % SLOTS]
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
    use crate::chess::Position;

    fn entry(depth: Depth, best_move: Option<Move>) -> Entry {
        Entry {
            best_move,
            score: -Score::mate_at(9),
            bound: Bound::Lower,
            depth,
            was_principal: true,
        }
    }

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_key() {
        let (table, stored) = (
            TranspositionTable::new(1).unwrap(),
            entry(20, Some(Position::start().legal_moves()[0])),
        );
        table.store(77, 3, stored);
        assert_eq!(
            [table.probe(77, 3), table.probe(78, 3), table.probe(0, 3)],
            [Some(stored), None, None]
        );
    }

    #[test]
    fn a_deep_entry_survives_a_shallow_one_and_its_move_survives_none() {
        let (table, mv) =
            (TranspositionTable::new(1).unwrap(), Some(Position::start().legal_moves()[0]));
        table.store(77, 0, entry(20, mv));
        table.store(77, 0, entry(2, None));
        assert_eq!(table.probe(77, 0), Some(entry(20, mv)));
        table.store(77, 0, entry(21, None));
        assert_eq!(table.probe(77, 0), Some(entry(21, mv)));
    }
}
