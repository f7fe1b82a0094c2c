//! A network's weights in memory, and the step from its accumulators to centipawns.

use std::path::Path;
use std::sync::Arc;

use fearless_simd::{Simd, dispatch};
use once_cell::sync::Lazy;

use super::file::{NetworkError, Weights, declared_width};
use super::kernel::{self, Block, LANES};
use super::motif_layer::MotifLayer;
use super::shape::{self, CENTIPAWNS, HIDDEN_ONE, INPUTS, KingMap, OUTPUT_ONE, Perspective};
use crate::chess::{AttackMaps, Color, Position};
use crate::cpu;
use crate::memory::Pages;

const EMBEDDED_FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/embedded.nnue"));
/// The embedded network's width in blocks.
pub(super) const EMBEDDED_BLOCKS: usize = declared_width(EMBEDDED_FILE) / LANES;

static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
    Arc::new(Network::from_bytes(EMBEDDED_FILE).expect("the embedded network is sound"))
});

impl Weights {
    /// Those of the network that is built into the engine.
    pub fn embedded() -> Self {
        Self::from_bytes(EMBEDDED_FILE).expect("the embedded network is sound")
    }
}

/// An NNUE: a checked network, laid out for vector instructions. All threads share one.
pub struct Network {
    king_map: KingMap,
    input: Pages<Block>,
    pub(super) hidden_bias: Vec<Block>,
    output: Vec<Block>,
    output_bias: Vec<i32>,
    motif_layer: Option<MotifLayer>,
}

impl Network {
    /// The network that is built into the engine.
    pub(crate) fn embedded() -> Arc<Self> {
        Arc::clone(&EMBEDDED)
    }

    /// Reads a network file.
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        Self::laid_out(Weights::open(path)?)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Self::laid_out(Weights::from_bytes(bytes)?)
    }

    fn laid_out(weights: Weights) -> Result<Self, NetworkError> {
        let blocks = |numbers: &[i16]| numbers.as_chunks().0.iter().copied().map(Block).collect();
        let mut input = Pages::new(weights.input.len() / LANES)?;
        for (block, &numbers) in input.iter_mut().zip(weights.input.as_chunks().0) {
            *block = Block(numbers);
        }
        Ok(Self {
            king_map: weights.king_map,
            input,
            hidden_bias: blocks(&weights.hidden_bias),
            output: blocks(&weights.output),
            output_bias: weights.output_bias,
            motif_layer: weights.motif_layer.as_deref().map(MotifLayer::new).transpose()?,
        })
    }

    /// Its verdict in centipawns for the side to move, worked out from nothing.
    pub(crate) fn output(&self, position: &Position) -> i32 {
        dispatch!(cpu::level(), simd => {
            let mut accumulators = [self.hidden_bias.clone(), self.hidden_bias.clone()];
            for (sums, color) in accumulators.iter_mut().zip(Color::ALL) {
                let perspective = self.perspective(position, color);
                for (square, piece) in position.men() {
                    let row = self.row(perspective.input(piece, square), self.blocks());
                    kernel::adjust(simd, sums, [row], []);
                }
            }
            let [white, black] = &accumulators;
            let verdict = self.output_from(simd, [white, black], self.blocks(), position);
            self.with_motifs(simd, verdict, position, &AttackMaps::of(position))
        })
    }

    /// Its verdict before the motif layer's, given White's and Black's accumulators for `position`.
    #[inline(always)]
    pub(super) fn output_from<S: Simd>(
        &self,
        simd: S,
        [white, black]: [&[Block]; 2],
        blocks: usize,
        position: &Position,
    ) -> i32 {
        let ours_first =
            if position.turn() == Color::White { [white, black] } else { [black, white] };
        let bucket = shape::bucket(position.occupied().len(), self.output_bias.len());
        let (ours, theirs) = self.output[2 * bucket * blocks..][..2 * blocks].split_at(blocks);
        let weighed = kernel::weigh(simd, 0, ours_first, [ours, theirs]);
        let output = i64::from(weighed / HIDDEN_ONE) + i64::from(self.output_bias[bucket]);
        (output * i64::from(CENTIPAWNS) / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as i32
    }

    /// That verdict with the correction of the motif layer, if there is one.
    #[inline(always)]
    pub(crate) fn with_motifs<S: Simd>(
        &self,
        simd: S,
        verdict: i32,
        position: &Position,
        maps: &AttackMaps,
    ) -> i32 {
        match &self.motif_layer {
            Some(layer) => verdict + layer.correction(simd, position, maps, verdict),
            None => verdict,
        }
    }

    #[inline(always)]
    pub(super) fn perspective(&self, position: &Position, color: Color) -> Perspective {
        Perspective::bucketed(position, color, &self.king_map)
    }

    /// The width in blocks.
    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.hidden_bias.len()
    }

    pub(super) fn king_buckets(&self) -> usize {
        self.input.len() / (INPUTS * self.blocks())
    }

    /// The weights from one input to the hidden layer, which is `blocks` wide.
    #[inline(always)]
    pub(super) fn row(&self, input: usize, blocks: usize) -> &[Block] {
        &self.input[input * blocks..][..blocks]
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Network(width {}, {} buckets)", self.blocks() * LANES, self.output_bias.len())
    }
}
