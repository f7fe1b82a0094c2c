//! The history heuristic: which moves have worked before. The bet: a move that cut off in one
//! position will in its neighbours too.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::context::{Context, PieceTo};
use crate::chess::{Move, Piece, Position, Role};
use crate::memory::prefetch;
use crate::search::tunables;

/// No score grows beyond this, either way.
const LIMIT: i32 = 16_384;
/// Below the limit, so that every reward teaches something.
const MOST_EXPECTED: i32 = 14_000;
/// Moves are ordered by their scores shifted right this far, so that any total fits sixteen bits.
pub const COARSE: u32 = 2;
/// The pawn structures that are told apart. A larger table orders no better, even in long searches.
const PAWN_STRUCTURES: usize = 512;

const MAIN_SIZE: usize = 8 * 64 * 64;

type ByPieceTo = [i16; PieceTo::COUNT];
type MainTable = [i16; MAIN_SIZE];

#[derive(bytemuck::Zeroable)]
pub struct History {
    /// The main (butterfly) history: by side and whether each square is attacked, then by origin
    /// and target.
    main: MainTable,
    /// Continuation history: by an earlier move, then by this one.
    continuation: [ByPieceTo; PieceTo::COUNT],
    /// Pawn history: by pawn structure, then by move.
    pawn: [ByPieceTo; PAWN_STRUCTURES],
    /// Capture history: by victim, then by move.
    noisy: [ByPieceTo; 6],
}

impl History {
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(self);
    }

    /// Fades the main history, which is the quickest to go stale as a game moves on.
    pub fn age(&mut self) {
        for score in &mut self.main {
            *score -= *score / tunables::history_ageing() as i16;
        }
    }

    /// The parts of the tables that judge one node's quiet moves.
    #[inline(always)]
    pub fn quiet_scores<'a>(
        &'a self,
        position: &'a Position,
        context: &'a Context,
    ) -> QuietScores<'a> {
        let [one, two, four] = context.earlier;
        let rows = &self.continuation;
        QuietScores {
            position,
            context,
            main: &self.main,
            pawn: &self.pawn[pawn_structure(position)],
            after: [&rows[one.index()], &rows[two.index()], &rows[four.index()]],
        }
    }

    /// Rewards a quiet move in every table. A negative bonus is a penalty. The more that the tables
    /// together expected it, the less they learn.
    #[inline(always)]
    pub fn reward_quiet(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        let expected =
            self.quiet_scores(position, context).of(mv) * tunables::history_expectation() / 100;
        let bonus = bonus - expected.clamp(-MOST_EXPECTED, MOST_EXPECTED) * bonus.abs() / LIMIT;
        let piece_to = PieceTo::of(position, mv);
        self.reward_main(MainIndex::of(position, context, mv), bonus);
        self.reward_continuations(context.earlier, piece_to, bonus);
        nudge(&mut self.pawn[pawn_structure(position)][piece_to.index()], bonus);
    }

    #[inline(always)]
    pub fn reward_main(&mut self, index: MainIndex, bonus: i32) {
        nudge(&mut self.main[index.get()], bonus);
    }

    /// Rewards `reply` as a move to play some time after each of `earlier`.
    #[inline(always)]
    pub fn reward_continuations(&mut self, earlier: [PieceTo; 3], reply: PieceTo, bonus: i32) {
        for earlier in earlier {
            if earlier != PieceTo::NONE {
                nudge(&mut self.continuation[earlier.index()][reply.index()], bonus);
            }
        }
    }

    #[inline(always)]
    pub fn noisy_score(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[victim_index(position, mv)][PieceTo::of(position, mv).index()].into()
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        let row = &mut self.noisy[victim_index(position, mv)];
        nudge(&mut row[PieceTo::of(position, mv).index()], bonus);
    }
}

pub struct QuietScores<'a> {
    position: &'a Position,
    context: &'a Context,
    main: &'a MainTable,
    pawn: &'a ByPieceTo,
    after: [&'a ByPieceTo; 3],
}

impl QuietScores<'_> {
    #[inline(always)]
    pub fn of(&self, mv: Move) -> i32 {
        let piece_to = PieceTo::of(self.position, mv).index();
        let [one, two, four] = self.after;
        i32::from(self.main(mv))
            + i32::from(one[piece_to])
            + i32::from(two[piece_to])
            + ((i32::from(four[piece_to]) + i32::from(self.pawn[piece_to])) >> 1)
    }

    /// The main history's part of [`QuietScores::of`].
    #[inline(always)]
    pub fn main(&self, mv: Move) -> i16 {
        self.main[MainIndex::of(self.position, self.context, mv).get()]
    }

    /// Starts to fetch what [`QuietScores::of_arrivals`] reads.
    #[inline(always)]
    pub fn prefetch_arrivals(&self, piece: Piece) {
        let [one, two, four] = self.after;
        for table in [one, two, four, self.pawn] {
            prefetch(&table[piece as usize * 64]);
            prefetch(&table[piece as usize * 64 + 32]);
        }
    }

    /// The rest of it, made [`COARSE`], for `piece` arriving on each of 32 squares from `first`.
    #[inline(always)]
    pub fn of_arrivals<S: Simd>(&self, simd: S, piece: Piece, first: usize) -> i16x32<S> {
        let start = piece as usize * 64 + first;
        let [one, two, four] = self.after;
        (i16x32::from_slice(simd, &one[start..][..32]) >> COARSE)
            + (i16x32::from_slice(simd, &two[start..][..32]) >> COARSE)
            + (i16x32::from_slice(simd, &four[start..][..32]) >> (COARSE + 1))
            + (i16x32::from_slice(simd, &self.pawn[start..][..32]) >> (COARSE + 1))
    }
}

/// A quiet move's place in the main history.
#[derive(Clone, Copy)]
pub struct MainIndex(u16);

impl MainIndex {
    #[inline(always)]
    pub fn of(position: &Position, context: &Context, mv: Move) -> Self {
        let attacked = |square| u16::from(context.threats.contains(square));
        let row = 4 * position.turn() as u16 + 2 * attacked(mv.from()) + attacked(mv.to());
        Self(row * (64 * 64) + 64 * mv.from().index() as u16 + mv.to().index() as u16)
    }

    #[inline(always)]
    fn get(self) -> usize {
        usize::from(self.0) % MAIN_SIZE
    }
}

#[inline(always)]
fn pawn_structure(position: &Position) -> usize {
    usize::from(position.structure_keys()[0]) % PAWN_STRUCTURES
}

/// No king is ever captured, so its row is free for promotions that capture nothing.
#[inline(always)]
fn victim_index(position: &Position, mv: Move) -> usize {
    position.victim(mv).unwrap_or(Role::King) as usize
}

/// History gravity: adds `bonus`, less of it the nearer the score already is to the limit on that
/// side.
#[inline(always)]
fn nudge(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}
