//! The refresh cache ("Finny tables").
//!
//! When a king changes its bucket or its half of the board, every input of its perspective changes.
//! But the last position seen from that same perspective is seldom far from this one. So its
//! accumulator is kept, and only the men that differ are added and removed.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::kernel::{self, Block};
use super::layers::Network;
use super::shape::Perspective;
use crate::chess::{Bitboard, Color, Piece, Position, Role};

/// Where each kind of man stands.
type Men = [Bitboard; Piece::COUNT];

/// An accumulator for each perspective, and the men that it stands for.
#[derive(Default)]
pub struct RefreshCache {
    sums: Vec<Block>,
    men: Vec<Men>,
}

impl RefreshCache {
    /// Makes every entry an empty board, as `network` sees it.
    pub fn reset(&mut self, network: &Network) {
        let perspectives = 4 * network.king_buckets();
        self.men.clear();
        self.men.resize(perspectives, Men::default());
        self.sums.clear();
        for _ in 0..perspectives {
            self.sums.extend_from_slice(&network.hidden_bias);
        }
    }

    /// The accumulator of `position` from `perspective`.
    #[inline(always)]
    pub fn refresh<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        perspective: Perspective,
        position: &Position,
    ) -> &[Block] {
        let mut added = ArrayVec::<usize, 64>::new();
        let mut removed = ArrayVec::<usize, 64>::new();
        for color in Color::ALL {
            for role in Role::ALL {
                let piece = Piece::new(color, role);
                let now = position.pieces(color, role);
                let then =
                    std::mem::replace(&mut self.men[perspective.index()][piece as usize], now);
                for square in now & !then {
                    added.push(perspective.input(piece, square));
                }
                for square in then & !now {
                    removed.push(perspective.input(piece, square));
                }
            }
        }
        let blocks = network.blocks();
        let sums = &mut self.sums[perspective.index() * blocks..][..blocks];
        let row = |input| network.row(input, blocks);
        // An addition and a removal share one pass over the sums.
        loop {
            match (added.pop(), removed.pop()) {
                (Some(new), Some(old)) => kernel::adjust(simd, sums, [row(new)], [row(old)]),
                (Some(new), None) => kernel::adjust(simd, sums, [row(new)], []),
                (None, Some(old)) => kernel::adjust(simd, sums, [], [row(old)]),
                (None, None) => return sums,
            }
        }
    }
}
