//! The staged move picker. It hands out a node's moves, likeliest first, generating each kind only
//! when it is reached.
//!
//! The order is: the hash move, captures that do not lose material, the killer, quiet moves, the
//! other captures, and under-promotions.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::Sources;
use super::noisy_moves::{self, is_sound};
use super::queue::Queue;
use super::quiet_maps::QuietMaps;
use super::quiet_moves::{self, Quiet};
use crate::chess::{MAX_MOVES, Move, Role};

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
    quiet_maps: Option<QuietMaps>,
}

impl MoveBuffer {
    #[inline(always)]
    pub fn new() -> Self {
        Self { queue: Queue::new(), deferred: ArrayVec::new(), quiet_maps: None }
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
    pub fn quiet_maps(&self) -> Option<&QuietMaps> {
        self.buffer.quiet_maps.as_ref()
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
    pub fn next(&mut self, sources: Sources) -> Option<Move> {
        let Sources { position, maps, history, .. } = sources;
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
            let queue = &mut self.buffer.queue;
            self.simd.vectorize(
                #[inline(always)]
                || noisy_moves::generate(queue, position, maps, history),
            );
        }
        if self.stage == Stage::GoodNoisy {
            if let Some(mv) = self.next_good_noisy(sources) {
                return Some(mv);
            }
            self.stage = Stage::Killer;
        }
        if self.wants_quiet
            && let Some(mv) = self.next_quiet(sources)
        {
            return Some(mv);
        }
        if !self.wants_deferred {
            return None;
        }
        self.next_deferred += 1;
        self.buffer.deferred.get(self.next_deferred - 1).copied()
    }

    #[inline(always)]
    fn next_good_noisy(
        &mut self,
        Sources { position, maps, history, .. }: Sources,
    ) -> Option<Move> {
        loop {
            let mv = self.buffer.queue.pop(self.simd)?;
            if Some(mv) == self.hash_move {
                continue;
            }
            if mv.promotion().is_none_or(|role| role == Role::Queen)
                && (!self.wants_deferred || is_sound(position, maps, history, mv))
            {
                return Some(mv);
            }
            self.buffer.deferred.push(mv);
        }
    }

    #[inline(always)]
    fn next_quiet(&mut self, sources: Sources) -> Option<Move> {
        let Sources { position, maps, .. } = sources;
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
            self.queued = self.wanted;
            let (simd, wanted) = (self.simd, self.wanted);
            let MoveBuffer { queue, quiet_maps, .. } = &mut *self.buffer;
            simd.vectorize(
                #[inline(always)]
                || quiet_moves::generate(simd, wanted, queue, quiet_maps, sources),
            );
        }
        if self.wanted < self.queued {
            self.queued = self.wanted;
            let squares = self.wanted.targets(maps, self.quiet_maps());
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
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::chess::{AttackMaps, MoveKind, Position};
    use crate::memory::Paged;
    use crate::search::ordering::context::{Context, PieceTo};
    use crate::search::ordering::history::History;
    use crate::{Random, cpu};

    /// The moves that come before a picker is narrowed, `early` of them, and those that come after.
    fn picked(
        position: &Position,
        history: &History,
        early: usize,
        wanted: Quiet,
    ) -> [Vec<Move>; 2] {
        let maps = &AttackMaps::of(position);
        let context = &Context::new(position, [PieceTo::NONE; 3]);
        let sources = Sources { position, maps, history, context };
        let mut buffer = MoveBuffer::new();
        dispatch!(cpu::level(), simd => {
            let mut picker = Picker::all(simd, &mut buffer, None, None);
            let before = (0..early).map_while(|_| picker.next(sources)).collect();
            picker.keep_to(wanted);
            [before, std::iter::from_fn(|| picker.next(sources)).collect()]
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
            let maps = &AttackMaps::of(position);
            let quiet_maps = dispatch!(cpu::level(), simd => QuietMaps::new(simd, position, maps));
            let [before, mut after] = picked(position, &history, random.below(8), wanted);
            let is_wanted = |&mv: &Move| {
                let is_check = mv.kind() != MoveKind::Castle && maps.is_direct_check(position, mv);
                let is_threat =
                    wanted == Quiet::Forcing && quiet_maps.effects(position, mv).is_threat;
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
