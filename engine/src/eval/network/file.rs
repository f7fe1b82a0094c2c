//! The network's file, in versions 1 to 4, which `docs/reference/network.md` lays out.

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use super::shape::{
    INPUTS, KingMap, MAX_BUCKETS, MAX_KING_BUCKETS, MAX_WIDTH, ONE_KING_BUCKET, OUTPUT_ONE,
    WIDTH_STEP, motif,
};
use crate::eval::motifs;

const SIGNATURE: &[u8; 8] = b"PORTNNUE";
const NEWEST_VERSION: u32 = 4;
/// The signature, version, width and number of output buckets.
const COMMON_HEADER_BYTES: usize = 20;
/// Version 2 adds the number of king buckets, and their map.
const LONG_HEADER_BYTES: usize = COMMON_HEADER_BYTES + 4 + size_of::<KingMap>();
/// Version 3 adds a motif layer, after the output biases. It has only some of the rows of version
/// 4, and these are their places.
const ROWS_IN_VERSION_3: [Range<usize>; 4] = [
    0..motifs::COUNT_IN_VERSION_3,
    motifs::COUNT / 2..motifs::COUNT / 2 + motifs::COUNT_IN_VERSION_3,
    motif::BIAS_ROW..motif::FIRST_DEEP_ROW,
    motif::FIRST_OUTPUT_ROW..motif::FIRST_DEEP_OUTPUT_ROW,
];
const ROW_COUNT_IN_VERSION_3: usize = 2 * motifs::COUNT_IN_VERSION_3 + 2 + MAX_BUCKETS;
const CHECKSUM_BYTES: usize = 8;

/// A network's numbers in the order of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// Which king bucket each place of the king belongs to.
    pub king_map: KingMap,
    /// For each king bucket, a row of `width` for each input.
    pub input: Vec<i16>,
    /// One for each hidden unit; its length is the width.
    pub hidden_bias: Vec<i16>,
    /// For each output bucket, `width` for the mover's perspective and `width` for the opponent's.
    pub output: Vec<i16>,
    /// One for each output bucket, in units of `1 / (HIDDEN_ONE * OUTPUT_ONE)`.
    pub output_bias: Vec<i32>,
    /// All the rows of the motif layer, if there is one.
    pub motif_layer: Option<Vec<i8>>,
}

impl Weights {
    /// Reads a network file, but no more of it than its header promises.
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        let mut file = crate::file::open_regular(path)?;
        let mut bytes = Vec::new();
        file.by_ref().take(LONG_HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        let promised = Header::read(&bytes)?.file_bytes();
        // One byte more shows a file that is too long.
        bytes.try_reserve_exact(promised).map_err(io::Error::from)?;
        file.take((promised + 1 - bytes.len()) as u64).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads and checks the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let header = Header::read(bytes)?;
        if bytes.len() != header.file_bytes() {
            return Err(NetworkError::Length(header.file_bytes()));
        }
        let (checked, sum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        if sum != checksum(checked) {
            return Err(NetworkError::Checksum);
        }
        let Header { width, buckets, king_buckets, king_map, version, .. } = header;
        let (input, rest) = checked[header.bytes..].split_at(2 * width * INPUTS * king_buckets);
        let (hidden_bias, rest) = rest.split_at(2 * width);
        let (output, rest) = rest.split_at(4 * width * buckets);
        let (output_bias, motif_layer) = rest.split_at(4 * buckets);
        let weights = Self {
            king_map,
            input: numbers(input, i16::from_le_bytes)?,
            hidden_bias: numbers(hidden_bias, i16::from_le_bytes)?,
            output: numbers(output, i16::from_le_bytes)?,
            output_bias: numbers(output_bias, i32::from_le_bytes)?,
            motif_layer: match version {
                ..3 => None,
                3 => Some(rows_of_version_3(motif_layer)),
                4.. => Some(numbers(motif_layer, i8::from_le_bytes)?),
            },
        };
        if weights.output.iter().any(|&weight| i32::from(weight).abs() > OUTPUT_ONE) {
            return Err(NetworkError::Range);
        }
        Ok(weights)
    }

    /// The number of sets of input weights.
    pub fn king_buckets(&self) -> usize {
        self.input.len() / (INPUTS * self.hidden_bias.len()).max(1)
    }

    /// The file that [`Weights::from_bytes`] reads, in the oldest version that can hold it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let older_layer = self.motif_layer.as_deref().and_then(as_version_3);
        let version = match self.motif_layer {
            Some(_) if older_layer.is_some() => 3,
            Some(_) => 4,
            None if self.king_buckets() > 1 => 2,
            None => 1,
        };
        let mut bytes = SIGNATURE.to_vec();
        for number in [version, self.hidden_bias.len(), self.output_bias.len()] {
            bytes.extend((number as u32).to_le_bytes());
        }
        if version >= 2 {
            bytes.extend((self.king_buckets() as u32).to_le_bytes());
            bytes.extend(self.king_map);
        }
        for weights in [&self.input, &self.hidden_bias, &self.output] {
            bytes.extend(weights.iter().flat_map(|weight| weight.to_le_bytes()));
        }
        bytes.extend(self.output_bias.iter().flat_map(|bias| bias.to_le_bytes()));
        let layer = self.motif_layer.iter().flatten().map(|weight| weight.cast_unsigned());
        bytes.extend(older_layer.unwrap_or_else(|| layer.collect()));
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
    #[error("it has format version {0}, and this release reads versions 1 to {NEWEST_VERSION}")]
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
    /// It has too many king buckets, or its map names one that it lacks.
    #[error("its {0} king buckets are more than {MAX_KING_BUCKETS}, or fewer than its map names")]
    KingBuckets(usize),
}

/// The start of a file, checked.
#[derive(Clone, Copy)]
struct Header {
    /// Its own length.
    bytes: usize,
    version: usize,
    width: usize,
    buckets: usize,
    king_buckets: usize,
    king_map: KingMap,
}

impl Header {
    fn read(file: &[u8]) -> Result<Self, NetworkError> {
        if file.len() < COMMON_HEADER_BYTES || !file.starts_with(SIGNATURE) {
            return Err(NetworkError::Signature);
        }
        let mut header = Self::unchecked(file);
        match header.version {
            1 => {}
            2..=4 => {
                let map = file.get(..LONG_HEADER_BYTES).and_then(<[u8]>::last_chunk);
                header.king_map = *map.ok_or(NetworkError::Signature)?;
            }
            version => return Err(NetworkError::Version(version as u32)),
        }
        let Self { width, buckets, king_buckets, king_map, .. } = header;
        let width_fits = width % WIDTH_STEP == 0 && (1..=MAX_WIDTH).contains(&width);
        if !width_fits || !(1..=MAX_BUCKETS).contains(&buckets) {
            return Err(NetworkError::Shape(width, buckets));
        }
        let map_fits = king_map.iter().all(|&bucket| usize::from(bucket) < king_buckets);
        if !map_fits || king_buckets > MAX_KING_BUCKETS {
            return Err(NetworkError::KingBuckets(king_buckets));
        }
        Ok(header)
    }

    /// All but the map, of a file that has at least the common header.
    const fn unchecked(file: &[u8]) -> Self {
        let is_long = field(file, 0) >= 2 && file.len() >= LONG_HEADER_BYTES;
        Self {
            bytes: if is_long { LONG_HEADER_BYTES } else { COMMON_HEADER_BYTES },
            version: field(file, 0),
            width: field(file, 1),
            buckets: field(file, 2),
            king_buckets: if is_long { field(file, 3) } else { 1 },
            king_map: ONE_KING_BUCKET,
        }
    }

    const fn file_bytes(&self) -> usize {
        let rows = INPUTS * self.king_buckets + 1 + 2 * self.buckets;
        let motif_layer = motif::WIDTH
            * match self.version {
                ..3 => 0,
                3 => ROW_COUNT_IN_VERSION_3,
                4.. => motif::ROWS,
            };
        self.bytes + 2 * self.width * rows + 4 * self.buckets + motif_layer + CHECKSUM_BYTES
    }
}

/// The width in the header of the file to embed. A file of the wrong length stops the build.
pub(super) const fn declared_width(file: &[u8]) -> usize {
    let is_whole = file.len() > LONG_HEADER_BYTES && {
        let header = Header::unchecked(file);
        header.width <= MAX_WIDTH
            && header.buckets <= MAX_BUCKETS
            && header.king_buckets <= MAX_KING_BUCKETS
            && file.len() == header.file_bytes()
    };
    assert!(is_whole, "the file to embed is not a whole Portcullis network");
    Header::unchecked(file).width
}

/// One of the 32-bit numbers that follow the signature.
const fn field(file: &[u8], index: usize) -> usize {
    let at = SIGNATURE.len() + 4 * index;
    u32::from_le_bytes([file[at], file[at + 1], file[at + 2], file[at + 3]]) as usize
}

/// The rows that version 3 lacks are zero, so its layer corrects as it always did.
fn rows_of_version_3(bytes: &[u8]) -> Vec<i8> {
    let mut rows = vec![[0; motif::WIDTH]; motif::ROWS];
    for (place, row) in ROWS_IN_VERSION_3.into_iter().flatten().zip(bytes.as_chunks().0) {
        rows[place] = row.map(u8::cast_signed);
    }
    rows.into_flattened()
}

/// Undoes [`rows_of_version_3`], unless that would lose a weight.
fn as_version_3(layer: &[i8]) -> Option<Vec<u8>> {
    let rows = layer.as_chunks::<{ motif::WIDTH }>().0;
    let kept = ROWS_IN_VERSION_3.into_iter().flatten().filter_map(|place| rows.get(place));
    let bytes = Vec::from_iter(kept.flatten().map(|weight| weight.cast_unsigned()));
    (rows_of_version_3(&bytes) == layer).then_some(bytes)
}

/// The largest network has 100 MB of these, which may be more than can be had.
fn numbers<T, const N: usize>(bytes: &[u8], read: impl Fn([u8; N]) -> T) -> io::Result<Vec<T>> {
    let mut numbers = Vec::new();
    numbers.try_reserve_exact(bytes.len() / N)?;
    numbers.extend(bytes.as_chunks().0.iter().copied().map(read));
    Ok(numbers)
}

/// 64-bit FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes()
}
