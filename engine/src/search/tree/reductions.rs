//! Reductions: searching a move or a node less deeply than its depth asks. Late move reductions
//! (LMR) are the chief kind.

use fearless_simd::Simd;

use super::arithmetic::{logarithm, when, within_a_pawn};
use super::candidate::Candidate;
use super::move_loop::Best;
use super::node::{Assessment, Node};
use super::worker::Worker;
use crate::eval::endings;
use crate::search::{Depth, MAX_DEPTH, tunables};

/// Reductions are worked out in this fraction of a ply.
const PLY: i32 = 1024;

impl<S: Simd> Worker<'_, S> {
    /// Late move reduction (LMR), in plies. With good ordering a late move is rarely best, so a
    /// shallow look is enough. A very promising move may earn a negative one. A desperado must
    /// find the right check every time, so none of those is reduced.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn late_move_reduction<const PV: bool>(
        &self,
        node: &Node,
        known: &Assessment,
        candidate: &Candidate,
        gives_check: bool,
        best: &Best,
    ) -> Depth {
        let is_early = candidate.number <= 1 + i32::from(PV);
        if node.depth < 2 || is_early || gives_check && endings::is_desperado(node.position) {
            return 0;
        }
        let hash_move_is_noisy = known.hash_move.is_some_and(|mv| !node.position.is_quiet(mv));
        let is_easily_refuted = self.ancestor(node.ply + 1, 0).cutoffs > tunables::many_cutoffs();
        let usual_ply = tunables::usual_ply();
        let more = when(node.expects_cutoff, tunables::reduction_cut_node())
            + when(!known.improving, tunables::reduction_not_improving())
            + when(
                candidate.is_quiet() && hash_move_is_noisy,
                tunables::reduction_noisy_hash_move(),
            )
            + (node.ply as i32 - usual_ply).min(usual_ply) * tunables::reduction_per_ply()
            + when(is_easily_refuted, tunables::reduction_many_cutoffs())
            + when(PV && best.mv.is_some(), tunables::reduction_alpha_raised());

        // A singular test may have found a newer killer than the one that was ordered early.
        let is_killer = self.ancestor(node.ply, 0).killer == Some(candidate.mv);
        let is_promising = known.entry.is_some_and(|entry| entry.score > node.alpha);
        let has_wide_window = PV && node.beta - node.alpha > tunables::wide_window();
        let less = when(!candidate.is_quiet(), tunables::reduction_noisy())
            + when(node.position.in_check(), tunables::reduction_evasion())
            + when(
                gives_check && candidate.is_quiet() && !candidate.effects.is_unsafe,
                tunables::reduction_safe_check(),
            )
            + when(candidate.effects.is_threat, tunables::reduction_threat())
            + known.evaluation.map_or(0, |evaluation| within_a_pawn(evaluation - node.alpha))
                * tunables::reduction_lead()
            + when(is_killer, tunables::reduction_killer())
            + when(known.was_principal, tunables::reduction_principal())
            + when(known.was_principal && is_promising, tunables::reduction_promising_principal())
            + when(has_wide_window, tunables::reduction_wide_window())
            + known.complexity * PLY / tunables::reduction_complexity();
        ((lateness(node, candidate) + more - less) / PLY).max(-1)
    }

    /// Hindsight: the depth of a node whose move was reduced, now that its evaluation shows what
    /// the move did. If it helped its maker, or looks good enough already, it was reduced too much;
    /// and if it clearly hurt, too little.
    #[inline(always)]
    pub fn depth_in_hindsight(&self, node: &Node, known: &Assessment) -> Depth {
        let Some(gain) = self.gain_of_last_move(node.ply) else { return node.depth };
        let has_helped = node.reduced_by >= tunables::hindsight_reduction() && gain > 0;
        let is_surprise = known.evaluation < Some(node.alpha - tunables::hindsight_surprise());
        if has_helped || node.reduced_by > 0 && is_surprise {
            node.depth + 1
        } else if node.reduced_by > 0
            && node.depth > 1
            && !known.was_principal
            && gain < -tunables::hindsight_loss()
        {
            node.depth - 1
        } else {
            node.depth
        }
    }
}

/// Internal iterative reduction (IIR). A node that should have a good move but has none stored has
/// not mattered before, and would be dear to search unguided. If it does matter, the next iteration
/// finds a move waiting.
#[inline(always)]
pub fn depth_worth_searching<const PV: bool>(node: &Node, known: &Assessment) -> Depth {
    let unguided =
        known.hash_move.is_none() && node.excluded.is_none() && (PV || node.expects_cutoff);
    node.depth.min(MAX_DEPTH) - Depth::from(unguided && node.depth >= tunables::unguided_depth())
}

/// About the depth that a move would be left with, were it searched.
#[inline(always)]
pub fn likely_depth(node: &Node, candidate: &Candidate) -> Depth {
    (node.depth - lateness(node, candidate) / PLY).max(0)
}

/// The reduction that a move earns by coming late and by its history.
#[inline(always)]
fn lateness(node: &Node, candidate: &Candidate) -> i32 {
    let product = logarithm(node.depth) * logarithm(candidate.number);
    tunables::reduction_base() + tunables::reduction_growth() * product / (32 * 32)
        - candidate.history * PLY / tunables::reduction_history()
}
