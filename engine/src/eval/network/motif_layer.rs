//! The motif layer: a small second network, which corrects the first by a position's
//! [motifs](crate::eval::motifs).
//!
//! ```text
//! the rows of the motifs --.                     .---------------------- weigh --.
//!                           >-- clamp to -1..1, -+                                >-- centipawns
//! the lead, times a row ---'    and square       '-- deep units, SCReLU, weigh --'
//! ```
//!
//! The square of a sum holds the product of each two of its terms, so the layer learns what motifs
//! are worth together: a loose piece, when there is a check to be had. The *lead* is the evaluation
//! so far, by which it learns when an advantage counts for little. The *deep units* weigh those
//! products again, and so learn what several of them are worth together. A move changes many
//! motifs, so the sums are worked out afresh for each position.

use std::array::from_fn;

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::kernel::{self, Block, LANES, PairWeights};
use super::shape::motif::{
    BIAS_ROW, CENTIPAWNS, DEEP_BIAS_ROW, DEEP_BIAS_STEP, DEEP_SHIFT, DEEP_UNITS,
    FIRST_DEEP_OUTPUT_ROW, FIRST_DEEP_ROW, FIRST_OUTPUT_ROW, LEAD_ONE, LEAD_ROW, OUTPUT_ONE, ROWS,
    WHOLE, WIDTH, lead, share,
};
use super::shape::{HIDDEN_ONE, MAX_BUCKETS, bucket};
use crate::chess::{AttackMaps, Position};
use crate::eval::{material, motifs};
use crate::memory::Pages;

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
    /// The deep units' rows again, as the kernel takes them.
    deep_weights: [PairWeights; WIDTH / 2],
    deep_biases: [i32; DEEP_UNITS],
}

impl MotifLayer {
    /// `weights` has all the rows.
    pub fn new(weights: &[i8]) -> std::io::Result<Self> {
        let mut rows: Pages<Row> = Pages::new(ROWS)?;
        for (row, &numbers) in rows.iter_mut().zip(weights.as_chunks().0) {
            *row = Row(numbers);
        }
        let deep_weight = |pair: usize, place: usize| {
            i16::from(rows[FIRST_DEEP_ROW + place / 2].0[2 * pair + place % 2])
        };
        let deep_weights = from_fn(|pair| {
            from_fn(|half| Block(from_fn(|lane| deep_weight(pair, LANES * half + lane))))
        });
        let deep_biases =
            from_fn(|unit| (i32::from(rows[DEEP_BIAS_ROW].0[unit]) * DEEP_BIAS_STEP) << DEEP_SHIFT);
        Ok(Self { rows, deep_weights, deep_biases })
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
                    share => {
                        let sums = self.sums(simd, position, maps, evaluation);
                        self.output(simd, &sums, position) * share / WHOLE
                    }
                }
            },
        )
    }

    /// The hidden units, before their activation.
    #[inline(always)]
    fn sums<S: Simd>(
        &self,
        simd: S,
        position: &Position,
        maps: &AttackMaps,
        evaluation: i32,
    ) -> Units {
        let rows = &self.rows[..ROWS];
        let mut sums = rows[BIAS_ROW].widened();
        motifs::for_each_mapped(
            position,
            maps,
            #[inline(always)]
            |motif| kernel::adjust(simd, &mut sums, [&rows[motif].widened()], []),
        );
        let lead = lead(evaluation) as i16;
        let by_lead = rows[LEAD_ROW].map(|weight| (weight * lead).div_euclid(LEAD_ONE as i16));
        kernel::adjust(simd, &mut sums, [&by_lead], []);
        sums
    }

    #[inline(always)]
    fn output<S: Simd>(&self, simd: S, sums: &Units, position: &Position) -> i32 {
        let bucket = bucket(position.occupied().len(), MAX_BUCKETS);
        let rows = &self.rows[..ROWS];
        let deep = kernel::connect(simd, sums, &self.deep_weights, &self.deep_biases, DEEP_SHIFT);
        let weights = rows[FIRST_OUTPUT_ROW + bucket].widened();
        let deep_weights = rows[FIRST_DEEP_OUTPUT_ROW + bucket].widened();
        let weighed = kernel::weigh(simd, -HIDDEN_ONE, [sums], [&weights])
            + kernel::weigh(simd, 0, [&[deep]], [&deep_weights]);
        weighed / HIDDEN_ONE * CENTIPAWNS / (HIDDEN_ONE * OUTPUT_ONE)
    }
}
