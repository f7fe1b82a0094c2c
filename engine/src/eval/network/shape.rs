//! The network's shape, which `docs/network.md` explains.
//!
//! ```text
//! men, as the mover sees them ----> width sums --.
//!                    (same weights)               >-- clamp to 0..1, square, weigh ----> centipawns
//! men, as the opponent sees them -> width sums --'
//! ```

use crate::chess::{Color, Piece, Position, Square};

/// One input for each of own and enemy, role and square.
pub const INPUTS: usize = 768;
/// The width is a multiple of this.
pub const WIDTH_STEP: usize = 32;
/// The greatest width.
pub const MAX_WIDTH: usize = 2048;
/// The most sets of output weights.
pub const MAX_BUCKETS: usize = 8;
/// The integer that stands for 1.0 in the hidden layer.
pub const HIDDEN_ONE: i32 = 255;
/// The integer that stands for 1.0 in an output weight, which must be smaller than that either way.
pub const OUTPUT_ONE: i32 = 128;
/// Centipawns for an output of 1.0.
pub const CENTIPAWNS: i32 = 400;

/// One side's view of the board: its own end at the bottom, and its king on the left half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    /// The bits of an input's number that differ from those in White's unmirrored view.
    flips: usize,
}

impl Perspective {
    /// How `color` sees `position`.
    #[inline(always)]
    pub fn new(position: &Position, color: Color) -> Self {
        let mirror = if position.king(color).file() >= 4 { 7 } else { 0 };
        Self { flips: (color as usize * (64 + 56)) ^ mirror }
    }

    /// The input that a man switches on.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        (piece as usize * 64 + square.index()) ^ self.flips
    }
}

/// Which of `buckets` sets of output weights judges a position with so many men.
#[inline(always)]
pub fn bucket(men: usize, buckets: usize) -> usize {
    (men.clamp(1, 32) - 1) * buckets / 32
}
