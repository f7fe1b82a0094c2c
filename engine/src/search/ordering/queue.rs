//! Moves that come out best first. Most nodes want only the first few, so they are never sorted.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::chess::{MAX_MOVES, Move, Position, Select};

const LANES: usize = 8;

/// Each move is the low half of a key whose high half is its score, so the greatest key is the best
/// move.
pub struct Queue {
    /// In no order, and followed by zeros that fill the last vector.
    keys: ArrayVec<u32, { MAX_MOVES + LANES }>,
    /// The key that was last given out. Only smaller ones are still waiting.
    last: u32,
    waiting: usize,
}

impl Queue {
    #[inline(always)]
    pub fn new() -> Self {
        Self { keys: ArrayVec::new(), last: 0, waiting: 0 }
    }

    /// Replaces what is waiting. Scores must be within 2^17 either way, and are rounded down to
    /// multiples of four.
    #[inline(always)]
    pub fn fill(&mut self, position: &Position, select: Select, score: impl Fn(Move) -> i32) {
        self.keys.clear();
        position.for_each_move(
            select,
            #[inline(always)]
            |mv| {
                self.keys.push((((score(mv) >> 2) + (1 << 15)) as u32) << 16 | u32::from(mv.bits()))
            },
        );
        self.last = u32::MAX;
        self.waiting = self.keys.len();
        self.keys.try_extend_from_slice(&[0; LANES - 1]).expect("there is room for a vector more");
    }

    #[inline(always)]
    pub fn pop<S: Simd>(&mut self, simd: S) -> Option<Move> {
        self.waiting = self.waiting.checked_sub(1)?;
        // Subtracting the last key wraps those below it round to the top, above all that have been
        // given out.
        let last = u32x8::splat(simd, self.last);
        let mut best = u32x8::splat(simd, 0);
        for keys in self.keys.as_chunks::<LANES>().0 {
            best = best.max(u32x8::from_slice(simd, keys) - last);
        }
        self.last = self.last.wrapping_add(best.reduce_max());
        Move::from_bits(self.last as u16)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::{Random, cpu};

    #[test]
    fn every_move_comes_out_once_and_in_order_with_every_instruction_set() {
        let mut random = Random::new(1);
        for (name, level) in cpu::available() {
            for position in (0..200)
                .filter_map(|plies| Position::start().after_random_moves(plies, &mut random))
            {
                let score =
                    |mv: Move| [-1 << 17, -4, 0, 4, (1 << 17) - 1][usize::from(mv.bits()) % 5];
                let mut queue = Queue::new();
                let mut sorted = position.legal_moves();
                queue.fill(&position, Select::All, score);
                sorted.sort_by_key(|&mv| std::cmp::Reverse((score(mv), mv.bits())));
                let popped: Vec<_> =
                    std::iter::from_fn(|| dispatch!(level, simd => queue.pop(simd))).collect();
                assert_eq!(popped, sorted, "{name}");
            }
        }
    }
}
