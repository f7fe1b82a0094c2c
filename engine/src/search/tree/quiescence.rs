//! Quiescence search. Beyond the horizon, it plays out captures until the position is quiet enough
//! for its evaluation to be believed.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;

use super::move_loop::Best;
use super::node::Assessment;
use super::worker::{Stopped, Worker};
use crate::chess::{Move, Position};
use crate::eval::{exchange_gains_under, value};
use crate::search::ordering::Sources;
use crate::search::ordering::context::Context;
use crate::search::ordering::noisy_moves::is_sound;
use crate::search::ordering::picker::{MoveBuffer, Picker};
use crate::search::{Bound, Score, table, tunables};

/// The moves of one node, as they are gone through.
struct Captures<'a, S> {
    picker: Picker<'a, S>,
    context: Context,
    searched: i32,
    /// Whether the next move is a quiet hash move that has done well.
    is_hash_moves_turn: bool,
}

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub fn quiesce<const PV: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Stopped> {
        self.simd.vectorize(
            #[inline(always)]
            move || self.quiesce_in_stages::<PV>(position, ply, alpha, beta),
        )
    }

    #[inline(always)]
    fn quiesce_in_stages<const PV: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Stopped> {
        let (known, mut best) = match self.stand_pat::<PV>(position, ply, beta) {
            Break(score) => return Ok(score),
            Continue((known, score)) => (known, Best { score, mv: None }),
        };
        self.try_captures::<PV>(position, ply, (alpha.max(best.score), beta), &known, &mut best)?;
        let mut bound = Bound::Upper;
        if best.score >= beta {
            best.score = best.score.pulled_towards(beta);
            bound = Bound::Lower;
        }
        let stored = known.to_stored(best.mv, best.score, bound, 0);
        self.table.store(table::key(position), ply, stored);
        Ok(best.score)
    }

    /// The mover need not capture, so it can "stand pat" on the evaluation; except in check. This
    /// breaks with the score if that, a draw or the transposition table settles it.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn stand_pat<const PV: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        beta: Score,
    ) -> ControlFlow<Score, (Assessment, Score)> {
        if PV {
            self.enter_principal_node(ply);
        }
        if let Some(score) = self.settled_by_a_draw(position, ply, beta) {
            return Break(score);
        }
        let averages = self.shared.corrections.look_up(position, self.earlier_moves(ply));
        self.map_attacks(position, ply);
        let stored = self.table.probe(table::key(position), ply);
        let entry = stored.and_then(|stored| stored.entry);
        if !PV
            && let Some(entry) = entry
            && entry.settles(beta)
        {
            return Break(entry.score);
        }
        self.evaluate(position, ply, stored, &averages);
        let known = self.assess::<PV>(ply, entry);
        let score = if PV { known.evaluation } else { known.estimate() };
        let score = score.unwrap_or(-Score::mate_at(ply));
        if score >= beta { Break(score.pulled_towards(beta)) } else { Continue((known, score)) }
    }

    #[inline(always)]
    fn try_captures<const PV: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        (mut alpha, beta): (Score, Score),
        known: &Assessment,
        best: &mut Best,
    ) -> Result<(), Stopped> {
        let mut buffer = MoveBuffer::new();
        let mut captures = Captures {
            context: self.context(ply),
            picker: Picker::all(self.simd, &mut buffer, known.hash_move, None),
            searched: 0,
            is_hash_moves_turn: has_good_quiet_move(position, known),
        };
        while let Some(mv) = self.next_capture(position, ply, alpha, known, &mut captures, best) {
            let child = position.after(mv);
            self.descend(position, mv, &child, ply)?;
            let score = -self.quiesce::<PV>(&child, ply + 1, -beta, -alpha)?;
            self.ascend();
            best.score = best.score.max(score);
            if score > alpha {
                best.mv = Some(mv);
                alpha = score;
                if PV {
                    self.extend_variation(ply, mv);
                }
                if score >= beta {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The next move that is worth a search. In check, a few of any kind are, and more until one
    /// avoids mate. Otherwise the only quiet one is a hash move that has done well.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn next_capture(
        &self,
        position: &Position,
        ply: usize,
        alpha: Score,
        known: &Assessment,
        Captures { picker, context, searched, is_hash_moves_turn }: &mut Captures<S>,
        best: &mut Best,
    ) -> Option<Move> {
        let sources = self.sources(position, ply, context);
        loop {
            let is_evading = position.in_check() && *searched < tunables::quiescence_evasions();
            if !*is_hash_moves_turn && !is_evading && !best.score.is_loss() {
                picker.keep_to_noisy();
            }
            *is_hash_moves_turn = false;
            let mv = picker.next(sources)?;
            if !best.score.is_loss() && !context.earlier[0].ended_on(mv.to()) {
                if let Some(futility_value) = futility_value(sources, known, mv, alpha) {
                    best.score = best.score.max(futility_value);
                    continue;
                } else if *searched >= tunables::quiescence_moves()
                    && !sources.maps.is_direct_check(position, mv)
                {
                    continue;
                }
            }
            self.table.prefetch(position.likely_key_after(mv));
            if (best.score.is_loss() || is_sound(position, sources.maps, sources.history, mv))
                && !self.overlooks(position, mv, ply)
            {
                *searched += 1;
                return Some(mv);
            }
        }
    }
}

#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn has_good_quiet_move(position: &Position, known: &Assessment) -> bool {
    known.entry.is_some_and(|entry| entry.bound != Bound::Upper)
        && known.hash_move.is_some_and(|mv| position.is_quiet(mv) && position.is_legal(mv))
}

/// Delta pruning: the most that a plain capture is thought able to score, if that is too little. It
/// is judged first by its victim, and then by the whole exchange.
#[inline(always)]
fn futility_value(
    Sources { position, maps, .. }: Sources,
    known: &Assessment,
    mv: Move,
    alpha: Score,
) -> Option<Score> {
    let victim = position.victim(mv).filter(|_| mv.promotion().is_none())?;
    let evaluation = known.evaluation?.centipawns();
    let by_victim =
        Score::from_centipawns(evaluation + value(victim) + tunables::quiescence_futility_margin());
    if by_victim <= alpha {
        return Some(by_victim);
    }
    let by_exchange = Score::from_centipawns(evaluation + tunables::quiescence_exchange_margin());
    (by_exchange < alpha && !exchange_gains_under(maps.threats, position, mv, alpha - by_exchange))
        .then_some(by_exchange)
}
