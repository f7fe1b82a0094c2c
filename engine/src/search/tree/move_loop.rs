//! The move loop: principal variation search (PVS).
//!
//! The first move is expected to be best. Each later one is only asked whether it beats alpha, at a
//! reduced depth if it looks poor, and is searched in full only if it does.

use fearless_simd::Simd;

use super::candidate::Candidate;
use super::extensions::Extension;
use super::move_history::Tried;
use super::move_pruning::{prune, prune_by_kind};
use super::node::{Assessment, Node};
use super::worker::{Stopped, Worker};
use crate::chess::{Move, Position};
use crate::search::ordering::context::Context;
use crate::search::ordering::picker::{MoveBuffer, Picker};
use crate::search::{Depth, Score, tunables};

/// The result of a node's moves.
pub struct Best {
    pub score: Score,
    /// Only a move that beat alpha is known to be the best.
    pub mv: Option<Move>,
}

/// The moves of one node, as they are gone through.
struct Moves<'a, S> {
    picker: Picker<'a, S>,
    context: Context,
    /// The killer that the picker was given.
    killer: Option<Move>,
    /// How many have been searched or pruned.
    count: i32,
}

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub fn try_moves<const PV: bool>(
        &mut self,
        asked: Node,
        known: &Assessment,
    ) -> Result<Score, Stopped> {
        let mut node = asked;
        let context = self.context(node.ply);
        let mut buffer = MoveBuffer::new();
        let killer = self.frame(node.ply).killer;
        let picker = Picker::all(self.simd, &mut buffer, known.hash_move, killer);
        let mut moves = Moves { picker, context, killer, count: 0 };
        self.frame(node.ply + 1).killer = None;
        let mut best = Best { score: -Score::INFINITE, mv: None };
        let mut tried = Tried::new();

        while let Some(candidate) = self.next_candidate::<PV>(&node, known, &mut moves, &mut best) {
            let depth = match self.extension::<PV>(&node, known, candidate.mv)? {
                Extension::Plies(plies) => node.depth - 1 + plies,
                Extension::MultiCut(score) => return Ok(known.within_proof(score)),
            };
            let score = self.search_move::<PV>(&node, known, &candidate, depth, &best)?;
            best.score = best.score.max(score);
            if score <= node.alpha {
                tried.note(candidate.mv);
                continue;
            }
            best.mv = Some(candidate.mv);
            node.alpha = score;
            if score >= node.beta {
                break;
            }
        }

        if moves.count == 0 {
            return Ok(known.within_proof(self.score_without_moves(&node, known)));
        }
        best.score = known.within_proof(best.score);
        self.learn(&asked, known, &moves.context, &best, &tried);
        Ok(best.score)
    }

    /// The next move that is worth a search. Those that are pruned on the way raise the best score
    /// to what they are thought able to reach.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn next_candidate<const PV: bool>(
        &self,
        node: &Node,
        known: &Assessment,
        Moves { picker, context, killer, count }: &mut Moves<S>,
        best: &mut Best,
    ) -> Option<Candidate> {
        let position = node.position;
        let is_root = PV && node.ply == 0;
        let sources = self.sources(position, node.ply, context);
        loop {
            // Nothing is pruned until some move has avoided mate, or a mate could be claimed
            // falsely.
            let may_prune = !is_root && best.score > Score::WORST_JUDGEMENT;
            if may_prune && let Some(pruned) = prune_by_kind(node, known, *count + 1) {
                picker.keep_to(pruned.leaves);
                best.score = best.score.max(pruned.futility_value);
            }
            let mv = picker.next(sources)?;
            if Some(mv) == node.excluded || is_root && !self.root.is_open(mv) {
                continue;
            } else if self.overlooks(position, mv, node.ply) {
                // A move that was never looked at may well have avoided mate.
                best.score = best.score.max(Score::WORST_JUDGEMENT);
                continue;
            }
            self.table.prefetch(position.likely_key_after(mv));
            *count += 1;
            let candidate = Candidate::new(sources, picker.quiet_maps(), mv, *count);
            if may_prune && let Some(pruned) = prune(node, known, &candidate, *killer) {
                picker.keep_to(pruned.leaves);
                best.score = best.score.max(pruned.futility_value);
                continue;
            }
            if let Some(next) = picker.peek() {
                self.table.prefetch(position.likely_key_after(next));
            }
            return Some(candidate);
        }
    }

    /// Mate or stalemate, unless there were moves that were left out or overlooked.
    #[cold]
    fn score_without_moves(&self, node: &Node, known: &Assessment) -> Score {
        match known.evaluation {
            _ if node.excluded.is_some() => node.alpha,
            None => -Score::mate_at(node.ply),
            Some(_) if node.position.count_moves() == 0 => self.draw_score(node.ply),
            Some(evaluation) => evaluation,
        }
    }

    #[inline(always)]
    fn search_move<const PV: bool>(
        &mut self,
        node: &Node,
        known: &Assessment,
        candidate: &Candidate,
        mut depth: Depth,
        best: &Best,
    ) -> Result<Score, Stopped> {
        let is_root = PV && node.ply == 0;
        let nodes_before =
            if is_root { self.begin_root_move(candidate.mv, candidate.number) } else { 0 };
        let child = node.position.after(candidate.mv);
        self.descend(node.position, candidate.mv, &child, node.ply)?;
        let frame = self.frame(node.ply);
        frame.quiet_index = candidate.quiet_index;
        frame.move_number = candidate.number;
        let mut score = Score::INFINITE;
        if !PV || candidate.number > 1 {
            let checks = child.in_check();
            let reduction = self.late_move_reduction::<PV>(node, known, candidate, checks, best);
            (score, depth) = self.scout_move(node, &child, depth, reduction, best.score)?;
        }
        if PV && score > node.alpha {
            score = -self.search::<true>(node.child(&child, depth))?;
        }
        self.ascend();
        if PV && score > node.alpha {
            self.extend_variation(node.ply, candidate.mv);
        }
        if is_root {
            self.end_root_move(node, candidate.mv, score, nodes_before);
        }
        Ok(score)
    }

    /// The null-window search, which asks whether a move beats alpha: first at a reduced depth, and
    /// if so again. Also returns the depth that the move has earned, which is a ply more for a big
    /// surprise and a ply less for a tiny one.
    #[inline(always)]
    fn scout_move(
        &mut self,
        node: &Node,
        child: &Position,
        mut depth: Depth,
        reduction: Depth,
        best: Score,
    ) -> Result<(Score, Depth), Stopped> {
        let target = node.alpha + 1;
        let reduced = (depth - reduction).max(1);
        if reduction != 0 && reduced != depth {
            let score = -self.search::<false>(Node {
                expects_cutoff: true,
                reduced_by: depth - reduced,
                ..node.scout(child, reduced, target)
            })?;
            if score < target {
                return Ok((score, depth));
            }
            depth += Depth::from(score > best + tunables::deeper_margin())
                - Depth::from(score < best + depth);
            if depth <= reduced {
                return Ok((score, depth));
            }
            let score = -self.search::<false>(node.scout(child, depth, target))?;
            self.learn_from_re_search(node, depth, score);
            return Ok((score, depth));
        }
        Ok((-self.search::<false>(node.scout(child, depth, target))?, depth))
    }
}
