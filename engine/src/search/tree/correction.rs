//! Correction history: corrects the evaluation by how wrong it has lately been in positions that
//! share a feature with this one.
//!
//! The bet: what the evaluation misses about a pawn structure or an arrangement of pieces, it
//! misses every time. All threads share the tables, and a lesson that is lost in a race does no
//! harm.

use std::io;
use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use crate::chess::{Color, Game, Position, Role};
use crate::memory::{Paged, prefetch};
use crate::search::ordering::context::PieceTo;
use crate::search::{Depth, tunables};

/// The pawns, White's pieces and Black's pieces.
const STRUCTURES: usize = 3;
/// Those, and the last move paired with each of the moves two and four plies ago.
const FEATURES: usize = STRUCTURES + 2;
/// The hashes of a structure that are told apart for each thread, and for any number of threads.
const HASHES_PER_THREAD: usize = 1 << 14;
const MAX_HASHES: usize = 1 << 16;
/// The sides of a pair's two moves go together, so one is left out of the index.
const PAIRS: usize = PieceTo::COUNT * PieceTo::COUNT / 2;
/// Averages are kept in this fraction of a centipawn.
const GRAIN: i32 = 128;

pub struct Corrections {
    tables: Paged<Tables>,
    /// The bits of a structure's hash that are used.
    hash_mask: u16,
}

#[derive(bytemuck::Zeroable)]
struct Tables {
    /// By structure, its hash and the side to move.
    structures: [[[AtomicI16; 2]; MAX_HASHES]; STRUCTURES],
    pairs: [[AtomicI16; PAIRS]; 2],
}

impl Corrections {
    pub fn new() -> io::Result<Self> {
        let mut corrections = Self { tables: Paged::new()?, hash_mask: 0 };
        corrections.make_room_for(1);
        Ok(corrections)
    }

    /// One thread keeps to a part of each table, which stays in its cache.
    pub fn make_room_for(&mut self, threads: usize) {
        let hashes = threads.clamp(1, MAX_HASHES / HASHES_PER_THREAD).next_power_of_two()
            * HASHES_PER_THREAD;
        self.hash_mask = (hashes - 1) as u16;
    }

    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.tables);
    }

    /// Finds a position's averages, and starts to fetch them from memory.
    #[inline(always)]
    pub fn look_up(
        &self,
        position: &Position,
        [last, second, fourth]: [PieceTo; 3],
    ) -> Averages<'_> {
        let tables = &*self.tables;
        let [pawns, white, black] = position.structure_keys();
        let (turn, last) = (position.turn() as usize, last.index_within_side());
        let averages = [
            &tables.structures[0][usize::from(pawns & self.hash_mask)][turn],
            &tables.structures[1][usize::from(white & self.hash_mask)][turn],
            &tables.structures[2][usize::from(black & self.hash_mask)][turn],
            &tables.pairs[0][second.index() * PieceTo::COUNT / 2 + last],
            &tables.pairs[1][fourth.index() * PieceTo::COUNT / 2 + last],
        ];
        for average in averages {
            prefetch(average);
        }
        Averages(averages)
    }
}

/// Whether what was learned from a search of `last` bears on the game's position: if the game has
/// passed through it, or at most two men stand elsewhere, as after a step either way. In another
/// position the same pieces and moves mean something else, and the corrections would mislead.
pub fn still_apply(last: &Position, game: &Game) -> bool {
    let mut arrivals = 0;
    for color in Color::ALL {
        for role in Role::ALL {
            arrivals += (game.position().pieces(color, role) & !last.pieces(color, role)).len();
        }
    }
    arrivals <= 2 || game.history().iter().rev().any(|(earlier, _)| earlier.key() == last.key())
}

/// The average errors for one position's features.
pub struct Averages<'a>([&'a AtomicI16; FEATURES]);

impl Averages<'_> {
    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn correction(&self) -> i32 {
        let mut total = 0;
        for average in self.0 {
            total += i32::from(average.load(Relaxed));
        }
        total * tunables::correction_weight() / (100 * GRAIN)
    }

    /// Notes that a search came out `error` centipawns above the corrected evaluation. Deep ones
    /// count for more.
    #[inline(always)]
    pub fn learn(&self, error: i32, depth: Depth) {
        let limit = tunables::correction_limit() * GRAIN;
        let step =
            (error * depth * GRAIN / tunables::correction_inertia()).clamp(-limit / 4, limit / 4);
        for average in self.0 {
            let old = i32::from(average.load(Relaxed));
            average.store((old + step - old * step.abs() / limit) as i16, Relaxed);
        }
    }
}
