//! The network's file, which `docs/network.md` lays out.

use std::io::{self, Read};
use std::path::Path;

use super::shape::{INPUTS, MAX_BUCKETS, MAX_WIDTH, OUTPUT_ONE, WIDTH_STEP};

const SIGNATURE: &[u8; 8] = b"PORTNNUE";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 20;
const MAX_FILE_BYTES: u64 = 4 << 20;

/// A network's numbers in the order of its file.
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
    /// Reads a network file.
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        crate::file::open_regular(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads and checks the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let header = bytes
            .get(..HEADER_BYTES)
            .and_then(|head| head.strip_prefix(SIGNATURE))
            .ok_or(NetworkError::Signature)?;
        let [version, width, buckets] =
            std::array::from_fn(|index| u32::from_le_bytes(header.as_chunks().0[index]));
        let (width, buckets) = (width as usize, buckets as usize);
        if version != VERSION {
            return Err(NetworkError::Version(version));
        }
        if width % WIDTH_STEP != 0
            || !(1..=MAX_WIDTH).contains(&width)
            || !(1..=MAX_BUCKETS).contains(&buckets)
        {
            return Err(NetworkError::Shape(width, buckets));
        }
        let checked = checked_bytes(width, buckets);
        if bytes.len() != checked + 8 {
            return Err(NetworkError::Length(checked + 8));
        }
        if bytes[checked..] != checksum(&bytes[..checked]) {
            return Err(NetworkError::Checksum);
        }
        let (input, rest) = bytes[HEADER_BYTES..checked].split_at(2 * width * INPUTS);
        let (hidden_bias, rest) = rest.split_at(2 * width);
        let (output, output_bias) = rest.split_at(4 * width * buckets);
        let numbers = |bytes: &[u8]| {
            bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
        };
        let [input, hidden_bias, output]: [Vec<_>; 3] = [input, hidden_bias, output].map(numbers);
        if output.iter().any(|&weight| i32::from(weight).abs() > OUTPUT_ONE) {
            return Err(NetworkError::Range);
        }
        let output_bias =
            output_bias.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes)).collect();
        Ok(Self { input, hidden_bias, output, output_bias })
    }

    /// The file that [`Weights::from_bytes`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = SIGNATURE.to_vec();
        let header = [VERSION, self.hidden_bias.len() as u32, self.output_bias.len() as u32];
        bytes.extend(header.iter().flat_map(|number| number.to_le_bytes()));
        bytes.extend(
            self.input
                .iter()
                .chain(&self.hidden_bias)
                .chain(&self.output)
                .flat_map(|w| w.to_le_bytes()),
        );
        bytes.extend(self.output_bias.iter().flat_map(|bias| bias.to_le_bytes()));
        bytes.extend(checksum(&bytes));
        bytes
    }
}

/// Why a file is not a network that can be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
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

/// The width in the header of the file to embed. A file of the wrong length stops the build.
pub(super) const fn declared_width(file: &[u8]) -> usize {
    const fn number(file: &[u8], at: usize) -> usize {
        u32::from_le_bytes([file[at], file[at + 1], file[at + 2], file[at + 3]]) as usize
    }
    let is_whole = file.len() > HEADER_BYTES
        && number(file, 12) <= MAX_WIDTH
        && number(file, 16) <= MAX_BUCKETS
        && file.len() == checked_bytes(number(file, 12), number(file, 16)) + 8;
    assert!(is_whole, "the file to embed is not a whole Portcullis network");
    number(file, 12)
}

/// The length of a file up to its checksum.
const fn checked_bytes(width: usize, buckets: usize) -> usize {
    HEADER_BYTES + 2 * width * (INPUTS + 1 + 2 * buckets) + 4 * buckets
}

/// 64-bit FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes()
}
