//! The motif layer: a small second network, which corrects the first by a position's
//! [motifs](crate::eval::motifs).
//!
//! ```text
//! the rows of the motifs --.
//!                           >-- clamp to -1..1, square, weigh ----> centipawns
//! the lead, times a row ---'
//! ```
//!
//! The square of a sum holds the product of each two of its terms, so the layer learns what motifs
//! are worth together: a loose piece, when there is a check to be had. The *lead* is the evaluation
//! so far, by which it learns when an advantage counts for little. A move changes many motifs, so
//! the sums are worked out afresh for each position.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::kernel::{self, Block, LANES};
use super::shape::motif::{
    BIAS_ROW, CENTIPAWNS, FIRST_OUTPUT_ROW, LEAD_ONE, LEAD_ROW, OUTPUT_ONE, ROWS, WHOLE, WIDTH,
    lead, share,
};
use super::shape::{HIDDEN_ONE, MAX_BUCKETS, bucket};
use crate::chess::{AttackMaps, Position};
use crate::eval::{material, motifs};
use crate::memory::{Pages, prefetch};

/// A number for each hidden unit.
type Units = [Block; WIDTH / LANES];

/// One cache line of weights.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
struct Row([i8; WIDTH]);

impl Row {
    #[inline(always)]
    fn map(&self, change: impl Fn(i16) -> i16) -> Units {
        let mut units = Units::default();
        for (block, weights) in units.iter_mut().zip(self.0.as_chunks::<LANES>().0) {
            for (unit, &weight) in block.0.iter_mut().zip(weights) {
                *unit = change(weight.into());
            }
        }
        units
    }

    #[inline(always)]
    fn widened(&self) -> Units {
        self.map(|weight| weight)
    }
}

pub struct MotifLayer {
    rows: Pages<Row>,
}

impl MotifLayer {
    /// `weights` has all the rows.
    pub fn new(weights: &[i8]) -> std::io::Result<Self> {
        let mut rows: Pages<Row> = Pages::new(ROWS)?;
        for (row, &numbers) in rows.iter_mut().zip(weights.as_chunks().0) {
            *row = Row(numbers);
        }
        Ok(Self { rows })
    }

    /// The centipawns to add to `verdict`, which is the first network's.
    #[inline(never)]
    pub fn correction<S: Simd>(
        &self,
        simd: S,
        position: &Position,
        maps: &AttackMaps,
        verdict: i32,
    ) -> i32 {
        simd.vectorize(
            #[inline(always)]
            || {
                let evaluation = material(position) + verdict;
                match share(evaluation) {
                    0 => 0,
                    share => self.output(simd, position, maps, evaluation) * share / WHOLE,
                }
            },
        )
    }

    #[inline(always)]
    fn output<S: Simd>(
        &self,
        simd: S,
        position: &Position,
        maps: &AttackMaps,
        evaluation: i32,
    ) -> i32 {
        let rows = &self.rows[..ROWS];
        // The rows come from memory while the other motifs are being found.
        let mut found = ArrayVec::<&Row, { motifs::MOST }>::new();
        motifs::for_each_mapped(
            position,
            maps,
            #[inline(always)]
            |motif| {
                prefetch(&rows[motif]);
                found.push(&rows[motif]);
            },
        );
        let mut sums = rows[BIAS_ROW].widened();
        for row in &found {
            kernel::adjust(simd, &mut sums, [&row.widened()], []);
        }
        let lead = lead(evaluation) as i16;
        let by_lead = rows[LEAD_ROW].map(|weight| (weight * lead).div_euclid(LEAD_ONE as i16));
        kernel::adjust(simd, &mut sums, [&by_lead], []);
        let weights = &rows[FIRST_OUTPUT_ROW + bucket(position.occupied().len(), MAX_BUCKETS)];
        let weighed = kernel::weigh(simd, -HIDDEN_ONE, [&sums], [&weights.widened()]);
        weighed / HIDDEN_ONE * CENTIPAWNS / (HIDDEN_ONE * OUTPUT_ONE)
    }
}
