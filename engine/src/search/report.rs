//! What a search tells its caller.

use std::time::Duration;

use super::{Bound, Score};
use crate::chess::{Game, Move, Position};
use crate::mate::Mate;

/// A line of play and its worth to the side to move at the root.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Legal moves, which stop where the game would. Empty only if the root has no legal move.
    pub moves: Vec<Move>,
    /// Its worth. An exact mate score comes with every move up to the mate.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// Whether the tablebases prove it drawn, which its score alone cannot tell.
    pub(super) is_proven_draw: bool,
}

impl Line {
    /// The line of a mate that the prover has found.
    pub fn of_mate(game: &Game, mate: &Mate) -> Self {
        let score = if mate.plies % 2 == 1 {
            Score::mate_at(mate.plies)
        } else {
            -Score::mate_at(mate.plies)
        };
        Self::new(game, &mate.line, score, Bound::Exact)
    }

    /// Ends the moves where the rules would, and makes no exact claim of a mate that they do not
    /// show.
    pub(crate) fn new(game: &Game, moves: &[Move], score: Score, mut bound: Bound) -> Self {
        let mut keys: Vec<_> = game.recent_keys().collect();
        let mut position = *game.position();
        let mut length = 0;
        for &mv in moves {
            position = position.after(mv);
            length += 1;
            if position.halfmove_clock() >= 100
                || keys.iter().filter(|&&key| key == position.key()).count() >= 2
            {
                break;
            }
            keys.push(position.key());
        }
        if bound == Bound::Exact
            && score
                .mate_in_plies()
                .is_some_and(|plies| plies != length || !position.is_checkmate())
        {
            bound = if score > Score::ZERO { Bound::Lower } else { Bound::Upper };
        }
        Self { moves: moves[..length].to_vec(), score, bound, is_proven_draw: false }
    }

    /// As [`Score::wdl`] for the `root` of the search, but certain of a draw that the
    /// tablebases prove.
    pub fn wdl(&self, root: &Position) -> [u16; 3] {
        if self.is_proven_draw { [0, 1000, 0] } else { self.score.wdl(root) }
    }
}

/// What a search has found so far, or in the end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best lines, best first, each with a different first move and all of one depth. There is
    /// at least one.
    pub lines: Vec<Line>,
    /// The depth in plies.
    pub depth: u8,
    /// The longest line that was looked at.
    pub selective_depth: u8,
    /// Positions visited by all threads.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
    /// Thousandths of the hash table that this search has filled.
    pub hash_fullness: u16,
    /// Positions found in the tablebases.
    pub tablebase_hits: u64,
}

impl Analysis {
    /// The move to play, unless there is no legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The worth of the best line.
    pub fn score(&self) -> Score {
        self.lines.first().map_or(Score::ZERO, |line| line.score)
    }
}

/// News from a running search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Report {
    /// An iteration has ended, or a long one has found its score to lie outside the expected range.
    Progress(Analysis),
    /// A long search has turned to another move at the root.
    #[non_exhaustive]
    Considering {
        /// The depth of the iteration.
        depth: u8,
        /// The move.
        mv: Move,
        /// Its place in the order, from 1.
        number: usize,
    },
    /// Something that a person may want to know, in a sentence.
    Note(String),
    /// A long iteration is still going on.
    #[non_exhaustive]
    Searching {
        /// The depth of the iteration.
        depth: u8,
        /// Positions visited by all threads.
        nodes: u64,
        /// Time since the search began.
        elapsed: Duration,
        /// Thousandths of the hash table that this search has filled.
        hash_fullness: u16,
    },
}
