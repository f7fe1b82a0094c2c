//! The NNUE (efficiently updatable neural network) that gives the positional term.

mod accumulator;
mod file;
mod kernel;
pub mod shape;

use std::path::Path;
use std::sync::Arc;

pub(crate) use accumulator::{Accumulators, MAX_LINE};
use file::declared_width;
pub use file::{NetworkError, Weights};
use kernel::{Block, LANES};
use once_cell::sync::Lazy;

const EMBEDDED_FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/embedded.nnue"));
/// The embedded network's width in blocks.
pub(super) const EMBEDDED_BLOCKS: usize = declared_width(EMBEDDED_FILE) / LANES;

static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
    Arc::new(
        Network::from_bytes(EMBEDDED_FILE).expect("the network embedded at build time is sound"),
    )
});

/// A checked network, laid out for vector instructions.
pub struct Network {
    input: Vec<Block>,
    hidden_bias: Vec<Block>,
    output: Vec<Block>,
    output_bias: Vec<i32>,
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
    fn blocks(&self) -> usize {
        self.hidden_bias.len()
    }

    /// The weights from one input to the hidden layer, which is `blocks` wide.
    #[inline(always)]
    fn row(&self, input: usize, blocks: usize) -> &[Block] {
        &self.input[input * blocks..(input + 1) * blocks]
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Network(width {}, {} buckets)", self.blocks() * LANES, self.output_bias.len())
    }
}
