//! The slow and obvious way to find attacks: walk outwards one square at a time.
//!
//! Every table is filled from these walks, and the tests check the magic look-ups against them.

/// A step of so many files and ranks.
pub type Step = (i32, i32);

pub const ROOK: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
pub const BISHOP: [Step; 4] = [(1, 1), (-1, -1), (1, -1), (-1, 1)];

/// The squares reached from `square` by repeating each step, up to and including the first occupied
/// one.
pub fn walk(square: usize, steps: &[Step], occupied: u64) -> u64 {
    let mut reached = 0;
    for (across, up) in steps {
        let (mut file, mut rank) = (square as i32 % 8 + across, square as i32 / 8 + up);
        while (0..8).contains(&file) && (0..8).contains(&rank) {
            let bit = 1 << (rank * 8 + file);
            reached |= bit;
            if occupied & bit != 0 {
                break;
            }
            (file, rank) = (file + across, rank + up);
        }
    }
    reached
}

/// Every subset of `set`, the empty one first.
pub fn subsets(set: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0), move |&subset: &u64| {
        Some(subset.wrapping_sub(set) & set).filter(|&next| next != 0)
    })
}
