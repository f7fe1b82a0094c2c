//! The network's shape: its inputs, king buckets, output buckets and fixed-point scales.
//! `docs/reference/network.md` explains them.
//!
//! ```text
//! men, as the mover sees them ----> accumulator --.
//!                    (same weights)                >-- SCReLU, weigh ----> centipawns
//! men, as the opponent sees them -> accumulator --'
//! ```
//!
//! The activation, SCReLU (clamp to 0..1, then square), is in `kernel.rs`.

use crate::chess::{Color, Piece, Position, Square};

/// One input for each of own and enemy, role and square.
pub const INPUTS: usize = 768;
/// The width is a multiple of this.
pub const WIDTH_STEP: usize = 32;
/// The greatest width.
pub const MAX_WIDTH: usize = 2048;
/// The most output buckets: sets of output weights.
pub const MAX_BUCKETS: usize = 8;
/// The most king buckets: sets of input weights. There is at most one for each square of the half
/// of the board that a perspective's king stands on.
pub const MAX_KING_BUCKETS: usize = 32;
/// The integer that stands for 1.0 in the hidden layer.
pub const HIDDEN_ONE: i32 = 255;
/// The integer that stands for 1.0 in an output weight, which may be no larger either way.
pub const OUTPUT_ONE: i32 = 128;
/// Centipawns for an output of 1.0.
pub const CENTIPAWNS: i32 = 400;

/// The king bucket for `4 * rank + file` of a perspective's own king.
pub type KingMap = [u8; MAX_KING_BUCKETS];

/// The map of a network with one set of input weights.
pub const ONE_KING_BUCKET: KingMap = [0; _];

/// One side's view of the board: its own end at the bottom, and its king on the left half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Perspective {
    /// The bits of an input's number that differ from those in White's unmirrored perspective.
    flips: u8,
    king_bucket: u8,
}

impl Perspective {
    /// How `color` sees `position`, in a network with one king bucket.
    #[inline(always)]
    pub fn new(position: &Position, color: Color) -> Self {
        Self::bucketed(position, color, &ONE_KING_BUCKET)
    }

    /// How `color` sees `position`.
    #[inline(always)]
    pub(super) fn bucketed(position: &Position, color: Color, map: &KingMap) -> Self {
        let king = position.king(color);
        let mirror = if king.file() >= 4 { 7 } else { 0 };
        let place = 4 * king.seen_by(color).rank() + (king.file() ^ mirror);
        Self {
            flips: (color as u8 * (64 + 56)) ^ mirror,
            king_bucket: map[usize::from(place) % MAX_KING_BUCKETS],
        }
    }

    /// The input (feature) that a man switches on.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        let seen = (piece as usize * 64 + square.index()) ^ usize::from(self.flips);
        INPUTS * usize::from(self.king_bucket) + seen
    }

    /// The index of `square`, as this side sees it.
    #[inline(always)]
    pub fn place(self, square: Square) -> usize {
        (square.index() ^ usize::from(self.flips)) % 64
    }

    /// A number of its own, below four times the number of king buckets.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(4 * self.king_bucket + (self.flips >> 5 & 2) + (self.flips & 1))
    }
}

/// The output bucket: which of `buckets` sets of output weights judges so many men.
#[inline(always)]
pub fn bucket(men: usize, buckets: usize) -> usize {
    (men.clamp(1, 32) - 1) * buckets / 32
}

/// The shape of the motif layer, which is one table of rows. Each motif has the row of its number.
pub mod motif {
    /// The number of hidden units.
    pub const WIDTH: usize = 64;
    /// The row that is always added.
    pub const BIAS_ROW: usize = crate::eval::motifs::COUNT;
    /// The row that is multiplied by the lead.
    pub const LEAD_ROW: usize = BIAS_ROW + 1;
    /// The number of deep units, whose inputs are the hidden units. Where a row has a number for
    /// each, the rest of it is unused.
    pub const DEEP_UNITS: usize = 32;
    /// The first of the rows that hold a deep unit's weights.
    pub const FIRST_DEEP_ROW: usize = LEAD_ROW + 1;
    /// The row of the deep units' biases.
    pub const DEEP_BIAS_ROW: usize = FIRST_DEEP_ROW + DEEP_UNITS;
    /// The first row of the hidden units' output weights. There is one for each of the most output
    /// buckets.
    pub const FIRST_OUTPUT_ROW: usize = DEEP_BIAS_ROW + 1;
    /// The same for the deep units.
    pub const FIRST_DEEP_OUTPUT_ROW: usize = FIRST_OUTPUT_ROW + super::MAX_BUCKETS;
    /// The number of rows.
    pub const ROWS: usize = FIRST_DEEP_OUTPUT_ROW + super::MAX_BUCKETS;
    /// A deep unit is its weighted sum, shifted right by this.
    pub const DEEP_SHIFT: u32 = 12;
    /// What a deep unit's bias is multiplied by.
    pub const DEEP_BIAS_STEP: i32 = 4;
    /// The lead that stands for 1.0. Its product with a weight fits sixteen bits.
    pub const LEAD_ONE: i32 = 64;
    /// The output weight that stands for 1.0.
    pub const OUTPUT_ONE: i32 = 256;
    /// Centipawns for an output of 1.0.
    pub const CENTIPAWNS: i32 = 400;
    /// The whole of a correction, as [`share`] gives it.
    pub const WHOLE: i32 = 512;
    /// The centipawns from which none of it counts.
    const DECIDED: i32 = 1300;

    /// How much of the correction counts, given the evaluation without it. Games that are won by so
    /// much teach nothing, and there the layer would only drown the material in noise.
    #[inline(always)]
    pub fn share(evaluation: i32) -> i32 {
        (DECIDED - evaluation.abs()).clamp(0, WHOLE)
    }

    /// The lead that the layer is told of: the evaluation without it, in steps of four centipawns.
    #[inline(always)]
    pub fn lead(evaluation: i32) -> i32 {
        (evaluation / 4).clamp(-255, 255)
    }
}
