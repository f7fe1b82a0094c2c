//! The staged move picker. It hands out a node's moves, likeliest first, generating each kind only
//! when it is reached.
//!
//! The order is: the hash move, captures that do not lose material, the killer, quiet moves, the
//! other captures, and under-promotions.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::context::Context;
use super::history::{COARSE, History};
use super::outlook::Outlook;
use super::queue::Queue;
use super::quiet_moves;
use crate::chess::{Bitboard, MAX_MOVES, Move, Position, Role, Select};
use crate::eval::{exchange_gains, value};
use crate::search::tunables;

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

/// A choice among the quiet moves. Each includes the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quiet {
    Checks,
    /// Checks and threats.
    Forcing,
    All,
}

/// Room for a picker's moves. It stands apart so that the picker is cheap to make and to move.
pub struct MoveBuffer {
    queue: Queue,
    /// The noisy moves that must wait until after the quiet ones, best first.
    deferred: ArrayVec<Move, MAX_MOVES>,
    outlook: Option<Outlook>,
}

impl MoveBuffer {
    #[inline(always)]
    pub fn new() -> Self {
        Self { queue: Queue::new(), deferred: ArrayVec::new(), outlook: None }
    }
}

pub struct Picker<'a, S> {
    simd: S,
    stage: Stage,
    hash_move: Option<Move>,
    killer: Option<Move>,
    wants_quiet: bool,
    wanted: Quiet,
    /// What the queue of quiet moves holds.
    queued: Quiet,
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
        Self {
            simd,
            stage: Stage::HashMove,
            hash_move,
            killer: if killer == hash_move { None } else { killer },
            wants_quiet: true,
            wanted: Quiet::All,
            queued: Quiet::All,
            wants_deferred: true,
            next_deferred: 0,
            buffer,
        }
    }

    /// From now on, the only quiet moves are these and the killer.
    #[inline(always)]
    pub fn keep_to(&mut self, wanted: Quiet) {
        self.wanted = self.wanted.min(wanted);
    }

    /// There is one only once quiet moves, and not just checks or evasions, have been generated.
    #[inline(always)]
    pub fn outlook(&self) -> Option<&Outlook> {
        self.buffer.outlook.as_ref()
    }

    /// The move that is likely to come next.
    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        self.buffer.queue.peek()
    }

    /// From now on, only captures and queenings; and it is for the caller to see whether they lose
    /// material.
    #[inline(always)]
    pub fn keep_to_noisy(&mut self) {
        self.wants_quiet = false;
        self.wants_deferred = false;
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
        if !self.wants_deferred {
            return None;
        }
        self.next_deferred += 1;
        self.buffer.deferred.get(self.next_deferred - 1).copied()
    }

    /// MVV-LVA (most valuable victim first, then least valuable attacker), swayed by capture
    /// history.
    #[inline(always)]
    fn generate_noisy(&mut self, position: &Position, history: &History) {
        let queue = &mut self.buffer.queue;
        queue.open();
        position.for_each_move(
            Select::Noisy,
            #[inline(always)]
            |mv| {
                let promotion = match mv.promotion() {
                    None => 0,
                    Some(Role::Queen) => tunables::victim_weight() * value(Role::Queen),
                    Some(_) => UNDER_PROMOTION,
                };
                let score = tunables::victim_weight() * position.victim(mv).map_or(0, value)
                    + history.noisy_score(position, mv);
                let cost = tunables::mover_weight() * position.mover(mv).role() as i32;
                queue.push(mv, ((score + promotion - cost) >> COARSE) as i16);
            },
        );
        queue.close(self.simd);
    }

    #[inline(always)]
    fn next_good_noisy(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            let mv = self.buffer.queue.pop(self.simd)?;
            if Some(mv) == self.hash_move {
                continue;
            }
            if mv.promotion().is_none_or(|role| role == Role::Queen)
                && (!self.wants_deferred || is_sound(position, history, mv))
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
            self.generate_quiet(position, history, context);
        }
        if self.wanted < self.queued {
            self.queued = self.wanted;
            let squares = self.wanted_squares(context);
            let is_wanted =
                |mv: Move| squares[position.mover(mv).role() as usize].contains(mv.to());
            self.buffer.queue.retain(self.simd, is_wanted);
        }
        loop {
            let mv = self.buffer.queue.pop(self.simd)?;
            if Some(mv) != self.hash_move && Some(mv) != self.killer {
                return Some(mv);
            }
        }
    }

    #[inline(always)]
    fn generate_quiet(&mut self, position: &Position, history: &History, context: &Context) {
        self.queued = self.wanted;
        self.buffer.queue.open();
        if position.in_check() {
            quiet_moves::add_evasions(&mut self.buffer.queue, position, history, context);
        } else if self.wanted == Quiet::All {
            let MoveBuffer { queue, outlook, .. } = &mut *self.buffer;
            let outlook = outlook.insert(Outlook::new(self.simd, position));
            quiet_moves::add_all(self.simd, queue, position, history, context, &outlook.gains);
        } else {
            if self.wanted == Quiet::Forcing {
                self.buffer.outlook = Some(Outlook::new(self.simd, position));
            }
            let squares = self.wanted_squares(context);
            let MoveBuffer { queue, outlook, .. } = &mut *self.buffer;
            let gains = outlook.as_ref().map(|outlook| &outlook.gains);
            quiet_moves::add_aimed(queue, position, history, context, gains, &squares);
        }
        self.buffer.queue.close(self.simd);
    }

    /// For each role, the targets of its checks, and of its threats if those are wanted.
    #[inline(always)]
    fn wanted_squares(&self, context: &Context) -> [Bitboard; 6] {
        let mut squares = context.checking_squares;
        if let (Quiet::Forcing, Some(outlook)) = (self.wanted, self.outlook()) {
            for (squares, threats) in squares.iter_mut().zip(outlook.threatening_squares) {
                *squares |= threats;
            }
        }
        squares
    }
}

/// Whether a capture loses no material by static exchange evaluation (SEE), or no more than its
/// history excuses.
#[inline(always)]
pub fn is_sound(position: &Position, history: &History, mv: Move) -> bool {
    let excused = history.noisy_score(position, mv) / tunables::history_per_centipawn();
    exchange_gains(position, mv, -excused.max(0))
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::chess::MoveKind;
    use crate::pages::Paged;
    use crate::search::ordering::context::PieceTo;
    use crate::{Random, cpu};

    /// The moves that come before a picker is narrowed, `early` of them, and those that come after.
    fn picked(
        position: &Position,
        history: &History,
        early: usize,
        wanted: Quiet,
    ) -> [Vec<Move>; 2] {
        let context = &Context::new(position, [PieceTo::NONE; 3]);
        let mut buffer = MoveBuffer::new();
        dispatch!(cpu::level(), simd => {
            let mut picker = Picker::all(simd, &mut buffer, None, None);
            let before = (0..early).map_while(|_| picker.next(position, history, context)).collect();
            picker.keep_to(wanted);
            [before, std::iter::from_fn(|| picker.next(position, history, context)).collect()]
        })
    }

    #[test]
    fn a_picker_that_is_narrowed_at_any_time_gives_each_wanted_move_once() {
        let mut random = Random::new(1);
        let history = Paged::<History>::new().unwrap();
        for plies in 0..900 {
            let Some(position) = &Position::start().after_random_moves(plies % 150, &mut random)
            else {
                continue;
            };
            if position.in_check() && plies % 3 != 2 {
                continue;
            }
            let wanted = [Quiet::Checks, Quiet::Forcing, Quiet::All][plies % 3];
            let outlook = dispatch!(cpu::level(), simd => Outlook::new(simd, position));
            let context = Context::new(position, [PieceTo::NONE; 3]);
            let [before, mut after] = picked(position, &history, random.below(8), wanted);
            let is_wanted = |&mv: &Move| {
                let is_check =
                    mv.kind() != MoveKind::Castle && context.is_direct_check(position, mv);
                let is_threat = wanted == Quiet::Forcing && outlook.tactics(position, mv).is_threat;
                wanted == Quiet::All || !position.is_quiet(mv) || is_check || is_threat
            };
            let mut expected = position.legal_moves();
            expected.retain(|mv| is_wanted(mv) && !before.contains(mv));
            for moves in [&mut expected, &mut after] {
                moves.sort_by_key(|mv| mv.bits());
            }
            assert_eq!(after, expected, "after {plies} plies");
        }
    }
}
