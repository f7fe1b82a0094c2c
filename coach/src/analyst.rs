//! The searches that the coach asks for: a position's best line, a long mate, and the rivals of its
//! best move.

use std::io;

use super::findings::Findings;
use portcullis_engine::chess::{Game, Move, Position, Role};
use portcullis_engine::mate::forced_mate;
use portcullis_engine::search::{Bound, Control, Limits, Line, Report, Score, Searcher, Settings};

const NODES_PER_MEGABYTE: u64 = 12_500;
const MAX_MEGABYTES: u64 = 64;
const LEAST_PLIES: usize = 5;
/// The longest mate, in moves, that the prover is asked for.
const MATE_MOVES: u8 = 10;
/// A score swings from one iteration to the next, so the mean of the last few is nearer the truth.
const STEADYING_ITERATIONS: usize = 3;
/// The most centipawns by which that moves it. A greater change is a discovery.
const MOST_SWING: i32 = 60;

/// A searcher at full strength, on the caller's thread.
pub struct Analyst {
    searcher: Searcher,
    settings: Settings,
}

impl Analyst {
    /// With a hash table that suits searches of about `nodes`.
    pub fn new(nodes: u64) -> io::Result<Self> {
        let megabytes = (nodes / NODES_PER_MEGABYTE).clamp(1, MAX_MEGABYTES) as usize;
        Ok(Self { searcher: Searcher::new(megabytes)?, settings: Settings::default() })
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
        let others = other_moves(game, findings);
        if !others.is_empty() {
            findings.rivals = self.search(game, nodes, count, others);
        }
    }

    /// The best line that begins with another move than the one that is `known`, if there is any.
    pub fn best_rival(&mut self, game: &Game, known: &Findings, nodes: u64) -> Option<Findings> {
        self.best_of(game, other_moves(game, known), nodes)
    }

    /// The best line that begins with one of `moves`, if there are any.
    pub fn best_of(&mut self, game: &Game, moves: Vec<Move>, nodes: u64) -> Option<Findings> {
        (!moves.is_empty()).then(|| self.search(game, nodes, 1, moves).pop())?
    }

    /// The line that a legal move begins, from about `nodes` in the position after it.
    pub fn study_move(&mut self, game: &Game, mv: Move, nodes: u64) -> Findings {
        let mut later = game.clone();
        later.play(mv);
        self.study(&later, nodes).preceded_by(mv)
    }

    fn search(&mut self, game: &Game, nodes: u64, lines: usize, moves: Vec<Move>) -> Vec<Findings> {
        // An iteration that is cut short can leave a mere bound and half a line, so the search
        // stops between iterations if it can. On average that comes to `nodes`.
        let mut limits = Limits::to_nodes(nodes.saturating_mul(2).max(1));
        limits.soft_nodes = Some(nodes - nodes / 4);
        limits.root_moves = moves;
        self.settings.lines = lines;
        let mut scores = Vec::new();
        let mut listener = |report| match report {
            Report::Progress(found) if found.lines[0].bound == Bound::Exact => {
                scores.push(found.score());
            }
            _ => {}
        };
        let mut analysis =
            self.searcher.search(game, &self.settings, &limits, &Control::default(), &mut listener);
        if let [only] = &mut analysis.lines[..] {
            only.score = steadied(only.score, &scores);
        }
        log::debug!("searched {} nodes of a nominal {nodes}", analysis.nodes);
        analysis.lines.into_iter().map(|line| findings(game.position(), line)).collect()
    }
}

/// A mate by the side that `known` favours, if the prover finds one in `nodes` of its own. It sees
/// long ones far sooner than the search does.
pub fn prove_mate(game: &Game, known: &Findings, nodes: u64) -> Option<Findings> {
    let position = game.position();
    let leader = if known.score > Score::ZERO { position.turn() } else { !position.turn() };
    let mate = forced_mate(game, leader, MATE_MOVES, nodes)?;
    Some(findings(position, Line::of_mate(game, &mate)))
}

fn other_moves(game: &Game, known: &Findings) -> Vec<Move> {
    let mut others = game.position().legal_moves();
    others.retain(|&mv| Some(mv) != known.best_move());
    others
}

fn findings(position: &Position, line: Line) -> Findings {
    Findings {
        score: line.score.normalized(position),
        line: with_queens(position, line.moves),
        rivals: Vec::new(),
    }
}

/// The `last` score, evened out with those of the `earlier` iterations. A draw or a mate is exact.
fn steadied(last: Score, earlier: &[Score]) -> Score {
    let recent = earlier.iter().rev().take(STEADYING_ITERATIONS - 1);
    if last == Score::ZERO || recent.clone().chain([&last]).any(|score| score.is_decisive()) {
        return last;
    }
    let swing = recent.map(|&score| score - last).sum::<i32>() / STEADYING_ITERATIONS as i32;
    last + swing.clamp(-MOST_SWING, MOST_SWING)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_steadied_but_a_discovery_a_draw_and_a_mate_stand() {
        let score = Score::from_centipawns;
        assert_eq!(steadied(score(50), &[-300, 20, 20].map(score)), score(30));
        assert_eq!(steadied(score(900), &[0, 0].map(score)), score(900 - MOST_SWING));
        assert_eq!(steadied(Score::ZERO, &[90, 90].map(score)), Score::ZERO);
        assert_eq!(steadied(Score::mate_at(9), &[90, 90].map(score)), Score::mate_at(9));
    }
}
