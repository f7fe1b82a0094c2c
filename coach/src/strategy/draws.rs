//! The ways in which a line is drawn.

use crate::tactics::Playout;
use portcullis_engine::chess::{Move, Position};

/// A draw that is further off than this many plies is an accident of the line.
const HORIZON: usize = 14;
/// One that no check or rule forces must come within this many.
const SHORT: usize = 4;
/// So many checks, and nothing else in a level line, are a perpetual check.
const PERPETUAL: usize = 3;

/// A way in which a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    Stalemate,
    Repetition,
    PerpetualCheck,
    FiftyMoves,
    DeadPosition,
}

impl Draw {
    /// How a line that follows `history` is drawn, and after how many plies. The side that wants
    /// the draw moves at ply `seeker`, 0 or 1.
    pub fn in_line(
        history: &[(Position, Option<Move>)],
        line: &Playout,
        seeker: usize,
    ) -> Option<(Self, usize)> {
        let recent = history.iter().rev().take(line.before(0).halfmove_clock().into());
        let played: Vec<_> = recent.map(|(position, _)| position.key()).collect();
        let only_checks = |from: usize, plies: usize| {
            (from..plies).filter(|ply| ply % 2 == seeker).all(|ply| line.after(ply).in_check())
        };
        for plies in 1..=line.moves.len().min(HORIZON) {
            let position = line.before(plies);
            let first = (0..plies).find(|&ply| line.before(ply).key() == position.key());
            let earlier = played.iter().filter(|&&key| key == position.key()).count();
            let draw = match first {
                _ if position.is_checkmate() => return None,
                _ if position.count_moves() == 0 => Self::Stalemate,
                _ if position.is_dead() => Self::DeadPosition,
                _ if position.halfmove_clock() >= 100 => Self::FiftyMoves,
                Some(first) if only_checks(first, plies) => Self::PerpetualCheck,
                None if earlier < 2 => continue,
                _ => Self::Repetition,
            };
            let is_forced =
                plies <= SHORT || !matches!(draw, Self::Repetition | Self::DeadPosition);
            if is_forced {
                return Some((draw, plies));
            }
            break;
        }
        // The checks may take long to repeat, or the search may end its line when it sees that.
        let plies = line.moves.len().min(HORIZON);
        let is_perpetual = plies + 1 >= 2 * PERPETUAL + seeker && only_checks(0, plies);
        is_perpetual.then_some((Self::PerpetualCheck, plies))
    }
}
