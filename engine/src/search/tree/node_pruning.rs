//! Forward pruning of nodes: bets that settle a whole node without searching its moves. None is
//! made on the principal variation or in check.

use fearless_simd::Simd;

use super::arithmetic::{when, within_a_pawn};
use super::node::{Assessment, Node};
use super::worker::{Stopped, Worker};
use crate::search::{Bound, Score, tunables};

/// In centipawns, the score beyond which a larger one is taken to swing no more.
const WIDEST_SWING: i32 = 600;
/// The most endangered pieces that count.
const MOST_ENDANGERED: i32 = 2;

/// The score of a node that is pruned.
type Verdict = Result<Option<Score>, Stopped>;

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub fn prune_whole_node(&mut self, node: &Node, known: &Assessment) -> Verdict {
        let Some(estimate) = known.estimate() else { return Ok(None) };
        if node.excluded.is_some() || node.beta.is_decisive() {
            return Ok(None);
        }
        if self.is_far_ahead(node, known, estimate - node.beta) {
            return Ok(Some(estimate.pulled_towards(node.beta)));
        }
        self.null_move(node, known, estimate)
    }

    /// Reverse futility pruning (RFP). With such a `lead` over beta near the horizon, the opponent
    /// has too few moves to catch up. It misses deep threats.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_far_ahead(&self, node: &Node, known: &Assessment, lead: i32) -> bool {
        if node.depth > tunables::reverse_futility_depth()
            || known.was_principal
            || lead < tunables::reverse_futility_floor()
        {
            return false;
        }
        let their_gain = self.gain_of_last_move(node.ply).unwrap_or(0);
        let endangered = self.endangered_pieces(node).min(MOST_ENDANGERED);
        lead >= reverse_futility_margin(node, known, their_gain)
            + endangered * tunables::reverse_futility_endangered()
    }

    /// Null move pruning (NMP). If we can pass and still reach beta, a real move surely would. That
    /// is false in zugzwang, which is common with only king and pawns; so a deep pass is verified by
    /// a search of the real moves.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, known: &Assessment, estimate: Score) -> Verdict {
        let margin = (tunables::null_move_margin()
            - tunables::null_move_margin_per_ply() * node.depth)
            .max(0);
        let is_worth_trying = node.may_pass
            && node.depth >= tunables::null_move_depth()
            && estimate >= node.beta
            && known.evaluation >= Some(node.beta + margin)
            && node.position.has_pieces(node.position.turn())
            && (estimate - node.beta >= tunables::null_move_endangered()
                || self.endangered_pieces(node) == 0);
        if !is_worth_trying {
            return Ok(None);
        }
        let Some(passed) = &node.position.after_pass() else { return Ok(None) };
        self.descend_by_pass(passed, node.ply)?;
        let lead = ((estimate - node.beta) / tunables::null_move_lead())
            .min(tunables::null_move_lead_limit());
        let depth = node.depth
            - tunables::null_move_reduction()
            - node.depth / tunables::null_move_divisor()
            - lead;
        let reply = Node { may_pass: false, ..node.scout(passed, depth, node.beta) };
        let score = -self.search::<false>(reply)?;
        let verification = Node { depth, may_pass: false, ..*node };
        if score < node.beta
            || node.depth >= tunables::null_move_verified_depth()
                && self.search::<false>(verification)? < node.beta
        {
            return Ok(None);
        }
        Ok(Some(if score.is_decisive() { node.beta } else { score }))
    }

    /// How many of the mover's pieces could be won where they stand.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn endangered_pieces(&self, &Node { position, ply, .. }: &Node) -> i32 {
        self.data.attack_maps[ply].side(position, position.turn()).endangered().len() as i32
    }
}

/// How far a search of the node might fall short of its evaluation, were no piece endangered.
#[inline(always)]
fn reverse_futility_margin(node: &Node, known: &Assessment, their_gain: i32) -> i32 {
    let confirmed_plies = known
        .entry
        .filter(|entry| entry.bound != Bound::Upper && entry.score >= node.beta)
        .map_or(0, |entry| (entry.depth + 1).min(node.depth));
    let imbalance = node.beta.centipawns().abs().min(WIDEST_SWING);
    tunables::reverse_futility_base()
        + tunables::reverse_futility_margin() * node.depth
        + when(!known.improving, tunables::reverse_futility_not_improving())
        + when(!node.expects_cutoff, tunables::reverse_futility_surprise())
        - tunables::reverse_futility_confirmed() * confirmed_plies / node.depth
        - tunables::reverse_futility_per_man() * node.men_beyond_usual()
        + within_a_pawn(their_gain) * tunables::reverse_futility_their_gain() / 100
        + known.complexity * tunables::reverse_futility_complexity() / 100
        + imbalance * tunables::reverse_futility_swing() / 100
}
