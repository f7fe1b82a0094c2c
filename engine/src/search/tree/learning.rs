//! What a finished node teaches the rest of the search: move histories, corrections and the hash
//! table.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::move_loop::Best;
use super::node::{Assessment, Node};
use super::worker::Worker;
use crate::chess::Move;
use crate::search::ordering::history::Context;
use crate::search::{Bound, Depth, table, tunables};

/// The first moves that were searched and did not beat alpha.
pub struct Tried(ArrayVec<Move, 32>);

impl Tried {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    #[inline(always)]
    pub fn note(&mut self, mv: Move) {
        if !self.0.is_full() {
            self.0.push(mv);
        }
    }
}

impl<S: Simd> Worker<'_, S> {
    /// `node` has the window that its search began with.
    #[inline(always)]
    pub fn learn(
        &mut self,
        node: &Node,
        known: &Assessment,
        context: &Context,
        best: &Best,
        tried: &Tried,
    ) {
        let bound = Bound::of(best.score, node.alpha, node.beta);
        match best.mv {
            Some(mv) if bound == Bound::Lower => self.credit_cutoff(node, context, mv, tried),
            Some(_) => {}
            None => self.credit_opponent(node, context),
        }
        // A score with moves left out is not the position's.
        if node.excluded.is_some() || node.ply == 0 && !self.root.is_whole() {
            return;
        }
        self.correct_evaluation(node, known, context, best, bound);
        let stored = known.to_stored(best.mv, best.score, bound, node.depth);
        self.table.store(table::key(node.position), node.ply, stored);
    }

    /// Rewards the move that cut off and penalises those before it. A capture says nothing against
    /// quiet moves.
    #[inline(always)]
    fn credit_cutoff(&mut self, node: &Node, context: &Context, best: Move, tried: &Tried) {
        let (position, bonus, best_is_quiet) =
            (node.position, bonus(node.depth), node.position.is_quiet(best));
        self.frame(node.ply).cutoffs += 1;
        if best_is_quiet {
            self.frame(node.ply).killer = Some(best);
            self.data.history.reward_quiet(position, context, best, bonus);
        } else {
            self.data.history.reward_noisy(position, best, bonus);
        }
        for &mv in &tried.0 {
            if !position.is_quiet(mv) {
                self.data.history.reward_noisy(position, mv, -bonus);
            } else if best_is_quiet {
                self.data.history.reward_quiet(position, context, mv, -bonus);
            }
        }
    }

    /// If no move works where one was expected to, the opponent's last move was better than it
    /// looked.
    #[inline(always)]
    fn credit_opponent(&mut self, node: &Node, context: &Context) {
        if node.expects_cutoff
            && node.excluded.is_none()
            && self.ancestor(node.ply, 1).move_is_quiet
        {
            self.data.history.reward_reply(
                context.earlier[1],
                context.earlier[0],
                bonus(node.depth),
            );
        }
    }

    /// The evaluation is not to blame for missing a capture, and a bound shows an error in one
    /// direction only.
    #[inline(always)]
    fn correct_evaluation(
        &mut self,
        node: &Node,
        known: &Assessment,
        context: &Context,
        best: &Best,
        bound: Bound,
    ) {
        if let Some(evaluation) = known.evaluation
            && best.mv.is_none_or(|mv| node.position.is_quiet(mv))
            && bound.settles(best.score, evaluation)
        {
            let averages = self.shared.corrections.look_up(node.position, context.earlier);
            averages.learn(best.score - evaluation, node.depth);
        }
    }
}

#[inline(always)]
fn bonus(depth: Depth) -> i32 {
    (tunables::history_bonus() * (2 * depth - 1) / 2).min(tunables::history_bonus_limit())
}
