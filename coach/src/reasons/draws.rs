//! A draw that is made, allowed or missed.

use std::fmt;

use super::{Contrast, Reason};
use crate::FaultKind;
use crate::tactics::Playout;
use portcullis_engine::chess::{Move, Position};
use portcullis_engine::search::Score;

/// A draw that is further off than this many plies is an accident of the line.
const HORIZON: usize = 14;
/// One that no check or rule forces must come within this many.
const SHORT: usize = 4;
/// So many checks, and nothing else in a level line, are a perpetual check.
const PERPETUAL: usize = 3;

/// A way in which a line is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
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

/// What follows "a draw by".
impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::PerpetualCheck => "perpetual check",
            Self::FiftyMoves => "the fifty-move rule",
            Self::DeadPosition => "lack of the means to mate",
        })
    }
}

pub fn allowed(contrast: &Contrast) -> Option<Reason> {
    let Contrast { history, swing, worse, refutation, .. } = contrast;
    let is_thrown_away = swing.achieved == Score::ZERO && swing.best > Score::ZERO;
    let (draw, plies) = Draw::in_line(history, worse, 1).filter(|_| is_thrown_away)?;
    let text = match (draw, plies) {
        (Draw::Stalemate, 1) => "It gives stalemate, which is a draw.".to_owned(),
        (_, 1) => format!("It makes a draw by {draw}."),
        (Draw::PerpetualCheck | Draw::FiftyMoves, _) => format!("It allows a draw by {draw}."),
        _ => format!("It allows a draw by {draw}: {}.", refutation.names(plies - 1)),
    };
    Some(Reason::allowed(FaultKind::Draw.told(text), plies - 1))
}

/// Adds a draw that the better move holds to what else is known. Only a mate or material that is
/// lost is still worth telling then.
pub fn with_missed(contrast: &Contrast, other: Option<Reason>) -> Option<Reason> {
    let draw = Draw::in_line(contrast.history, &contrast.better, 0);
    let Some((draw, plies)) = draw.filter(|_| contrast.swing.best == Score::ZERO) else {
        return other;
    };
    let fault = FaultKind::Draw.told(format!("It misses a draw by {draw}."));
    let missed = Reason::missed(fault, format!("it holds a draw by {draw}"), plies);
    Some(match other.filter(|other| other.fault.kind.is_loss()) {
        Some(Reason { fault, refutation_plies, .. }) => {
            Reason { fault, refutation_plies, ..missed }
        }
        None => missed,
    })
}
