//! Extensions of the hash move: singular extensions, what else their test shows (multi-cut and
//! negative extensions), and two that are made with no test.
//!
//! If no other move comes near the hash move's score, the line hangs on it and deserves a closer
//! look. If another does, it deserves less. This pays more the longer the search.

use fearless_simd::Simd;

use super::node::{Assessment, Node};
use super::reductions::when;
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
        let Some(entry) = known.entry.filter(|entry| self.may_be_singular(node, entry, mv)) else {
            return Ok(Extension::Plies(self.extends_untested::<PV>(node, known, mv).into()));
        };
        let target = entry.score - singular_margin::<PV>(node, known, &entry);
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

    /// Whether `mv` is the hash move, with a score sure enough to test the others against.
    #[inline(always)]
    fn may_be_singular(&self, node: &Node, entry: &Entry, mv: Move) -> bool {
        node.depth >= tunables::singular_depth()
            && entry.best_move == Some(mv)
            && self.has_room_to_extend(node)
            && entry.depth + tunables::singular_slack() >= node.depth
            && entry.bound != Bound::Upper
            && !entry.score.is_decisive()
    }

    /// Where the test would cost too much, the hash move is still extended in two cases: it has cut
    /// off although the evaluation gave no hope, so is likely to be singular; or the principal
    /// variation would otherwise end where an earlier search went on.
    #[inline(always)]
    fn extends_untested<const PV: bool>(&self, node: &Node, known: &Assessment, mv: Move) -> bool {
        let Some(entry) = known.entry.filter(|entry| entry.best_move == Some(mv)) else {
            return false;
        };
        let is_surprise = node.expects_cutoff
            && node.depth < tunables::singular_depth()
            && entry.bound == Bound::Lower
            && known
                .evaluation
                .is_some_and(|evaluation| evaluation + tunables::surprise_margin() <= node.alpha);
        let is_cut_short = PV && node.depth == 1 && entry.depth > 1;
        (is_surprise || is_cut_short) && self.has_room_to_extend(node)
    }

    /// The root is not extended, and nor is a line that is already twice the iteration's depth.
    #[inline(always)]
    fn has_room_to_extend(&self, node: &Node) -> bool {
        (1..2 * self.root.depth as usize).contains(&node.ply)
    }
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
