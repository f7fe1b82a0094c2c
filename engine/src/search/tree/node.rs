//! Alpha-beta at one node. [`Worker::search`] is the table of contents of the whole search.
//!
//! `PV` tells whether the node may lie on the principal variation. Those that cannot are searched
//! with a window of one centipawn, which asks only whether the score reaches beta, and may take
//! every short cut.

use fearless_simd::Simd;

use super::tablebase_probe;
use super::worker::{Stopped, Worker};
use crate::chess::{Move, Position};
use crate::search::table::Entry;
use crate::search::{Bound, Depth, MAX_DEPTH, Score};

/// From this many plies without progress, a stored score may hide a fifty-move draw.
const NEAR_FIFTY_MOVES: u16 = 90;
/// The shallowest node that is searched a ply less for having no hash move.
const UNGUIDED_DEPTH: Depth = 4;

/// A question for the search: what is this position worth, if that lies between alpha and beta?
#[derive(Clone, Copy)]
pub struct Node<'p> {
    pub position: &'p Position,
    pub ply: usize,
    pub depth: Depth,
    pub alpha: Score,
    pub beta: Score,
    /// Whether some move is expected to reach beta.
    pub expects_cutoff: bool,
    /// A move to leave out, to see how good the others are.
    pub excluded: Option<Move>,
}

impl Node<'_> {
    /// The node after a move, with the window seen from the other side.
    #[inline(always)]
    pub fn child<'c>(&self, position: &'c Position, depth: Depth) -> Node<'c> {
        let (ply, alpha, beta) = (self.ply + 1, -self.beta, -self.alpha);
        Node { position, ply, depth, alpha, beta, expects_cutoff: false, excluded: None }
    }

    /// The node after a move, asking only whether that move scores at least `target`.
    #[inline(always)]
    pub fn scout<'c>(&self, position: &'c Position, depth: Depth, target: Score) -> Node<'c> {
        Node {
            alpha: -target,
            beta: -target + 1,
            expects_cutoff: !self.expects_cutoff,
            ..self.child(position, depth)
        }
    }
}

/// What is known about a node before any move is tried.
pub struct Assessment {
    pub entry: Option<Entry>,
    /// The move to try first. It may not be legal.
    pub hash_move: Option<Move>,
    /// A position in check has none.
    pub evaluation: Option<Score>,
    /// Whether that is better than at our last turn.
    pub improving: bool,
    /// Whether the node is on the principal variation, or once was.
    pub was_principal: bool,
}

impl Assessment {
    /// An entry for the hash table.
    #[inline(always)]
    pub fn to_entry(
        &self,
        best_move: Option<Move>,
        score: Score,
        bound: Bound,
        depth: Depth,
    ) -> Entry {
        Entry { best_move, score, bound, depth, was_principal: self.was_principal }
    }

    /// The evaluation, or the stored score where its bound shows that to be nearer the truth.
    #[inline(always)]
    pub fn estimate(&self) -> Option<Score> {
        let evaluation = self.evaluation?;
        Some(match self.entry {
            Some(entry) if entry.settles(evaluation) && !entry.score.is_decisive() => entry.score,
            _ => evaluation,
        })
    }
}

impl<S: Simd> Worker<'_, S> {
    /// The node's score. One outside the window is a bound, and may lie far outside.
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, node: Node) -> Result<Score, Stopped> {
        if node.depth <= 0 {
            return self.quiesce::<PV>(node.position, node.ply, node.alpha, node.beta);
        }
        self.simd.vectorize(
            #[inline(always)]
            || self.search_in_stages::<PV>(node),
        )
    }

    #[inline(always)]
    fn search_in_stages<const PV: bool>(&mut self, mut node: Node) -> Result<Score, Stopped> {
        if let Some(score) = self.settled_by_the_rules::<PV>(&node) {
            return Ok(score);
        }
        let known = if node.excluded.is_none() {
            self.evaluate(node.position, node.ply);
            self.assess::<PV>(node.ply, self.table.probe(node.position.key(), node.ply))
        } else {
            self.assess::<PV>(node.ply, None)
        };
        if !PV && let Some(score) = settled_by_the_table(&node, known.entry) {
            return Ok(score);
        }
        let proven = self.consult_tablebase(&node, &known);
        if let Some(score) = proven.and_then(|range| tablebase_probe::settled_by(range, &node)) {
            return Ok(score);
        }
        if !PV
            && proven.is_none()
            && let Some(score) = self.prune_whole_node(&node, &known)?
        {
            return Ok(score);
        }
        node.depth = depth_worth_searching::<PV>(&node, &known);
        let score = self.try_moves::<PV>(node, &known)?;
        Ok(proven.map_or(score, |(least, most)| score.clamp(least, most)))
    }

    /// Draws, and windows that ask for a quicker mate than there is still time for.
    #[inline(always)]
    fn settled_by_the_rules<const PV: bool>(&mut self, node: &Node) -> Option<Score> {
        if PV {
            self.enter_principal_node(node.ply);
        }
        if node.ply == 0 || node.excluded.is_some() {
            return None;
        }
        let (worst, best) = (-Score::mate_at(node.ply), Score::mate_at(node.ply + 1));
        let beyond_reach =
            (worst >= node.beta).then_some(worst).or((best <= node.alpha).then_some(best));
        self.end_of_line(node.position, node.ply).or(beyond_reach)
    }

    #[inline(always)]
    pub fn enter_principal_node(&mut self, ply: usize) {
        self.data.variations[ply].clear();
        self.deepest_ply = self.deepest_ply.max(ply);
    }

    /// Gathers what is known of the node at `ply`, which has been evaluated.
    #[inline(always)]
    pub fn assess<const PV: bool>(&self, ply: usize, entry: Option<Entry>) -> Assessment {
        let evaluation = self.ancestor(ply, 0).evaluation;
        let before = self.ancestor(ply, 2).evaluation.or(self.ancestor(ply, 4).evaluation);
        Assessment {
            entry,
            hash_move: if PV && ply == 0 {
                self.root.first_choice()
            } else {
                entry.and_then(|entry| entry.best_move)
            },
            evaluation,
            improving: evaluation > before && evaluation.is_some(),
            was_principal: PV || entry.is_some_and(|entry| entry.was_principal),
        }
    }
}

/// The stored score, if it comes from a search at least as deep and answers this node's question.
#[inline(always)]
fn settled_by_the_table(node: &Node, entry: Option<Entry>) -> Option<Score> {
    let entry = entry?;
    (entry.depth >= node.depth
        && entry.settles(node.beta)
        && node.position.halfmove_clock() < NEAR_FIFTY_MOVES)
        .then_some(entry.score)
}

/// Internal iterative reduction. A node that should have a good move but has none stored has not
/// mattered before, and would be dear to search unguided. If it does matter, the next iteration
/// finds a move waiting.
#[inline(always)]
fn depth_worth_searching<const PV: bool>(node: &Node, known: &Assessment) -> Depth {
    let unguided =
        known.hash_move.is_none() && node.excluded.is_none() && (PV || node.expects_cutoff);
    node.depth.min(MAX_DEPTH) - Depth::from(unguided && node.depth >= UNGUIDED_DEPTH)
}
