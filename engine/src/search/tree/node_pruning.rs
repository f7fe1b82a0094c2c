//! Forward pruning of nodes: bets that settle a whole node without searching its moves. None is
//! made on the principal variation or in check.

use fearless_simd::Simd;

use super::arithmetic::{when, within_a_pawn};
use super::node::{Assessment, Node};
use super::worker::{Stopped, Worker};
use crate::chess::Move;
use crate::eval::exchange_gains_under;
use crate::platform::without_pause;
use crate::search::ordering::context::Context;
use crate::search::ordering::picker::{MoveBuffer, Picker};
use crate::search::{Bound, Score, table, tunables};

type Verdict = Result<Option<Score>, Stopped>;

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub fn prune_whole_node(&mut self, node: &Node, known: &Assessment) -> Verdict {
        let Some(estimate) = known.estimate() else { return Ok(None) };
        if node.excluded.is_some() || node.beta.is_decisive() {
            return Ok(None);
        }
        let their_gain = self.gain_of_last_move(node.ply).unwrap_or(0);
        if let Some(score) = reverse_futility(node, known, estimate, their_gain) {
            return Ok(Some(score));
        }
        if let Some(score) = self.razor(node, estimate)? {
            return Ok(Some(score));
        }
        if let Some(score) = self.null_move(node, known, estimate)? {
            return Ok(Some(score));
        }
        self.probcut(node, known)
    }

    /// Razoring. So far behind near the horizon, only a capture can help; if none does, give up. It
    /// misses quiet mates.
    #[inline(always)]
    fn razor(&mut self, node: &Node, estimate: Score) -> Verdict {
        if node.depth > tunables::razor_depth()
            || estimate + tunables::razor_margin() * node.depth > node.alpha
        {
            return Ok(None);
        }
        let score = self.quiesce::<false>(node.position, node.ply, node.alpha, node.beta)?;
        Ok((score <= node.alpha).then_some(score))
    }

    /// Null move pruning (NMP). If we can pass and still reach beta, a real move surely would. That
    /// is false in zugzwang, which is common with only king and pawns; so a deep pass is verified by
    /// a search of the real moves.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, known: &Assessment, estimate: Score) -> Verdict {
        let margin = (tunables::null_move_margin()
            - tunables::null_move_margin_per_ply() * node.depth)
            .max(0);
        let is_worth_trying = node.may_pass
            && node.depth >= tunables::null_move_depth()
            && estimate >= node.beta
            && known.evaluation >= Some(node.beta + margin)
            && node.position.has_pieces(node.position.turn());
        if !is_worth_trying {
            return Ok(None);
        }
        let Some(passed) = &without_pause!(node.position.after_pass()) else { return Ok(None) };
        self.descend_by_pass(passed, node.ply)?;
        let lead = ((estimate - node.beta) / tunables::null_move_lead())
            .min(tunables::null_move_lead_limit());
        let depth = node.depth
            - tunables::null_move_reduction()
            - node.depth / tunables::null_move_divisor()
            - lead;
        let reply = Node { may_pass: false, ..node.scout(passed, depth, node.beta) };
        let score = -self.search::<false>(reply)?;
        let verification = Node { depth, may_pass: false, ..*node };
        if score < node.beta
            || node.depth >= tunables::null_move_verified_depth()
                && self.search::<false>(verification)? < node.beta
        {
            return Ok(None);
        }
        Ok(Some(if score.is_decisive() { node.beta } else { score }))
    }

    /// ProbCut. A capture that beats beta by a wide margin in a shallow search would beat it in a
    /// deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, known: &Assessment) -> Verdict {
        let position = node.position;
        let depth = node.depth - tunables::probcut_reduction();
        let target = node.beta + tunables::probcut_margin();
        let Some(evaluation) = known.evaluation else { return Ok(None) };
        let is_promising =
            known.entry.map_or(evaluation >= node.beta, |entry| entry.score >= target);
        let has_quiet_move = known.hash_move.is_some_and(|mv| position.is_quiet(mv));
        if depth <= 0
            || !node.expects_cutoff
            || !is_promising
            || has_quiet_move
            || target.is_decisive()
        {
            return Ok(None);
        }
        let context = self.context(position, node.ply);
        let mut buffer = MoveBuffer::new();
        let mut picker = Picker::all(self.simd, &mut buffer, known.hash_move, None);
        picker.keep_to_noisy();
        let gain = (target - evaluation).max(0);
        while let Some(mv) = without_pause!(self.next_gaining(node, &context, &mut picker, gain)) {
            self.table.prefetch(position.likely_key_after(mv));
            let child = without_pause!(position.after(mv));
            self.descend(position, mv, &child, node.ply)?;
            let mut score = -self.search::<false>(node.scout(&child, 0, target))?;
            if score >= target {
                score = -self.search::<false>(node.scout(&child, depth, target))?;
            }
            self.ascend();
            if score >= target {
                let stored = known.to_stored(Some(mv), score, Bound::Lower, depth + 1);
                without_pause!(self.table.store(table::key(position), node.ply, stored));
                return Ok(Some(score.pulled_towards(node.beta)));
            }
        }
        Ok(None)
    }

    /// The next move whose exchange wins `gain` centipawns.
    #[inline(always)]
    fn next_gaining(
        &self,
        node: &Node,
        context: &Context,
        picker: &mut Picker<S>,
        gain: i32,
    ) -> Option<Move> {
        loop {
            let mv = picker.next(self.sources(node.position, node.ply, context))?;
            if exchange_gains_under(context.threats, node.position, mv, gain)
                && !self.overlooks(node.position, mv, node.ply)
            {
                return Some(mv);
            }
        }
    }
}

/// Reverse futility pruning (RFP). So far ahead near the horizon, the opponent has too few moves to
/// catch up. It misses deep threats.
#[inline(always)]
fn reverse_futility(
    node: &Node,
    known: &Assessment,
    estimate: Score,
    their_gain: i32,
) -> Option<Score> {
    let margin = tunables::reverse_futility_base()
        + tunables::reverse_futility_margin() * node.depth
        + when(!known.improving, tunables::reverse_futility_not_improving())
        + when(!node.expects_cutoff, tunables::reverse_futility_surprise())
        - when(known.hash_move.is_some(), tunables::reverse_futility_hash_move())
        - tunables::reverse_futility_per_man() * node.men_beyond_usual()
        + within_a_pawn(their_gain) * tunables::reverse_futility_their_gain() / 100
        + known.complexity * tunables::reverse_futility_complexity() / 100;
    let is_far_ahead = estimate - margin.max(tunables::reverse_futility_floor()) >= node.beta;
    (is_far_ahead && node.depth <= tunables::reverse_futility_depth() && !known.was_principal)
        .then(|| estimate.pulled_towards(node.beta))
}
