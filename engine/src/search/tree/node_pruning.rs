//! Bets that settle a whole node without searching its moves. None is made on the principal
//! variation or in check.

use fearless_simd::Simd;

use super::node::{Assessment, Node};
use super::worker::{Stopped, Worker};
use crate::eval::exchange_gains;
use crate::search::ordering::context::{Context, PieceTo};
use crate::search::ordering::picker::{MoveBuffer, Picker};
use crate::search::{Bound, Depth, Score, table, tunables};

const RAZOR_DEPTH: Depth = 3;
const NULL_MOVE_DEPTH: Depth = 3;
/// From here on a pass must be confirmed by a search of real moves, in case of zugzwang.
const VERIFIED_NULL_MOVE_DEPTH: Depth = 14;
const PROBCUT_REDUCTION: Depth = 4;

type Verdict = Result<Option<Score>, Stopped>;

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub fn prune_whole_node(&mut self, node: &Node, known: &Assessment) -> Verdict {
        let Some(estimate) = known.estimate() else { return Ok(None) };
        if node.excluded.is_some() || node.beta.is_decisive() {
            return Ok(None);
        }
        if let Some(score) = reverse_futility(node, known, estimate) {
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

    /// So far behind near the horizon, only a capture can help; if none does, give up. It misses
    /// quiet mates.
    #[inline(always)]
    fn razor(&mut self, node: &Node, estimate: Score) -> Verdict {
        if node.depth > RAZOR_DEPTH || estimate + tunables::razor_margin() * node.depth > node.alpha
        {
            return Ok(None);
        }
        let score = self.quiesce::<false>(node.position, node.ply, node.alpha, node.beta)?;
        Ok((score <= node.alpha).then_some(score))
    }

    /// If we can pass and still reach beta, a real move surely would. That is false in zugzwang,
    /// which is common with only king and pawns.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, known: &Assessment, estimate: Score) -> Verdict {
        let may_pass = node.depth >= NULL_MOVE_DEPTH
            && estimate >= node.beta
            && known.evaluation >= Some(node.beta)
            && self.ancestor(node.ply, 1).piece_to != PieceTo::NONE
            && node.position.has_pieces(node.position.turn());
        if !may_pass {
            return Ok(None);
        }
        let Some(passed) = &node.position.after_pass() else { return Ok(None) };
        self.descend_by_pass(passed, node.ply)?;
        let lead = ((estimate - node.beta) / tunables::null_move_lead()).min(3);
        let depth = node.depth - tunables::null_move_reduction() - node.depth / 3 - lead;
        let score = -self.search::<false>(node.scout(passed, depth, node.beta))?;
        if score < node.beta
            || node.depth >= VERIFIED_NULL_MOVE_DEPTH && !self.holds_without_passing(node, depth)?
        {
            return Ok(None);
        }
        Ok(Some(if score.is_decisive() { node.beta } else { score }))
    }

    /// Searches the node again, dressed as the reply to a pass so that it cannot begin with one.
    #[inline(always)]
    fn holds_without_passing(&mut self, node: &Node, depth: Depth) -> Result<bool, Stopped> {
        let last_move = std::mem::replace(&mut self.frame(node.ply - 1).piece_to, PieceTo::NONE);
        let score = self.search::<false>(Node { depth, ..*node })?;
        self.frame(node.ply - 1).piece_to = last_move;
        Ok(score >= node.beta)
    }

    /// A capture that beats beta by a wide margin in a shallow search would beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, known: &Assessment) -> Verdict {
        let (position, depth) = (node.position, node.depth - PROBCUT_REDUCTION);
        let target = node.beta + tunables::probcut_margin();
        let known_to_fail =
            known.entry.is_some_and(|entry| entry.depth > depth && entry.score < target);
        let Some(evaluation) =
            known.evaluation.filter(|_| depth > 0 && !known_to_fail && !target.is_decisive())
        else {
            return Ok(None);
        };
        let context = Context::without_quiet_moves(self.earlier_moves(node.ply));
        let mut buffer = MoveBuffer::new();
        let mut picker = Picker::all(self.simd, &mut buffer, known.hash_move, None);
        picker.keep_to_noisy();
        while let Some(mv) = picker.next(position, &self.data.history, &context) {
            if !exchange_gains(position, mv, (target - evaluation).max(0)) {
                continue;
            }
            self.table.prefetch(position.likely_key_after(mv));
            let child = position.after(mv);
            self.descend(position, mv, &child, node.ply)?;
            let mut score = -self.search::<false>(node.scout(&child, 0, target))?;
            if score >= target {
                score = -self.search::<false>(node.scout(&child, depth, target))?;
            }
            self.ascend();
            if score >= target {
                let stored = known.to_stored(Some(mv), score, Bound::Lower, depth + 1);
                self.table.store(table::key(position), node.ply, stored);
                return Ok(Some(score));
            }
        }
        Ok(None)
    }
}

/// So far ahead near the horizon, the opponent has too few moves to catch up. It misses deep
/// threats.
#[inline(always)]
fn reverse_futility(node: &Node, known: &Assessment, estimate: Score) -> Option<Score> {
    let margin = tunables::reverse_futility_margin() * (node.depth - Depth::from(known.improving))
        + known.margin_of_doubt();
    (node.depth <= tunables::reverse_futility_depth() && estimate - margin >= node.beta)
        .then(|| node.beta + (estimate - node.beta) / 2)
}
