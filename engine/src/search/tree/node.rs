//! Alpha-beta at one node. [`Worker::search`] is the table of contents of the whole search.
//!
//! `PV` tells whether the node may lie on the principal variation. Those that cannot are searched
//! with a window of one centipawn, which asks only whether the score reaches beta, and may take
//! every short cut.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;

use super::reductions;
use super::worker::{Stopped, Worker};
use crate::chess::{Move, Position};
use crate::search::table::{self, Entry, Stored};
use crate::search::{Bound, Depth, Score, tunables};

/// A question for the search: what is this position worth, if that lies between alpha and beta?
#[derive(Clone, Copy)]
pub struct Node<'p> {
    pub position: &'p Position,
    pub ply: usize,
    pub depth: Depth,
    pub alpha: Score,
    pub beta: Score,
    /// Whether it is an expected cut node: one where some move should reach beta.
    pub expects_cutoff: bool,
    /// The plies by which the move that led here was reduced.
    pub reduced_by: Depth,
    /// A move to leave out, to see how good the others are.
    pub excluded: Option<Move>,
    /// Whether a null move may be tried: not straight after one, nor while one is verified.
    pub may_pass: bool,
}

/// The least and the most that a node can be worth.
pub type Range = (Score, Score);

impl<'p> Node<'p> {
    /// The root, with a full window.
    pub fn root(position: &'p Position, depth: Depth) -> Self {
        Self {
            position,
            ply: 0,
            depth,
            alpha: -Score::INFINITE,
            beta: Score::INFINITE,
            expects_cutoff: false,
            reduced_by: 0,
            excluded: None,
            may_pass: true,
        }
    }

    /// How many more men are on the board than is usual.
    #[inline(always)]
    pub fn men_beyond_usual(&self) -> i32 {
        self.position.occupied().len() as i32 - tunables::usual_men()
    }

    /// The node's score, if a proven range leaves nothing to search for.
    #[inline(always)]
    fn settled_by(&self, (least, most): Range) -> Option<Score> {
        if least >= self.beta || least == most {
            Some(least)
        } else if most <= self.alpha {
            Some(most)
        } else {
            None
        }
    }

    /// The node after a move, with the window seen from the other side.
    #[inline(always)]
    pub fn child<'c>(&self, position: &'c Position, depth: Depth) -> Node<'c> {
        Node {
            position,
            ply: self.ply + 1,
            depth,
            alpha: -self.beta,
            beta: -self.alpha,
            expects_cutoff: false,
            reduced_by: 0,
            excluded: None,
            may_pass: true,
        }
    }

    /// The node after a move, with a null window: it asks only whether that move scores at least
    /// `target`.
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
    /// The static evaluation. A position in check has none.
    pub evaluation: Option<Score>,
    /// The same, as the transposition table keeps it.
    pub raw_evaluation: i16,
    /// The size of the evaluation's correction. A large one marks an unclear position.
    pub complexity: i32,
    /// Whether the evaluation is better than at our last turn.
    pub improving: bool,
    /// Whether the node is on the principal variation, or once was.
    pub was_principal: bool,
    /// What the tablebases prove, or the analysis file says.
    pub proven: Option<Range>,
}

impl Assessment {
    /// What the transposition table is to hold, given the result of a search.
    #[inline(always)]
    pub fn to_stored(
        &self,
        best_move: Option<Move>,
        score: Score,
        bound: Bound,
        depth: Depth,
    ) -> Stored {
        let entry = Entry { best_move, score, bound, depth, was_principal: self.was_principal };
        Stored { raw_evaluation: self.raw_evaluation, entry: Some(entry) }
    }

    /// A search's score, held to what is proven.
    #[inline(always)]
    pub fn within_proof(&self, score: Score) -> Score {
        self.proven.map_or(score, |(least, most)| score.clamp(least, most))
    }

    /// The centipawns by which futility margins are widened in an unclear position.
    #[inline(always)]
    pub fn complexity_margin(&self) -> i32 {
        self.complexity * tunables::futility_complexity() / 100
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
        let known = match self.size_up::<PV>(&node) {
            Break(score) => return Ok(score),
            Continue(known) => known,
        };
        if node.reduced_by != 0 {
            node.depth = self.depth_in_hindsight(&node, &known);
            node.reduced_by = 0;
        }
        self.frame(node.ply + 2).cutoffs = 0;
        if !PV
            && known.proven.is_none()
            && let Some(score) = self.prune_whole_node(&node, &known)?
        {
            return Ok(score);
        }
        node.depth = reductions::depth_worth_searching::<PV>(&node, &known);
        self.try_moves::<PV>(node, &known)
    }

    /// What can be known with no search: from the rules, the transposition table, the evaluation
    /// and the tablebases. It breaks with the score, if that is settled.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn size_up<const PV: bool>(&mut self, node: &Node) -> ControlFlow<Score, Assessment> {
        if let Some(score) = self.settled_by_the_rules::<PV>(node) {
            return Break(score);
        }
        // A singular test is a second visit: the node has its evaluation, and its entry does not
        // apply.
        let mut entry = None;
        if node.excluded.is_none() {
            // The corrections come from memory together with the entry.
            let averages =
                self.shared.corrections.look_up(node.position, self.earlier_moves(node.ply));
            self.map_attacks(node.position, node.ply);
            let stored = self.table.probe(table::key(node.position), node.ply);
            entry = stored.and_then(|stored| stored.entry);
            if !PV
                && let Some(entry) = entry
                && is_table_cutoff(node, &entry)
            {
                self.learn_from_table_cutoff(node, &entry);
                return Break(entry.score);
            }
            self.evaluate(node.position, node.ply, stored, &averages);
            if entry.is_none() {
                self.learn_from_evaluation(node.ply);
            }
        }
        let mut known = self.assess::<PV>(node.ply, entry);
        if node.excluded.is_none() {
            self.frame(node.ply).was_principal = known.was_principal;
        }
        known.proven = self.look_up(node, &known);
        known.proven.and_then(|range| node.settled_by(range)).map_or(Continue(known), Break)
    }

    /// Draws; and mate distance pruning, of windows that ask for a quicker mate than there is still
    /// time for.
    #[inline(always)]
    fn settled_by_the_rules<const PV: bool>(&mut self, node: &Node) -> Option<Score> {
        if PV {
            self.enter_principal_node(node.ply);
        }
        if node.ply == 0 || node.excluded.is_some() {
            return None;
        }
        if let Some(draw) = self.settled_by_a_draw(node.position, node.ply, node.beta) {
            return Some(draw);
        }
        node.settled_by((-Score::mate_at(node.ply), Score::mate_at(node.ply + 1)))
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
            raw_evaluation: self.ancestor(ply, 0).raw_evaluation,
            complexity: self.ancestor(ply, 0).correction.map_or(0, i32::abs),
            improving: evaluation > before && evaluation.is_some(),
            was_principal: PV || entry.is_some_and(|entry| entry.was_principal),
            proven: None,
        }
    }
}

/// Transposition table cutoff: whether the entry comes from a search at least as deep, and answers
/// this node's question. A shallow one that goes against what is expected of the node is cheap to
/// check, and so is not believed.
#[inline(always)]
fn is_table_cutoff(node: &Node, entry: &Entry) -> bool {
    let is_expected = node.expects_cutoff == (entry.score >= node.beta);
    entry.depth >= node.depth
        && entry.settles(node.beta)
        && (is_expected || node.depth > tunables::table_surprise_depth())
        && i32::from(node.position.halfmove_clock()) < tunables::table_clock_limit()
}
