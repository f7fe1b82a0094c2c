//! The network's shape and its file. `docs/network.md` explains both.
//!
//! ```text
//! men, as the mover sees them ----> width sums --.
//!                    (same weights)               >-- clamp to 0..1, square, weigh ----> centipawns
//! men, as the opponent sees them -> width sums --'
//! ```

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::kernel::{Block, LANES};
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

const SIGNATURE: &[u8; 8] = b"PORTNNUE";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 20;
const MAX_FILE_BYTES: u64 = 4 << 20;

static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
    let bytes = include_bytes!(concat!(env!("OUT_DIR"), "/embedded.nnue"));
    Arc::new(Network::from_bytes(bytes).expect("the network embedded at build time is sound"))
});

/// One side's view of the board: its own end at the bottom, and its king on the left half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    color: Color,
    square_flip: usize,
}

impl View {
    /// How `color` sees `position`.
    #[inline(always)]
    pub fn new(position: &Position, color: Color) -> Self {
        let mirror = if position.king(color).file() >= 4 { 7 } else { 0 };
        Self { color, square_flip: (color as usize * 56) ^ mirror }
    }

    /// The input that a man switches on.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        (piece as usize ^ self.color as usize) * 64 + (square.index() ^ self.square_flip)
    }
}

/// Which of `buckets` sets of output weights judges a position with so many men.
#[inline(always)]
pub fn bucket(men: usize, buckets: usize) -> usize {
    (men.clamp(1, 32) - 1) * buckets / 32
}

/// A network's numbers in the order of its file, unchecked.
#[derive(Clone, Debug)]
pub struct Weights {
    /// A row of `width` for each input.
    pub input: Vec<i16>,
    /// One for each hidden unit; its length is the width.
    pub hidden_bias: Vec<i16>,
    /// For each bucket, `width` for the mover's view and then `width` for the opponent's.
    pub output: Vec<i16>,
    /// One for each bucket, in units of `1 / (HIDDEN_ONE * OUTPUT_ONE)`.
    pub output_bias: Vec<i32>,
}

impl Weights {
    /// The file that [`Network::from_bytes`] checks and reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = SIGNATURE.to_vec();
        let header = [VERSION, self.hidden_bias.len() as u32, self.output_bias.len() as u32];
        bytes.extend(header.iter().flat_map(|number| number.to_le_bytes()));
        bytes.extend(self.input.iter().chain(&self.hidden_bias).chain(&self.output).flat_map(|w| w.to_le_bytes()));
        bytes.extend(self.output_bias.iter().flat_map(|bias| bias.to_le_bytes()));
        bytes.extend(checksum(&bytes));
        bytes
    }
}

/// Why a file is not a network that can be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not begin as a network does.
    #[error("it is not a Portcullis network")]
    Signature,
    /// It comes from a later release.
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    /// Its width or number of buckets is not allowed.
    #[error("its shape (width {0}, {1} buckets) is not supported")]
    Shape(usize, usize),
    /// It is shorter or longer than its header says.
    #[error("it should be {0} bytes long")]
    Length(usize),
    /// Its contents have changed since it was written.
    #[error("it is damaged: the checksum does not match")]
    Checksum,
    /// An output weight would overflow the arithmetic.
    #[error("it has an output weight that is too large")]
    Range,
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
    pub fn embedded() -> Arc<Self> {
        Arc::clone(&EMBEDDED)
    }

    /// Reads a network file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        crate::file::open_regular(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let header = bytes.get(..HEADER_BYTES).and_then(|head| head.strip_prefix(SIGNATURE)).ok_or(Error::Signature)?;
        let [version, width, buckets] = std::array::from_fn(|index| u32::from_le_bytes(header.as_chunks().0[index]));
        let (width, buckets) = (width as usize, buckets as usize);
        if version != VERSION {
            return Err(Error::Version(version));
        }
        if width % WIDTH_STEP != 0 || !(1..=MAX_WIDTH).contains(&width) || !(1..=MAX_BUCKETS).contains(&buckets) {
            return Err(Error::Shape(width, buckets));
        }
        let checked = HEADER_BYTES + 2 * width * (INPUTS + 1 + 2 * buckets) + 4 * buckets;
        if bytes.len() != checked + 8 {
            return Err(Error::Length(checked + 8));
        }
        if bytes[checked..] != checksum(&bytes[..checked]) {
            return Err(Error::Checksum);
        }
        let (input, rest) = bytes[HEADER_BYTES..checked].split_at(2 * width * INPUTS);
        let (hidden_bias, rest) = rest.split_at(2 * width);
        let (output, output_bias) = rest.split_at(4 * width * buckets);
        let [input, hidden_bias, output] = [input, hidden_bias, output].map(blocks);
        if output.iter().flat_map(|block| block.0).any(|weight| i32::from(weight).abs() > OUTPUT_ONE) {
            return Err(Error::Range);
        }
        let output_bias = output_bias.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes)).collect();
        Ok(Self { input, hidden_bias, output, output_bias })
    }

    /// The width in blocks.
    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.hidden_bias.len()
    }

    /// The weights from one input to the hidden layer.
    #[inline(always)]
    pub(super) fn row(&self, input: usize) -> &[Block] {
        &self.input[input * self.blocks()..(input + 1) * self.blocks()]
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Network(width {}, {} buckets)", self.blocks() * LANES, self.output_bias.len())
    }
}

fn blocks(bytes: &[u8]) -> Vec<Block> {
    let numbers = bytes.as_chunks::<2>().0.as_chunks::<LANES>().0;
    numbers.iter().map(|block| Block(block.map(i16::from_le_bytes))).collect()
}

/// 64-bit FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes()
}
