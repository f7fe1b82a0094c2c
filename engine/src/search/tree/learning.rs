//! What a finished node teaches the rest of the search: move histories, corrections and the
//! transposition table.

use fearless_simd::Simd;

use super::move_history::Tried;
use super::move_loop::Best;
use super::node::{Assessment, Node};
use super::worker::Worker;
use crate::search::ordering::context::Context;
use crate::search::table::{self, Entry, Stored};
use crate::search::{Bound, tunables};

impl<S: Simd> Worker<'_, S> {
    /// `node` has the window that its search began with.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
            Some(mv) => self.credit_best_move(node, known, context, mv, tried),
            None => self.credit_opponent(node),
        }
        if let Some(mv) = best.mv
            && bound == Bound::Lower
        {
            self.frame(node.ply).cutoffs += 1;
            if node.position.is_quiet(mv) {
                self.frame(node.ply).killer = Some(mv);
            }
            self.blame_opponent(node);
        }
        // A score with moves left out is not the position's.
        if node.excluded.is_some() || node.ply == 0 && !self.root.is_whole() {
            return;
        }
        self.correct_evaluation(node, known, best, bound);
        let entry = Entry {
            best_move: best.mv,
            score: best.score,
            bound,
            depth: node.depth,
            was_principal: known.was_principal || self.joins_principal_variation(node, best),
        };
        let stored = Stored { raw_evaluation: known.raw_evaluation, entry: Some(entry) };
        self.table.store(table::key(node.position), node.ply, stored);
    }

    /// A fail low shows that the move before was good. From a principal node, such a move is likely
    /// to be on the principal variation next time.
    #[inline(always)]
    fn joins_principal_variation(&self, node: &Node, best: &Best) -> bool {
        best.mv.is_none()
            && node.depth >= tunables::inherited_principal_depth()
            && self.ancestor(node.ply, 1).was_principal
    }

    /// The evaluation is not to blame for missing a capture, and a bound shows an error in one
    /// direction only. A position that takes no correction, such as a book draw, teaches none.
    #[inline(always)]
    fn correct_evaluation(&mut self, node: &Node, known: &Assessment, best: &Best, bound: Bound) {
        if let Some(evaluation) = known.evaluation
            && best.mv.is_none_or(|mv| node.position.is_quiet(mv))
            && bound.settles(best.score, evaluation)
            && self.ancestor(node.ply, 0).correction.is_some()
        {
            let averages =
                self.shared.corrections.look_up(node.position, self.earlier_moves(node.ply));
            averages.learn(best.score - evaluation, node.depth);
        }
    }
}
