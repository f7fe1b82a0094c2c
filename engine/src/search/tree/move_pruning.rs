//! Forward pruning of single moves. Near the horizon, a move is dropped if it comes late, cannot
//! reach alpha, has always failed, or loses material.

use super::candidate::Candidate;
use super::node::{Assessment, Node};
use super::reductions;
use crate::eval::{endings, exchange_gains};
use crate::search::{Depth, Score, tunables};

/// A move that is not to be searched.
pub struct Pruned {
    /// What it is thought able to score, which the node's upper bound must allow for.
    pub hope: Score,
    /// Whether the quiet moves after it go too, since they look worse still.
    pub ends_quiet_moves: bool,
}

const HOPELESS: Pruned = Pruned { hope: Score::WORST_JUDGEMENT, ends_quiet_moves: false };

/// No way out of check is pruned. A check is pruned only for a bad history or for losing material;
/// and a desperado's never, since its loss is stalemate.
#[inline(always)]
pub fn prune(node: &Node, known: &Assessment, candidate: &Candidate) -> Option<Pruned> {
    let evaluation = known.evaluation? + known.margin_of_doubt();
    if candidate.is_quiet() {
        prune_quiet(node, known, candidate, evaluation)
    } else {
        prune_noisy(node, candidate, evaluation)
    }
}

/// Whether the quiet moves from this `number` on, checks aside, are late, or futile even
/// unreduced, so that they need not be generated. If so, what they could score.
#[inline(always)]
pub fn prune_ungenerated(node: &Node, known: &Assessment, number: i32) -> Option<Score> {
    let evaluation = known.evaluation? + known.margin_of_doubt();
    if is_late(node, known, number) {
        return Some(HOPELESS.hope);
    }
    futile_hope(node, evaluation, node.depth)
}

#[inline(always)]
fn prune_quiet(
    node: &Node,
    known: &Assessment,
    candidate: &Candidate,
    evaluation: Score,
) -> Option<Pruned> {
    let depth = reductions::likely_depth(node, candidate);
    if candidate.is_direct_check && endings::is_desperado(node.position) {
        return None;
    } else if !candidate.is_direct_check {
        if is_late(node, known, candidate.number) {
            return Some(Pruned { ends_quiet_moves: true, ..HOPELESS });
        }
        if let Some(hope) = futile_hope(node, evaluation, depth) {
            return Some(Pruned { hope, ends_quiet_moves: true });
        }
    }
    let allowed_loss = tunables::quiet_exchange_margin() * depth * depth;
    (has_always_failed(node, candidate) || loses_more_than(allowed_loss, node, candidate))
        .then_some(HOPELESS)
}

#[inline(always)]
fn prune_noisy(node: &Node, candidate: &Candidate, evaluation: Score) -> Option<Pruned> {
    // Futility pruning, of a capture that loses material.
    let hope = evaluation + tunables::losing_capture_margin() * node.depth;
    if node.depth <= tunables::futility_depth()
        && hope <= node.alpha
        && !candidate.is_direct_check
        && loses_more_than(0, node, candidate)
    {
        return Some(Pruned {
            hope: Score::from_centipawns(hope.centipawns()),
            ends_quiet_moves: false,
        });
    }
    loses_more_than(tunables::noisy_exchange_margin() * node.depth, node, candidate)
        .then_some(HOPELESS)
}

/// Futility pruning: the most that a quiet move could score in `depth` plies, if too little.
#[inline(always)]
fn futile_hope(node: &Node, evaluation: Score, depth: Depth) -> Option<Score> {
    let hope =
        evaluation + tunables::futility_margin() + tunables::futility_margin_per_ply() * depth;
    (depth <= tunables::futility_depth() && hope <= node.alpha)
        .then(|| Score::from_centipawns(hope.centipawns()))
}

/// Late move pruning (LMP). With good ordering, a quiet move this far down is rarely best.
#[inline(always)]
fn is_late(node: &Node, known: &Assessment, number: i32) -> bool {
    let enough = tunables::late_move_count() + node.depth * node.depth;
    number > enough >> u32::from(!known.improving)
}

/// History pruning.
#[inline(always)]
fn has_always_failed(node: &Node, candidate: &Candidate) -> bool {
    node.depth <= tunables::history_pruning_depth()
        && candidate.history < -tunables::history_pruning_margin() * node.depth
}

/// Pruning by static exchange evaluation (SEE).
#[inline(always)]
fn loses_more_than(loss: i32, node: &Node, candidate: &Candidate) -> bool {
    candidate.is_contested && !exchange_gains(node.position, candidate.mv, -loss)
}
