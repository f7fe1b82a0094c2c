//! How three entries are packed into half a cache line, and the replacement scheme among them.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::{Entry, Stored};
use crate::chess::Move;
use crate::search::{Bound, Depth, Score, tunables};

pub const SLOTS: usize = 3;
/// Searches are numbered modulo this.
pub const AGES: u8 = 32;
/// The low bits of a key, by which a slot knows its position.
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
/// The depth of an empty slot, which is all zeros.
const EMPTY: Depth = -2;
/// The depth of a slot that has only an evaluation.
const UNSEARCHED: Depth = -1;

/// The entries of positions that hash to one place.
#[derive(Zeroable)]
#[repr(align(32))]
pub struct Bucket {
    /// Each slot's check bits, side by side.
    checks: AtomicU64,
    slots: [AtomicU64; SLOTS],
}

impl Bucket {
    pub fn clear(&self) {
        self.slots.iter().chain([&self.checks]).for_each(|word| word.store(0, Relaxed));
    }

    /// The number of slots that the search numbered `age` has written.
    pub fn written_in(&self, age: u8) -> usize {
        let is_written = |packed: Packed| packed.depth() > EMPTY && packed.searches_ago(age) == 0;
        (0..SLOTS).filter(|&slot| is_written(self.load(slot))).count()
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Stored> {
        let packed = self.load(own_slot(self.checks.load(Relaxed), key)?);
        (packed.depth() > EMPTY).then(|| packed.unpack(ply))
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, stored: Stored, age: u8) {
        let checks = self.checks.load(Relaxed);
        let new = Packed::new(stored, ply, age);
        if let Some(slot) = own_slot(checks, key) {
            let old = self.load(slot);
            if new.supersedes(old, age) {
                self.slots[slot].store(new.or_move_of(old).0, Relaxed);
            }
            return;
        }
        let slot = self.least_worth_keeping(age);
        let shift = slot * CHECK_BITS;
        self.slots[slot].store(new.0, Relaxed);
        self.checks.store(checks & !(CHECK_MASK << shift) | (key & CHECK_MASK) << shift, Relaxed);
    }

    /// An empty slot, or else the shallowest once age is counted against each.
    #[inline(always)]
    fn least_worth_keeping(&self, age: u8) -> usize {
        let mut least = usize::MAX;
        for slot in 0..SLOTS {
            let packed = self.load(slot);
            let youth =
                tunables::table_depth_per_age() * Depth::from(AGES - packed.searches_ago(age));
            let worth = if packed.0 == 0 { 0 } else { packed.depth() - EMPTY + youth };
            least = least.min(4 * worth as usize + slot);
        }
        least % 4
    }

    #[inline(always)]
    fn load(&self, slot: usize) -> Packed {
        Packed(self.slots[slot].load(Relaxed))
    }
}

/// The first slot whose check bits are those of `key`. All three are compared at once, by finding a
/// field that borrows when one is subtracted from it.
#[inline(always)]
fn own_slot(checks: u64, key: u64) -> Option<usize> {
    const ONES: u64 = 1 | 1 << CHECK_BITS | 1 << (2 * CHECK_BITS);
    let differences = checks ^ ((key & CHECK_MASK) * ONES);
    let zeros = differences.wrapping_sub(ONES) & !differences & ONES << (CHECK_BITS - 1);
    (zeros != 0).then(|| zeros.trailing_zeros() as usize / CHECK_BITS)
}

/// From the low end: move, score and evaluation in 16 bits each; depth 8, bound 2, principal 1, age
/// 5.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(stored: Stored, ply: usize, age: u8) -> Self {
        let depth = stored.entry.map_or(UNSEARCHED, |entry| entry.depth);
        let result = stored.entry.map_or(0, |entry| {
            u64::from(entry.best_move.map_or(0, Move::bits))
                | u64::from(entry.score.to_stored(ply) as u16) << 16
                | (entry.bound as u64) << 56
                | u64::from(entry.was_principal) << 58
        });
        let evaluation = u64::from(stored.raw_evaluation as u16);
        Self(result | evaluation << 32 | ((depth - EMPTY) as u64) << 48 | u64::from(age) << 59)
    }

    #[inline(always)]
    fn unpack(self, ply: usize) -> Stored {
        let entry = (self.depth() > UNSEARCHED).then(|| Entry {
            best_move: Move::from_bits(self.0 as u16),
            score: Score::from_stored((self.0 >> 16) as i16, ply),
            depth: self.depth(),
            bound: self.bound(),
            was_principal: self.was_principal(),
        });
        Stored { raw_evaluation: (self.0 >> 32) as i16, entry }
    }

    /// Whether this should replace `old`, which is of the same position.
    #[inline(always)]
    fn supersedes(self, old: Self, age: u8) -> bool {
        let worth = self.depth()
            + tunables::table_replacement_slack()
            + 2 * Depth::from(self.was_principal());
        worth >= old.depth()
            || self.depth() > 0 && (self.bound() == Bound::Exact || old.searches_ago(age) > 0)
    }

    #[inline(always)]
    fn or_move_of(self, old: Self) -> Self {
        if self.0 as u16 == 0 { Self(self.0 | u64::from(old.0 as u16)) } else { self }
    }

    #[inline(always)]
    fn depth(self) -> Depth {
        Depth::from((self.0 >> 48) as u8) + EMPTY
    }

    #[inline(always)]
    fn bound(self) -> Bound {
        match self.0 >> 56 & 3 {
            0 => Bound::Upper,
            1 => Bound::Lower,
            _ => Bound::Exact,
        }
    }

    #[inline(always)]
    fn was_principal(self) -> bool {
        self.0 >> 58 & 1 != 0
    }

    #[inline(always)]
    fn searches_ago(self, age: u8) -> u8 {
        age.wrapping_sub((self.0 >> 59) as u8) % AGES
    }
}
