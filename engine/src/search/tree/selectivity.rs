//! How deep each move deserves to be searched: not at all, less than the others, or more.

use fearless_simd::Simd;
use once_cell::sync::Lazy;

use super::node::{Assessment, Node};
use super::worker::{Stopped, Worker};
use crate::chess::{Move, Position};
use crate::eval::exchange_gains;
use crate::search::ordering::history::{Context, History};
use crate::search::{Bound, Depth, Score, tunables};

/// Reductions are worked out in this fraction of a ply.
const PLY: i32 = 1024;
const FUTILITY_DEPTH: Depth = 8;
const HISTORY_PRUNING_DEPTH: Depth = 4;
/// A stored score this much shallower than the node can still show its move to be singular.
const SINGULAR_SLACK: Depth = 3;

/// Natural logarithms, times 32.
static LOGARITHMS: Lazy<[i32; 64]> =
    Lazy::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()) as i32));

/// A move whose turn has come.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    is_quiet: bool,
    is_direct_check: bool,
    is_contested: bool,
    history: i32,
}

impl Candidate {
    #[inline(always)]
    pub fn new(
        position: &Position,
        history: &History,
        context: &Context,
        mv: Move,
        number: i32,
    ) -> Self {
        let is_quiet = position.is_quiet(mv);
        let history = if is_quiet {
            history.quiet_scores(position, context).of(mv)
        } else {
            history.noisy_score(position, mv)
        };
        Self {
            mv,
            number,
            is_quiet,
            is_direct_check: context.is_direct_check(position, mv),
            is_contested: context.is_contested(mv),
            history,
        }
    }

    /// The reduction that it earns by coming late and by its history.
    #[inline(always)]
    fn lateness(&self, depth: Depth) -> i32 {
        let logarithms = &*LOGARITHMS;
        let product = logarithms[depth.min(63) as usize] * logarithms[self.number.min(63) as usize];
        tunables::reduction_base() + tunables::reduction_growth() * product / (32 * 32)
            - self.history * PLY / tunables::reduction_history()
    }
}

pub enum Pruning {
    None,
    ThisMove,
    /// This move, and the quiet moves after it, which look worse still.
    AllQuietMoves,
}

/// Near the horizon, a move is dropped if it comes late, cannot reach alpha, has always failed, or
/// loses material.
#[inline(always)]
pub fn pruning(node: &Node, known: &Assessment, candidate: &Candidate) -> Pruning {
    let allowed_loss = if candidate.is_quiet {
        let depth = (node.depth - candidate.lateness(node.depth) / PLY).max(0);
        let enough_moves =
            (tunables::late_move_count() + node.depth * node.depth) >> u32::from(!known.improving);
        let hope = tunables::futility_margin() + tunables::futility_margin_per_ply() * depth;
        let is_futile =
            depth <= FUTILITY_DEPTH && known.evaluation.is_some_and(|now| now + hope <= node.alpha);
        if candidate.number > enough_moves || is_futile && !candidate.is_direct_check {
            return Pruning::AllQuietMoves;
        }
        if node.depth <= HISTORY_PRUNING_DEPTH
            && candidate.history < -tunables::history_pruning_margin() * node.depth
        {
            return Pruning::ThisMove;
        }
        tunables::quiet_exchange_margin() * depth * depth
    } else {
        tunables::noisy_exchange_margin() * node.depth
    };
    let loses_too_much =
        candidate.is_contested && !exchange_gains(node.position, candidate.mv, -allowed_loss);
    if loses_too_much { Pruning::ThisMove } else { Pruning::None }
}

/// Late move reduction, in plies. With good ordering a late move is rarely best, so a shallow look
/// is enough.
#[inline(always)]
pub fn reduction<const PV: bool>(
    node: &Node,
    known: &Assessment,
    candidate: &Candidate,
    gives_check: bool,
) -> Depth {
    if node.depth < 2 || candidate.number <= 1 + i32::from(PV) {
        return 0;
    }
    let when = |applies: bool, amount: i32| i32::from(applies) * amount;
    let hash_move_is_noisy = known.hash_move.is_some_and(|mv| !node.position.is_quiet(mv));
    let more = when(node.expects_cutoff, tunables::reduction_cut_node())
        + when(!known.improving, tunables::reduction_not_improving())
        + when(candidate.is_quiet && hash_move_is_noisy, tunables::reduction_noisy_hash_move());
    let less = when(!candidate.is_quiet, tunables::reduction_noisy())
        + when(known.was_principal, tunables::reduction_principal())
        + when(gives_check, tunables::reduction_check());
    (candidate.lateness(node.depth) + more - less) / PLY
}

pub enum Extension {
    /// Search the move this much deeper; or if negative, shallower.
    Plies(Depth),
    /// Another move reaches beta too, so the node is settled.
    Cutoff(Score),
}

impl<S: Simd> Worker<'_, S> {
    /// Singular extension. If no other move comes near the hash move's score, the line hangs on it
    /// and deserves a closer look. If another does, it deserves less. This pays more the longer the
    /// search.
    #[inline(always)]
    pub fn extension<const PV: bool>(
        &mut self,
        node: &Node,
        known: &Assessment,
        mv: Move,
    ) -> Result<Extension, Stopped> {
        let worth_testing = node.depth >= tunables::singular_depth()
            && Some(mv) == known.hash_move
            && (1..2 * self.root.depth as usize).contains(&node.ply);
        let Some(entry) = known.entry.filter(|entry| {
            let is_reliable =
                entry.depth + SINGULAR_SLACK >= node.depth && entry.bound != Bound::Upper;
            worth_testing && is_reliable && !entry.score.is_decisive()
        }) else {
            return Ok(Extension::Plies(0));
        };
        let target = entry.score - tunables::singular_margin() * node.depth / 16;
        let others = Node {
            depth: (node.depth - 1) / 2,
            alpha: target - 1,
            beta: target,
            excluded: Some(mv),
            ..*node
        };
        let second_best = self.search::<false>(others)?;
        Ok(if second_best < target {
            Extension::Plies(
                1 + Depth::from(!PV && second_best < target - tunables::double_extension_margin()),
            )
        } else if !PV && second_best >= node.beta && !second_best.is_decisive() {
            Extension::Cutoff(second_best)
        } else if entry.score >= node.beta || node.expects_cutoff {
            Extension::Plies(-2 + Depth::from(PV))
        } else {
            Extension::Plies(0)
        })
    }
}
