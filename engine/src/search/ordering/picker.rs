//! Hands out a node's moves, likeliest first, generating each kind only when it is reached.
//!
//! The order is: the hash move, captures that do not lose material, the killer, quiet moves, the
//! other captures, and under-promotions.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::history::{Context, History};
use super::queue::Queue;
use crate::chess::{MAX_MOVES, Move, Position, Role, Select};
use crate::eval::{exchange_gains, value};

/// A pawn's worth of victim counts for this many hundred points of history.
const VICTIM_WEIGHT: i32 = 24;
/// Points that a capture loses for each step from pawn to king of the man that makes it. They only
/// break ties.
const MOVER_WEIGHT: i32 = 4;
/// Points of history for each centipawn that a capture may lose and still come early.
const HISTORY_PER_CENTIPAWN: i32 = 64;
/// Points of history that a quiet move gets for giving check.
const CHECK_BONUS: i32 = 10_000;
/// Puts an under-promotion behind every other move.
const UNDER_PROMOTION: i32 = -100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
}

/// Room for a picker's moves. It stands apart so that the picker is cheap to make and to move.
pub struct MoveBuffer {
    queue: Queue,
    /// The noisy moves that must wait until after the quiet ones, best first.
    deferred: ArrayVec<Move, MAX_MOVES>,
}

impl MoveBuffer {
    #[inline(always)]
    pub fn new() -> Self {
        Self { queue: Queue::new(), deferred: ArrayVec::new() }
    }
}

pub struct Picker<'a, S> {
    simd: S,
    stage: Stage,
    hash_move: Option<Move>,
    killer: Option<Move>,
    wants_quiet: bool,
    wants_deferred: bool,
    next_deferred: usize,
    buffer: &'a mut MoveBuffer,
}

impl<'a, S: Simd> Picker<'a, S> {
    /// Every legal move. The two suggestions may be any moves at all.
    #[inline(always)]
    pub fn all(
        simd: S,
        buffer: &'a mut MoveBuffer,
        hash_move: Option<Move>,
        killer: Option<Move>,
    ) -> Self {
        let (stage, killer) = (Stage::HashMove, killer.filter(|_| killer != hash_move));
        Self {
            simd,
            stage,
            hash_move,
            killer,
            wants_quiet: true,
            wants_deferred: true,
            next_deferred: 0,
            buffer,
        }
    }

    /// From now on, no quiet move.
    #[inline(always)]
    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// From now on, only captures and queenings; and it is for the caller to see whether they lose
    /// material.
    #[inline(always)]
    pub fn keep_to_noisy(&mut self) {
        (self.wants_quiet, self.wants_deferred) = (false, false);
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        context: &Context,
    ) -> Option<Move> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateNoisy;
            if let Some(mv) = self.hash_move
                && (self.wants_quiet || !position.is_quiet(mv))
                && position.is_legal(mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.generate_noisy(position, history);
        }
        if self.stage == Stage::GoodNoisy {
            if let Some(mv) = self.next_good_noisy(position, history) {
                return Some(mv);
            }
            self.stage = Stage::Killer;
        }
        if self.wants_quiet
            && let Some(mv) = self.next_quiet(position, history, context)
        {
            return Some(mv);
        }
        self.next_deferred += 1;
        self.buffer.deferred.get(self.next_deferred - 1).copied().filter(|_| self.wants_deferred)
    }

    /// Biggest victim first.
    #[inline(always)]
    fn generate_noisy(&mut self, position: &Position, history: &History) {
        self.buffer.queue.fill(
            position,
            Select::Noisy,
            #[inline(always)]
            |mv| {
                let promotion = match mv.promotion() {
                    None => 0,
                    Some(Role::Queen) => VICTIM_WEIGHT * value(Role::Queen),
                    Some(_) => UNDER_PROMOTION,
                };
                let score = VICTIM_WEIGHT * position.victim(mv).map_or(0, value)
                    + history.noisy_score(position, mv);
                score + promotion - MOVER_WEIGHT * position.mover(mv).role() as i32
            },
        );
    }

    #[inline(always)]
    fn next_good_noisy(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            let mv = self.buffer.queue.pop(self.simd)?;
            if Some(mv) == self.hash_move {
                continue;
            }
            let allowance = || (history.noisy_score(position, mv) / HISTORY_PER_CENTIPAWN).max(0);
            if mv.promotion().is_none_or(|role| role == Role::Queen)
                && (!self.wants_deferred || exchange_gains(position, mv, -allowance()))
            {
                return Some(mv);
            }
            self.buffer.deferred.push(mv);
        }
    }

    #[inline(always)]
    fn next_quiet(
        &mut self,
        position: &Position,
        history: &History,
        context: &Context,
    ) -> Option<Move> {
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiet;
            if let Some(mv) = self.killer
                && position.is_quiet(mv)
                && position.is_legal(mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            let scores = history.quiet_scores(position, context);
            self.buffer.queue.fill(
                position,
                Select::Quiet,
                #[inline(always)]
                |mv| scores.of(mv) + CHECK_BONUS * i32::from(context.is_direct_check(position, mv)),
            );
        }
        loop {
            let mv = self.buffer.queue.pop(self.simd)?;
            if Some(mv) != self.hash_move && Some(mv) != self.killer {
                return Some(mv);
            }
        }
    }
}
