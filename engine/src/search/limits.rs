//! What a caller asks of a search.

use std::time::Duration;

use crate::chess::{Move, Position};

/// When to stop. The first limit that is reached ends the search; with none, it runs to the
/// greatest depth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Plies.
    pub depth: Option<u8>,
    /// Nodes, at which the search is cut short.
    pub nodes: Option<u64>,
    /// Nodes, after which no new iteration begins.
    pub soft_nodes: Option<u64>,
    /// Time for this move.
    pub move_time: Option<Duration>,
    /// The mover's clock.
    pub clock: Option<Clock>,
    /// Look only for a forced mate in at most this many moves. A [`Player`](crate::player::Player)
    /// does; a bare [`Searcher`](super::Searcher) takes no notice.
    pub mate: Option<u8>,
    /// Choose among these moves only. If none is legal, all moves are allowed.
    pub root_moves: Vec<Move>,
}

impl Limits {
    /// No limit but a depth.
    pub fn to_depth(plies: u8) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// No limit but a number of nodes.
    pub fn to_nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// The legal moves that may be chosen.
    pub(crate) fn allowed_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves();
        if moves.iter().any(|mv| self.root_moves.contains(mv)) {
            moves.retain(|mv| self.root_moves.contains(mv));
        }
        moves
    }
}

/// A player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// What it shows.
    pub remaining: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// Moves until more time is given, if it ever is.
    pub moves_to_go: Option<u8>,
}
