//! Finds magic numbers by seeded trial and error, so every build finds the same ones.

use crate::random::Random;
use crate::rays::{Step, subsets, walk};

/// Maps each arrangement of blockers to a slot: `offset + ((occupied & mask) * factor >> shift)`.
#[derive(Debug)]
#[expect(dead_code, reason = "the fields are written out through `Debug`")]
pub struct Magic {
    mask: u64,
    factor: u64,
    shift: u32,
    offset: u32,
}

/// Finds a magic for a slider on `square`, and appends its slots to `table`.
pub fn find(square: usize, steps: &[Step], table: &mut Vec<u64>, random: &mut Random) -> Magic {
    let mask = squares_that_can_block(square, steps);
    let cases: Vec<_> =
        subsets(mask).map(|blockers| (blockers, walk(square, steps, blockers))).collect();
    let shift = 64 - mask.count_ones();
    loop {
        // Factors with few bits set work far more often, and only if they spread the mask over the
        // top byte.
        let factor = random.bits() & random.bits() & random.bits();
        if (mask.wrapping_mul(factor) >> 56).count_ones() < 6 {
            continue;
        }
        if let Some(slots) = fill_slots(&cases, factor, shift) {
            let offset = table.len() as u32;
            table.extend(slots);
            return Magic { mask, factor, shift, offset };
        }
    }
}

/// A man on the last square of a ray hides nothing, so those squares are left out.
fn squares_that_can_block(square: usize, steps: &[Step]) -> u64 {
    let open = walk(square, steps, 0);
    (0..64).map(|index| 1 << index).filter(|&blocker| walk(square, steps, blocker) != open).sum()
}

/// Fails if two arrangements with different attacks land in one slot.
fn fill_slots(cases: &[(u64, u64)], factor: u64, shift: u32) -> Option<Vec<u64>> {
    let mut slots = vec![0; cases.len()];
    for &(blockers, attacks) in cases {
        let slot = &mut slots[(blockers.wrapping_mul(factor) >> shift) as usize];
        if *slot != 0 && *slot != attacks {
            return None;
        }
        *slot = attacks;
    }
    Some(slots)
}
