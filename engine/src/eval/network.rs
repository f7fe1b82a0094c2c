//! The network's shape, which `docs/network.md` explains.
//!
//! ```text
//! men, as the mover sees them ----> width sums --.
//!                    (same weights)               >-- clamp to 0..1, square, weigh ----> centipawns
//! men, as the opponent sees them -> width sums --'
//! ```

use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::kernel::{Block, LANES};
use super::weights::{NetworkError, Weights, declared_width};
use crate::chess::{Color, Piece, Position, Square};

/// One input for each of own and enemy, role and square.
pub const INPUTS: usize = 768;
/// The width is a multiple of this.
pub const WIDTH_STEP: usize = LANES;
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

const EMBEDDED_FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/embedded.nnue"));
/// The embedded network's width in blocks.
pub(super) const EMBEDDED_BLOCKS: usize = declared_width(EMBEDDED_FILE) / LANES;

static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
    Arc::new(
        Network::from_bytes(EMBEDDED_FILE).expect("the network embedded at build time is sound"),
    )
});

/// One side's view of the board: its own end at the bottom, and its king on the left half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The bits of an input's number that differ from those in White's unmirrored view.
    flips: usize,
}

impl View {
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

/// A checked network, laid out for vector instructions.
pub struct Network {
    pub(super) input: Vec<Block>,
    pub(super) hidden_bias: Vec<Block>,
    pub(super) output: Vec<Block>,
    pub(super) output_bias: Vec<i32>,
}

impl Network {
    /// The network that is built into the engine.
    pub(crate) fn embedded() -> Arc<Self> {
        Arc::clone(&EMBEDDED)
    }

    /// Reads a network file.
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        Weights::open(path).map(Self::laid_out)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Weights::from_bytes(bytes).map(Self::laid_out)
    }

    fn laid_out(weights: Weights) -> Self {
        let blocks = |numbers: Vec<i16>| numbers.as_chunks().0.iter().copied().map(Block).collect();
        let [input, hidden_bias, output] =
            [weights.input, weights.hidden_bias, weights.output].map(blocks);
        Self { input, hidden_bias, output, output_bias: weights.output_bias }
    }

    /// The width in blocks.
    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.hidden_bias.len()
    }

    /// The weights from one input to the hidden layer, which is `blocks` wide.
    #[inline(always)]
    pub(super) fn row(&self, input: usize, blocks: usize) -> &[Block] {
        &self.input[input * blocks..(input + 1) * blocks]
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Network(width {}, {} buckets)", self.blocks() * LANES, self.output_bias.len())
    }
}
