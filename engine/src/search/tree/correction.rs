//! Corrects the evaluation by how wrong it has lately been in positions that share a feature with
//! this one.
//!
//! The bet: what the evaluation misses about a pawn structure or an arrangement of pieces, it
//! misses every time.

use crate::chess::Position;
use crate::pages::prefetch;
use crate::search::ordering::history::{PieceTo, zeroed};
use crate::search::{Depth, tunables};

const SLOTS: usize = 1 << 14;
/// The pawns, White's pieces, Black's pieces, and the last two moves.
const FEATURES: usize = 4;
/// Averages are kept in this fraction of a centipawn.
const GRAIN: i32 = 128;
/// The greatest average error, in centipawns.
const LIMIT: i32 = 128;
/// A search of one ply moves an average by about this fraction of its error.
const INERTIA: i32 = 64;

/// By feature and side to move, then by the feature's hash.
pub struct Corrections(Box<[[i16; SLOTS]; 2 * FEATURES]>);

impl Default for Corrections {
    fn default() -> Self {
        Self(zeroed())
    }
}

impl Corrections {
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// Finds a position's averages, and starts to fetch them from memory.
    #[inline(always)]
    pub fn look_up(&self, position: &Position, last_moves: [PieceTo; 2]) -> Averages<'_> {
        let mut averages = [&0; FEATURES];
        for (average, (row, slot)) in averages.iter_mut().zip(places(position, last_moves)) {
            *average = &self.0[row][slot];
            prefetch(*average);
        }
        Averages(averages)
    }

    /// Notes that a search came out `error` centipawns above the corrected evaluation. Deep ones
    /// count for more.
    #[inline(always)]
    pub fn learn(
        &mut self,
        position: &Position,
        last_moves: [PieceTo; 2],
        error: i32,
        depth: Depth,
    ) {
        let limit = LIMIT * GRAIN;
        let step = (error * depth * GRAIN / INERTIA).clamp(-limit / 4, limit / 4);
        for (row, slot) in places(position, last_moves) {
            let average = &mut self.0[row][slot];
            *average += (step - i32::from(*average) * step.abs() / limit) as i16;
        }
    }
}

pub struct Averages<'a>([&'a i16; FEATURES]);

impl Averages<'_> {
    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn correction(&self) -> i32 {
        let mut total = 0;
        for &average in self.0 {
            total += i32::from(average);
        }
        total * tunables::correction_weight() / (100 * GRAIN)
    }
}

#[inline(always)]
fn places(position: &Position, last_moves: [PieceTo; 2]) -> [(usize, usize); FEATURES] {
    let [pawns, white, black] = position.structure_keys();
    let moves = last_moves[0].index() * (PieceTo::COUNT + 1) + last_moves[1].index();
    let place =
        |feature: usize, hash: usize| (2 * feature + position.turn() as usize, hash % SLOTS);
    [place(0, pawns.into()), place(1, white.into()), place(2, black.into()), place(3, moves)]
}
