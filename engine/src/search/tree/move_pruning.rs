//! Forward pruning of single moves. A move is dropped if it loses more material than its depth
//! allows, or if its *prospects* are below zero.
//!
//! Prospects weigh the chance that a quiet move beats alpha against the cost of finding out. They
//! are late move, futility and history pruning in one sum with the policy, so that a move which is
//! poor on all counts goes, and a threat stays though it comes late.

use super::arithmetic::{logarithm, when};
use super::candidate::Candidate;
use super::node::{Assessment, Node};
use super::reductions;
use crate::chess::Move;
use crate::eval::{endings, exchange_gains};
use crate::search::ordering::quiet_moves::Quiet;
use crate::search::{Depth, Score, tunables};

/// A move that is not to be searched.
pub struct Pruned {
    /// What it is thought able to score, which the node's upper bound must allow for.
    pub futility_value: Score,
    /// The quiet moves that are still worth a look. The others look worse than this one.
    pub leaves: Quiet,
}

const DROPPED: Pruned = Pruned { futility_value: Score::WORST_JUDGEMENT, leaves: Quiet::All };

/// No way out of check is pruned. A direct check may be mate, so it is pruned only for losing
/// material; and a desperado's never, since its loss is stalemate.
#[inline(always)]
pub fn prune(
    node: &Node,
    known: &Assessment,
    candidate: &Candidate,
    killer: Option<Move>,
) -> Option<Pruned> {
    let evaluation = known.evaluation? + known.complexity_margin();
    if candidate.is_quiet() {
        prune_quiet(node, known, candidate, evaluation, killer == Some(candidate.mv))
    } else {
        prune_noisy(node, candidate, evaluation)
    }
}

/// Drops whole kinds of quiet move, if even one with a good history would be pruned at this
/// `number`. They then need not be generated.
#[inline(always)]
pub fn prune_by_kind(node: &Node, known: &Assessment, number: i32) -> Option<Pruned> {
    let evaluation = known.evaluation? + known.complexity_margin();
    let calm = prospects(node, known, evaluation, number) + tunables::prospects_good_history();
    let leaves =
        if calm + tunables::prospects_threat() < 0 { Quiet::Checks } else { Quiet::Forcing };
    (calm < 0)
        .then(|| Pruned { futility_value: futility_value(node, evaluation, node.depth), leaves })
}

#[inline(always)]
fn prune_quiet(
    node: &Node,
    known: &Assessment,
    candidate: &Candidate,
    evaluation: Score,
    is_killer: bool,
) -> Option<Pruned> {
    let depth = reductions::likely_depth(node, candidate);
    if candidate.is_direct_check && endings::is_desperado(node.position) {
        return None;
    }
    if !candidate.is_direct_check
        && prospects(node, known, evaluation, candidate.number) + own_prospects(candidate) < 0
    {
        // The killer may come ahead of calm moves that have better prospects.
        let leaves = if is_killer { Quiet::All } else { Quiet::Forcing };
        return Some(Pruned { futility_value: futility_value(node, evaluation, depth), leaves });
    }
    let allowed_loss = tunables::quiet_exchange_margin() * depth * depth;
    loses_more_than(allowed_loss, node, candidate).then_some(DROPPED)
}

/// The prospects of any quiet move that comes so late. They fall with the evaluation as in futility
/// pruning, and with the move's number as in late move pruning (LMP).
#[inline(always)]
fn prospects(node: &Node, known: &Assessment, evaluation: Score, number: i32) -> i32 {
    let lead = evaluation - node.alpha;
    let near = lead.clamp(-tunables::prospects_near(), tunables::prospects_near());
    tunables::prospects_base()
        + tunables::prospects_per_ply() * node.depth
        + when(!node.position.has_pieces(node.position.turn()), tunables::prospects_no_pieces())
        + when(known.improving, tunables::prospects_improving())
        - when(node.expects_cutoff, tunables::prospects_cut_node())
        + tunables::prospects_per_man() * node.men_beyond_usual()
        + tunables::prospects_per_near_centipawn() * near
        + tunables::prospects_per_far_centipawn()
            * (lead - near).clamp(-tunables::prospects_far(), 0)
        - tunables::prospects_lateness() * logarithm(number) / 32
}

/// What this move adds to those prospects.
#[inline(always)]
fn own_prospects(candidate: &Candidate) -> i32 {
    let Candidate { history, by_policy, effects, .. } = *candidate;
    history * tunables::prospects_history() / 1024
        + by_policy
        + when(effects.is_threat, tunables::prospects_threat())
}

#[inline(always)]
fn prune_noisy(node: &Node, candidate: &Candidate, evaluation: Score) -> Option<Pruned> {
    // Futility pruning, of a capture that loses material.
    let futility_value = evaluation + tunables::losing_capture_margin() * node.depth;
    if futility_value <= node.alpha
        && !candidate.is_direct_check
        && loses_more_than(0, node, candidate)
    {
        return Some(Pruned {
            futility_value: Score::from_centipawns(futility_value.centipawns()),
            leaves: Quiet::All,
        });
    }
    let allowed_loss = tunables::noisy_exchange_margin() * node.depth
        + candidate.history * tunables::noisy_exchange_history() / 1024;
    loses_more_than(allowed_loss.max(0), node, candidate).then_some(DROPPED)
}

/// The most that a quiet move could score in `depth` plies, if that is too little.
#[inline(always)]
fn futility_value(node: &Node, evaluation: Score, depth: Depth) -> Score {
    let futility_value =
        evaluation + tunables::futility_margin() + tunables::futility_margin_per_ply() * depth;
    if futility_value <= node.alpha {
        Score::from_centipawns(futility_value.centipawns())
    } else {
        DROPPED.futility_value
    }
}

/// Pruning by static exchange evaluation (SEE).
#[inline(always)]
fn loses_more_than(loss: i32, node: &Node, candidate: &Candidate) -> bool {
    candidate.is_contested && !exchange_gains(node.position, candidate.mv, -loss)
}
