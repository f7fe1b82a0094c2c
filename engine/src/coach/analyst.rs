//! The searches that the coach asks for: a position's best line, and the rivals of its best move.

use std::io;

use super::findings::Findings;
use super::scale::rescaled;
use crate::chess::{Game, Move, Position, Role};
use crate::search::{Control, Limits, Line, Score, Searcher, Settings};

const NODES_PER_MEGABYTE: u64 = 12_500;
const MAX_MEGABYTES: u64 = 64;
const LEAST_PLIES: usize = 5;

/// A searcher at full strength, on the caller's thread.
pub struct Analyst {
    searcher: Searcher,
    settings: Settings,
}

impl Analyst {
    /// With a hash table that suits searches of about `nodes`.
    pub fn new(nodes: u64) -> io::Result<Self> {
        let megabytes = (nodes / NODES_PER_MEGABYTE).clamp(1, MAX_MEGABYTES) as usize;
        let settings = Settings { reports_progress: false, ..Settings::default() };
        Ok(Self { searcher: Searcher::new(megabytes)?, settings })
    }

    pub fn clear(&mut self) {
        self.searcher.clear();
    }

    /// The best line, from about `nodes`.
    pub fn study(&mut self, game: &Game, nodes: u64) -> Findings {
        let mut best = self.best_line(game, nodes);
        // The search plays on where a draw stands, or can be claimed.
        if game.ending().is_some_and(|ending| {
            ending.winner().is_none() && (best.score < Score::ZERO || !ending.needs_claim())
        }) {
            best.score = Score::ZERO;
        }
        // A search that was cut short can leave a stump, from which no reason could be read.
        if best.line.len() < LEAST_PLIES && best.score != Score::ZERO {
            let mut later = game.clone();
            best.line.iter().for_each(|&mv| later.play(mv));
            best.line.extend(self.best_line(&later, nodes / 8).line);
        }
        best
    }

    fn best_line(&mut self, game: &Game, nodes: u64) -> Findings {
        self.search(game, nodes, 1, Vec::new()).into_iter().next().unwrap_or_default()
    }

    /// Adds up to `count` rivals to what is known.
    pub fn find_rivals(&mut self, game: &Game, findings: &mut Findings, count: usize, nodes: u64) {
        let mut others = game.position().legal_moves();
        others.retain(|&mv| Some(mv) != findings.best_move());
        if !others.is_empty() {
            findings.rivals = self.search(game, nodes, count, others);
        }
    }

    fn search(&mut self, game: &Game, nodes: u64, lines: usize, moves: Vec<Move>) -> Vec<Findings> {
        // An iteration that is cut short can leave a mere bound and half a line, so the search
        // stops between iterations if it can. On average that comes to `nodes`.
        let limits = Limits {
            soft_nodes: Some(nodes - nodes / 4),
            nodes: Some(nodes.saturating_mul(2).max(1)),
            root_moves: moves,
            ..Limits::default()
        };
        self.settings.lines = lines;
        let analysis =
            self.searcher.search(game, &self.settings, &limits, &Control::default(), &mut |_| {});
        log::debug!("searched {} nodes of a nominal {nodes}", analysis.nodes);
        let found = |line: Line| Findings {
            score: rescaled(line.score, game.position()),
            line: with_queens(game.position(), line.moves),
            rivals: Vec::new(),
        };
        analysis.lines.into_iter().map(found).collect()
    }
}

/// To the search it is all one what a pawn becomes, if that is taken at once. People make a queen.
fn with_queens(start: &Position, mut line: Vec<Move>) -> Vec<Move> {
    let mut position = *start;
    for ply in 0..line.len() {
        let mv = line[ply];
        if mv.promotion().is_some()
            && let Some(&reply) = line.get(ply + 1).filter(|reply| reply.to() == mv.to())
            && let queening = Move::promoting(mv.from(), mv.to(), Role::Queen)
            && position.after(queening).is_legal(reply)
        {
            line[ply] = queening;
        }
        position = position.after(line[ply]);
    }
    line
}
