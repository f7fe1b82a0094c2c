//! History updates: which moves the search rewards and penalises, and by how much.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::node::{Assessment, Node};
use super::worker::Worker;
use crate::chess::Move;
use crate::search::ordering::context::Context;
use crate::search::table::Entry;
use crate::search::{Depth, Score, tunables};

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
    /// Rewards the best move, and more if the evaluation was below alpha. Penalises the others,
    /// but a capture says nothing against quiet moves.
    #[inline(always)]
    pub fn credit_best_move(
        &mut self,
        node: &Node,
        known: &Assessment,
        context: &Context,
        best: Move,
        tried: &Tried,
    ) {
        let position = node.position;
        let history = &mut self.data.history;
        let is_surprise = known.evaluation.is_some_and(|evaluation| evaluation <= node.alpha);
        let penalty = bonus(node.depth);
        let bonus = bonus(node.depth + Depth::from(is_surprise));
        let best_is_quiet = position.is_quiet(best);
        if best_is_quiet {
            history.reward_quiet(position, context, best, bonus);
        } else {
            history.reward_noisy(position, best, bonus);
        }
        for &mv in &tried.0 {
            if !position.is_quiet(mv) {
                history.reward_noisy(position, mv, -penalty);
            } else if best_is_quiet {
                history.reward_quiet(position, context, mv, -penalty);
            }
        }
    }

    /// A fail low at an expected cut node: the opponent's last move was better than it looked.
    #[inline(always)]
    pub fn credit_opponent(&mut self, node: &Node) {
        if let Some(index) = self.ancestor(node.ply, 1).quiet_index
            && node.expects_cutoff
            && node.excluded.is_none()
        {
            self.data.history.reward_main(index, bonus(node.depth));
            self.reward_continuations(node.ply - 1, bonus(node.depth));
        }
    }

    /// A fail high refutes the opponent's last move. If that was its first choice, it was ordered
    /// too early.
    #[inline(always)]
    pub fn blame_opponent(&mut self, node: &Node) {
        let parent = self.ancestor(node.ply, 1);
        if parent.quiet_index.is_some() && parent.move_number == 1 && node.excluded.is_none() {
            self.reward_continuations(node.ply - 1, -bonus(node.depth) / 2);
        }
    }

    /// A fail high from the transposition table teaches what the search would have.
    #[inline(always)]
    pub fn learn_from_table_cutoff(&mut self, node: &Node, entry: &Entry) {
        let position = node.position;
        if entry.score < node.beta {
            return;
        }
        if let Some(mv) = entry.best_move
            && position.is_quiet(mv)
            && position.is_legal(mv)
        {
            let context = Context::new(position, self.earlier_moves(node.ply));
            self.data.history.reward_quiet(position, &context, mv, bonus(node.depth) / 2);
        }
        self.blame_opponent(node);
    }

    /// Credits the last move, if it was quiet, with the change in the evaluation that it made.
    #[inline(always)]
    pub fn learn_from_evaluation(&mut self, ply: usize) {
        if let Some(index) = self.ancestor(ply, 1).quiet_index
            && let Some(gain) = self.gain_of_last_move(ply)
        {
            let limit = tunables::history_gain_limit();
            let bonus = (gain + tunables::history_gain_offset()) * tunables::history_gain_weight();
            self.data.history.reward_main(index, bonus.clamp(-limit, limit));
        }
    }

    /// A quiet move that beat alpha when reduced has been searched again, to `score`.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn learn_from_re_search(&mut self, node: &Node, depth: Depth, score: Score) {
        if self.ancestor(node.ply, 0).quiet_index.is_some() {
            let bonus = if score > node.alpha { bonus(depth) } else { -bonus(depth) };
            self.reward_continuations(node.ply, bonus);
        }
    }

    /// Rewards the move being searched at `ply`, as a sequel to those before it.
    #[inline(always)]
    fn reward_continuations(&mut self, ply: usize, bonus: i32) {
        let earlier = self.earlier_moves(ply);
        let piece_to = self.ancestor(ply, 0).piece_to;
        self.data.history.reward_continuations(earlier, piece_to, bonus);
    }
}

#[inline(always)]
fn bonus(depth: Depth) -> i32 {
    (tunables::history_bonus() * (2 * depth - 1) / 2).min(tunables::history_bonus_limit())
}
