//! The ways in which a new network may divide the king's squares among its king buckets.

use portcullis_engine::eval::network::shape::KingMap;

/// The numbers of buckets that [`map`] knows.
pub const COUNTS: [usize; 4] = [1, 2, 4, 8];

/// Each rank from the king's own, from the edge of the board to its middle. It is the GPU
/// trainer's map too.
#[rustfmt::skip]
const EIGHT: KingMap = [
    0, 0, 1, 2,
    3, 3, 4, 4,
    5, 5, 6, 6,
    5, 5, 6, 6,
    7, 7, 7, 7,
    7, 7, 7, 7,
    7, 7, 7, 7,
    7, 7, 7, 7,
];

/// The map with one of the [`COUNTS`] of buckets. Each divides those of the next smaller map, so a
/// network can be given more without changing.
pub fn map(count: usize) -> KingMap {
    EIGHT.map(|bucket| bucket / (8 / count) as u8)
}

/// The number of buckets in a map.
pub fn count(map: &KingMap) -> usize {
    map.iter().map(|&bucket| usize::from(bucket) + 1).max().unwrap_or(1)
}
