//! Forward pruning of single moves. Near the horizon, a move is dropped if it comes late, cannot
//! reach alpha, has always failed, or loses material.

use super::candidate::Candidate;
use super::node::{Assessment, Node};
use super::reductions;
use crate::eval::exchange_gains;
use crate::search::{Depth, tunables};

pub enum Pruning {
    None,
    ThisMove,
    /// This move, and the quiet moves after it, which look worse still.
    AllQuietMoves,
}

#[inline(always)]
pub fn pruning(node: &Node, known: &Assessment, candidate: &Candidate) -> Pruning {
    let allowed_loss = if candidate.is_quiet() {
        let depth = reductions::likely_depth(node, candidate);
        if is_late(node, known, candidate)
            || is_futile(node, known, depth) && !candidate.is_direct_check
        {
            return Pruning::AllQuietMoves;
        }
        if has_always_failed(node, candidate) {
            return Pruning::ThisMove;
        }
        tunables::quiet_exchange_margin() * depth * depth
    } else {
        tunables::noisy_exchange_margin() * node.depth
    };
    if loses_more_than(allowed_loss, node, candidate) { Pruning::ThisMove } else { Pruning::None }
}

/// Late move pruning (LMP). With good ordering, a quiet move this far down is rarely best.
#[inline(always)]
fn is_late(node: &Node, known: &Assessment, candidate: &Candidate) -> bool {
    let enough = tunables::late_move_count() + node.depth * node.depth;
    candidate.number > enough >> u32::from(!known.improving)
}

/// Futility pruning. A quiet move cannot gain enough, in the plies that it would get, to reach
/// alpha.
#[inline(always)]
fn is_futile(node: &Node, known: &Assessment, depth: Depth) -> bool {
    let hope = tunables::futility_margin()
        + tunables::futility_margin_per_ply() * depth
        + known.margin_of_doubt();
    depth <= tunables::futility_depth()
        && known.evaluation.is_some_and(|now| now + hope <= node.alpha)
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
