//! Hands out a node's moves, likeliest first, generating each kind only when it is reached.
//!
//! The order is: the hash move, captures that do not lose material, the killer, quiet moves, and the other captures.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use crate::chess::{MAX_MOVES, Move, Position, Role, Select};
use crate::eval::{exchange_gains, value};

/// A pawn's worth of victim counts for this many hundred points of history.
const VICTIM_WEIGHT: i32 = 24;
/// Points of history for each centipawn that a capture may lose and still come early.
const HISTORY_PER_CENTIPAWN: i32 = 64;
/// Points of history that a quiet move gets for giving check.
const CHECK_BONUS: i32 = 10_000;
/// Puts a noisy move behind every quiet one.
const DEMOTION: i32 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Rest,
}

/// A move under its score, so that comparing the numbers compares the scores. The low 16 bits are free.
#[derive(Clone, Copy)]
struct Ranked(i64);

impl Ranked {
    #[inline(always)]
    fn new(mv: Move) -> Self {
        Self(i64::from(mv.bits()) << 16)
    }

    #[inline(always)]
    fn add(&mut self, points: i32) {
        self.0 += i64::from(points) << 32;
    }

    #[inline(always)]
    fn is_demoted(self) -> bool {
        ((self.0 >> 32) as i32) < -DEMOTION / 2
    }

    #[inline(always)]
    fn mv(self) -> Move {
        Move::from_nonzero_bits((self.0 >> 16) as u16)
    }
}

/// Room for a picker's moves. It stands apart so that the picker is cheap to make and to move.
pub struct MoveBuffer(ArrayVec<Ranked, MAX_MOVES>);

impl MoveBuffer {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }
}

pub struct Picker<'a> {
    stage: Stage,
    hash_move: Option<Move>,
    killer: Option<Move>,
    wants_quiet: bool,
    wants_demoted: bool,
    /// How many demoted moves are at the front of `waiting`.
    demoted: usize,
    waiting: &'a mut ArrayVec<Ranked, MAX_MOVES>,
}

impl<'a> Picker<'a> {
    /// Every legal move. The two suggestions may be any moves at all.
    #[inline(always)]
    pub fn all(buffer: &'a mut MoveBuffer, hash_move: Option<Move>, killer: Option<Move>) -> Self {
        let (killer, waiting) = (killer.filter(|_| killer != hash_move), &mut buffer.0);
        Self { stage: Stage::HashMove, hash_move, killer, wants_quiet: true, wants_demoted: true, demoted: 0, waiting }
    }

    /// From now on, no quiet move.
    #[inline(always)]
    pub fn skip_quiet(&mut self) {
        if self.wants_quiet && self.stage == Stage::Rest {
            self.waiting.truncate(self.demoted);
        }
        self.wants_quiet = false;
    }

    /// From now on, only captures and queenings; and it is for the caller to see whether they lose material.
    #[inline(always)]
    pub fn keep_to_noisy(&mut self) {
        self.wants_quiet = false;
        self.wants_demoted = false;
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, history: &History, context: &Context) -> Option<Move> {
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
        if !self.wants_demoted {
            return None;
        }
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiet;
            self.killer = self.killer.filter(|&mv| self.wants_quiet && position.is_quiet(mv));
            if let Some(mv) = self.killer
                && position.is_legal(mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateQuiet {
            (self.stage, self.demoted) = (Stage::Rest, self.waiting.len());
            if self.wants_quiet {
                self.generate_quiet(position, history, context);
            }
        }
        loop {
            let mv = self.take(self.best_index()?);
            if Some(mv) != self.hash_move && Some(mv) != self.killer {
                return Some(mv);
            }
        }
    }

    /// Biggest victim first. Under-promotions wait until the end.
    #[inline(always)]
    fn generate_noisy(&mut self, position: &Position, history: &History) {
        for ranked in self.generate(position, Select::Noisy) {
            let mv = ranked.mv();
            let promotion = match mv.promotion() {
                None => 0,
                Some(Role::Queen) => VICTIM_WEIGHT * value(Role::Queen),
                Some(_) => -2 * DEMOTION,
            };
            let score = VICTIM_WEIGHT * position.victim(mv).map_or(0, value) + history.noisy_score(position, mv);
            ranked.add(score + promotion - position.mover(mv).role() as i32);
        }
    }

    #[inline(always)]
    fn generate_quiet(&mut self, position: &Position, history: &History, context: &Context) {
        let scores = history.quiet_scores(position, context);
        for ranked in self.generate(position, Select::Quiet) {
            let mv = ranked.mv();
            ranked.add(scores.of(mv) + CHECK_BONUS * i32::from(context.is_direct_check(position, mv)));
        }
    }

    /// Adds moves to those waiting, and returns them to be scored.
    #[inline(always)]
    fn generate(&mut self, position: &Position, select: Select) -> &mut [Ranked] {
        let (before, waiting) = (self.waiting.len(), &mut *self.waiting);
        position.for_each_move(select, |mv| waiting.push(Ranked::new(mv)));
        &mut waiting[before..]
    }

    #[inline(always)]
    fn next_good_noisy(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            let index = self.best_index()?;
            let mv = Some(self.waiting[index]).filter(|best| !best.is_demoted())?.mv();
            let allowance = || (history.noisy_score(position, mv) / HISTORY_PER_CENTIPAWN).max(0);
            if Some(mv) == self.hash_move {
                self.take(index);
            } else if !self.wants_demoted || exchange_gains(position, mv, -allowance()) {
                return Some(self.take(index));
            } else {
                self.waiting[index].add(-DEMOTION);
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, index: usize) -> Move {
        let (taken, last) = (self.waiting[index], self.waiting.len() - 1);
        self.waiting[index] = self.waiting[last];
        self.waiting.truncate(last);
        taken.mv()
    }

    /// With each index in the free bits, one maximum finds the best move and its place, and has no branch to mispredict.
    #[inline(always)]
    fn best_index(&self) -> Option<usize> {
        let mut best = i64::MIN;
        for (index, ranked) in self.waiting.iter().enumerate() {
            best = best.max(ranked.0 | index as i64);
        }
        (!self.waiting.is_empty()).then_some(usize::from(best as u16))
    }
}
