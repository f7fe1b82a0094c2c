//! The moves at the root, and what has been found out about each.

use std::cmp::Reverse;
use std::ops::Range;
use std::time::Duration;

use fearless_simd::Simd;

use crate::chess::Move;
use crate::search::state::{Shared, Variation};
use crate::search::tree::node::Node;
use crate::search::tree::worker::Worker;
use crate::search::{Bound, Depth, Line, Report, Score};
use crate::tablebase::Standing;

/// A search shorter than this reports only whole iterations.
pub const QUIET_START: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct RootMove {
    pub mv: Move,
    /// From the last time that it beat alpha; `None` if it never has.
    pub score: Option<Score>,
    pub bound: Bound,
    /// A running mean of those scores, which evens out the swing from one iteration to the next.
    pub mean_score: Option<Score>,
    pub variation: Variation,
    pub nodes: u64,
    /// What the tablebases say. It outranks any score.
    pub standing: Option<Standing>,
}

impl RootMove {
    /// Whether an unfinished iteration's leader is news: another move, or the same with a new exact
    /// score. A loss is not, since a move yet to be searched may avoid it.
    pub fn improves_on(&self, settled: &Self) -> bool {
        let is_new =
            self.mv != settled.mv || self.bound == Bound::Exact && self.score != settled.score;
        is_new && !self.score.is_some_and(Score::is_loss)
    }
}

pub struct Root {
    /// The best ones first. There is at least one.
    pub moves: Vec<RootMove>,
    /// The line being searched. The moves before this index head better lines, and are left out.
    pub line: usize,
    /// The depth of the iteration.
    pub depth: Depth,
    /// For how many iterations the best move has stood.
    pub stable_iterations: u32,
    /// How often this iteration has found a new best move.
    pub changes_of_mind: u32,
    /// A short mate that the prover has found.
    pub proven_mate: Option<Line>,
    /// When the nodes were last reported.
    pub last_report: Duration,
    has_every_move: bool,
}

impl Root {
    pub fn new(shared: &Shared) -> Self {
        let unsearched = |(index, &mv)| {
            let standing = shared.ranking.as_ref().map(|ranking| ranking.standings[index]);
            RootMove {
                mv,
                score: None,
                bound: Bound::Exact,
                mean_score: None,
                variation: Variation::from_iter([mv]),
                nodes: 0,
                standing,
            }
        };
        let mut moves: Vec<_> = shared.root_moves.iter().enumerate().map(unsearched).collect();
        if shared.ranking.is_some() {
            moves.sort_by_key(|root_move| Reverse(root_move.standing));
        }
        let mut root = Self {
            moves,
            line: 0,
            depth: 0,
            stable_iterations: 0,
            changes_of_mind: 0,
            proven_mate: None,
            last_report: Duration::ZERO,
            has_every_move: false,
        };
        root.has_every_move = root.contenders().len() == shared.game.position().count_moves();
        root
    }

    /// The places of the moves that may head the current line.
    pub fn contenders(&self) -> Range<usize> {
        let standing = self.moves[self.line].standing;
        self.line..self.moves.partition_point(|root_move| root_move.standing >= standing)
    }

    /// The move to search first.
    pub fn first_choice(&self) -> Option<Move> {
        Some(self.moves[self.line].mv)
    }

    /// Whether `mv` may head the current line.
    pub fn is_open(&self, mv: Move) -> bool {
        self.is_whole() || self.index_of(mv).is_some()
    }

    /// Whether no legal move is left out.
    pub fn is_whole(&self) -> bool {
        self.has_every_move && self.line == 0
    }

    fn index_of(&self, mv: Move) -> Option<usize> {
        self.contenders().find(|&index| self.moves[index].mv == mv)
    }
}

impl<S: Simd> Worker<'_, S> {
    /// Returns the node count, for [`Worker::end_root_move`].
    pub fn begin_root_move(&mut self, mv: Move, number: i32) -> u64 {
        if let Some(listener) = &mut self.listener
            && self.settings.reports_progress
            && self.shared.started.elapsed() > QUIET_START
        {
            listener(Report::Considering {
                depth: self.root.depth as u8,
                mv,
                number: self.root.line + number as usize,
            });
        }
        self.nodes
    }

    /// A move that beats alpha goes to the front at once, so that a search cut short can still play
    /// it.
    pub fn end_root_move(&mut self, node: &Node, mv: Move, score: Score, nodes_before: u64) {
        let Some(index) = self.root.index_of(mv) else { return };
        let searched = &mut self.root.moves[index];
        searched.nodes += self.nodes - nodes_before;
        if score > node.alpha {
            searched.score = Some(score);
            searched.bound = Bound::of(score, node.alpha, node.beta);
            searched.mean_score =
                Some(searched.mean_score.map_or(score, |mean| score.pulled_towards(mean)));
            searched.variation.clone_from(&self.data.variations[0]);
            self.root.moves[self.root.line..=index].rotate_right(1);
            self.root.changes_of_mind += u32::from(self.root.line == 0 && index > 0);
        }
    }
}
