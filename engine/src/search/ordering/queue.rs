//! Moves that come out best first. Most nodes want only the first few, so they are never sorted.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::chess::{MAX_MOVES, Move};

const LANES: usize = 8;

/// Each move is the low half of a key whose high half is its score, so the greatest key is the best
/// move.
pub struct Queue {
    /// In no order, and followed by zeros: at least one, and enough to fill the last vector.
    keys: ArrayVec<u32, { MAX_MOVES + LANES }>,
    /// The key of the move that comes out next. Only smaller ones wait behind it.
    next: u32,
}

impl Queue {
    #[inline(always)]
    pub fn new() -> Self {
        Self { keys: ArrayVec::new(), next: 0 }
    }

    /// Drops what is waiting. [`Queue::close`] must follow the last [`Queue::push`].
    #[inline(always)]
    pub fn open(&mut self) {
        self.keys.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        self.keys.push(mv.bits().into());
    }

    /// Gives each move its score.
    #[inline(always)]
    pub fn close(&mut self, score: impl Fn(Move) -> i16) {
        let mut best = 0;
        for key in &mut self.keys {
            if let Some(mv) = Move::from_bits(*key as u16) {
                *key |= ((i32::from(score(mv)) + (1 << 15)) as u32) << 16;
                best = best.max(*key);
            }
        }
        self.next = best;
        self.keys.try_extend_from_slice(&[0; LANES]).expect("there is room for a vector more");
    }

    /// Drops the waiting moves that are not wanted.
    #[inline(always)]
    pub fn retain<S: Simd>(&mut self, simd: S, is_wanted: impl Fn(Move) -> bool) {
        for key in &mut self.keys {
            *key *= u32::from(Move::from_bits(*key as u16).is_some_and(&is_wanted));
        }
        self.next = self.greatest_below(simd, self.next + 1);
    }

    /// The move that comes out next.
    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        Move::from_bits(self.next as u16)
    }

    #[inline(always)]
    pub fn pop<S: Simd>(&mut self, simd: S) -> Option<Move> {
        let mv = self.peek()?;
        self.next = self.greatest_below(simd, self.next);
        Some(mv)
    }

    /// Subtracting `limit` wraps the keys below it round to the top, above all the others.
    #[inline(always)]
    fn greatest_below<S: Simd>(&self, simd: S, limit: u32) -> u32 {
        let limits = u32x8::splat(simd, limit);
        let mut best = u32x8::splat(simd, 0);
        for keys in self.keys.as_chunks::<LANES>().0 {
            best = best.max(u32x8::from_slice(simd, keys) - limits);
        }
        limit.wrapping_add(best.reduce_max())
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::chess::Position;
    use crate::{Random, cpu};

    #[test]
    fn every_move_comes_out_once_and_in_order_with_every_instruction_set() {
        let mut random = Random::new(1);
        for (name, level) in cpu::available() {
            for position in (0..200)
                .filter_map(|plies| Position::start().after_random_moves(plies, &mut random))
            {
                let score = |mv: Move| [i16::MIN, -1, 0, 1, i16::MAX][usize::from(mv.bits()) % 5];
                let mut queue = Queue::new();
                let mut sorted = position.legal_moves();
                queue.open();
                sorted.iter().for_each(|&mv| queue.push(mv));
                queue.close(score);
                sorted.sort_by_key(|&mv| std::cmp::Reverse((score(mv), mv.bits())));
                let popped: Vec<_> =
                    std::iter::from_fn(|| dispatch!(level, simd => queue.pop(simd))).collect();
                assert_eq!(popped, sorted, "{name}");

                let is_wanted = |mv: &Move| mv.bits().is_multiple_of(3);
                let thinned: Vec<_> = dispatch!(level, simd => {
                    queue.open();
                    sorted.iter().for_each(|&mv| queue.push(mv));
                    queue.close(score);
                    queue.pop(simd);
                    queue.retain(simd, |mv| is_wanted(&mv));
                    std::iter::from_fn(|| queue.pop(simd)).collect()
                });
                assert!(sorted.into_iter().skip(1).filter(is_wanted).eq(thinned), "{name}");
            }
        }
    }
}
