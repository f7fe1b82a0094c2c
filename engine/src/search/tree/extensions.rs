//! Extensions of the hash move: singular extensions, what else their test shows (multi-cut and
//! negative extensions), and two that are made with no test.
//!
//! If no other move comes near the hash move's score, the line hangs on it and deserves a closer
//! look. If another does, it deserves less. This pays more the longer the search.

use fearless_simd::Simd;

use super::arithmetic::when;
use super::node::{Assessment, Node};
use super::worker::{Stopped, Worker};
use crate::chess::Move;
use crate::search::table::Entry;
use crate::search::{Bound, Depth, Score, tunables};

pub enum Extension {
    /// Search the move this much deeper; or if negative, shallower.
    Plies(Depth),
    /// Multi-cut: another move reaches beta too, so the node is settled.
    MultiCut(Score),
}

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub fn extension<const PV: bool>(
        &mut self,
        node: &Node,
        known: &Assessment,
        mv: Move,
    ) -> Result<Extension, Stopped> {
        let entry = match &known.entry {
            Some(entry) if entry.best_move == Some(mv) && self.has_room_to_extend(node) => entry,
            _ => return Ok(Extension::Plies(0)),
        };
        if !may_be_singular(node, entry) {
            return Ok(Extension::Plies(extends_untested::<PV>(node, known, entry).into()));
        }
        let target = entry.score - singular_margin::<PV>(node, known, entry);
        let others = Node {
            depth: (node.depth - 1) / 2,
            alpha: target - 1,
            beta: target,
            excluded: Some(mv),
            ..*node
        };
        let second_best = self.search::<false>(others)?;
        Ok(if second_best < target {
            let allowance =
                when(!node.position.is_quiet(mv), tunables::noisy_extension_allowance());
            Extension::Plies(singular_plies::<PV>(target - second_best + allowance))
        } else if !PV && second_best >= node.beta && !second_best.is_decisive() {
            Extension::MultiCut(second_best.pulled_towards(node.beta))
        } else if entry.score >= node.beta {
            Extension::Plies(-3 + Depth::from(PV))
        } else if node.expects_cutoff {
            Extension::Plies(-2)
        } else {
            Extension::Plies(0)
        })
    }

    /// The root is not extended, and nor is a line that is already twice the iteration's depth.
    #[inline(always)]
    fn has_room_to_extend(&self, node: &Node) -> bool {
        (1..2 * self.root.depth as usize).contains(&node.ply)
    }
}

/// Whether the hash move's score is sure enough to test the others against.
#[inline(always)]
fn may_be_singular(node: &Node, entry: &Entry) -> bool {
    node.depth >= tunables::singular_depth()
        && entry.depth + tunables::singular_slack() >= node.depth
        && entry.bound != Bound::Upper
        && !entry.score.is_decisive()
}

/// Where the test would cost too much, the hash move is still extended in two cases: it has cut off
/// although the evaluation is well below alpha, so is likely to be singular; or the principal
/// variation would otherwise end where an earlier search went on.
#[inline(always)]
fn extends_untested<const PV: bool>(node: &Node, known: &Assessment, entry: &Entry) -> bool {
    let is_surprise = node.expects_cutoff
        && node.depth < tunables::singular_depth()
        && entry.bound == Bound::Lower
        && known
            .evaluation
            .is_some_and(|evaluation| evaluation + tunables::surprise_margin() <= node.alpha);
    is_surprise || PV && node.depth == 1 && entry.depth > 1
}

/// How far the other moves must fall short. An exact score needs less room for error. A node that
/// has left the principal variation gets more, as its lines have been extended before.
#[inline(always)]
fn singular_margin<const PV: bool>(node: &Node, known: &Assessment, entry: &Entry) -> i32 {
    let mut margin = tunables::singular_margin() * node.depth;
    if entry.bound == Bound::Exact {
        margin /= 2;
    }
    if known.was_principal && !PV {
        margin *= 2;
    }
    margin / 16
}

/// A single, double or triple extension, by how many centipawns the other moves missed their
/// target.
#[inline(always)]
fn singular_plies<const PV: bool>(miss: i32) -> Depth {
    if PV {
        1 + Depth::from(miss > tunables::principal_double_extension_margin())
    } else {
        1 + Depth::from(miss > tunables::double_extension_margin())
            + Depth::from(miss > tunables::triple_extension_margin())
    }
}
