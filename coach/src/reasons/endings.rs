//! Endings: a trade into the wrong one, the opposition, and the king as a fighting piece.

use super::contrast::Contrast;
use super::flaw::Flaw;
use super::reason::{Merit, Reason};
use crate::chances::{WINNING, chances};
use crate::strategy::endings::{EndingKind, Prospect, is_ending, takes_opposition};
use crate::tactics::Playout;
use portcullis_engine::chess::{Position, Role, Square};
use portcullis_engine::search::Score;

/// An ending is called drawn within this many centipawns.
const DRAWN: i32 = 50;
/// The plies within which a trade must begin.
const TRADE: usize = 3;

/// The ending into which a line trades at once, and the plies that takes.
fn traded_into(line: &Playout) -> Option<(EndingKind, usize)> {
    let takes_piece = |ply: &usize| line.before(*ply).victim(line.moves[*ply]) > Some(Role::Pawn);
    let first = (0..line.moves.len().min(TRADE - 1)).find(takes_piece)?;
    let plies = line.settled(first + 1);
    let (start, end) = (line.before(0), line.before(plies));
    let has_lost_queens = start.role(Role::Queen).len() == 2 && is_ending(end);
    let is_mutual = (first + 1..plies).step_by(2).any(|ply| takes_piece(&ply));
    let is_new = |kind| Some(kind) != EndingKind::of(start);
    let kind =
        EndingKind::of(end).filter(|&it| is_new(it) && (is_mutual || it == EndingKind::Pawns));
    Some((kind.or(has_lost_queens.then_some(EndingKind::Other))?, plies))
}

fn prospect(score: Score) -> Option<Prospect> {
    match chances(score) {
        _ if score.centipawns().abs() <= DRAWN => Some(Prospect::Drawn),
        WINNING.. => Some(Prospect::Won),
        chances => (100.0 - chances >= WINNING).then_some(Prospect::Lost),
    }
}

pub fn wrong_trade(contrast: &Contrast) -> Option<Reason> {
    let Contrast { better, worse, swing, position, played, .. } = contrast;
    let (ours, theirs) = (prospect(swing.best), prospect(swing.achieved));
    match (traded_into(better), traded_into(worse)) {
        _ if ours == theirs => None,
        (other, Some((ending, plies))) if other.is_none_or(|(other, _)| other != ending) => {
            let takes = position.victim(*played).is_some();
            let flaw = if takes { Flaw::TradesInto } else { Flaw::AllowsTradeInto };
            Some(Reason::allowed(flaw(theirs?, ending), plies - 1))
        }
        (Some((ending, plies)), None) => Some(Reason::missed(
            Flaw::MissesSimplification,
            Merit::Simplifies(ours?, ending),
            plies,
        )),
        _ => None,
    }
}

pub fn opposition(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, best, refutation, .. } = contrast;
    if takes_opposition(position, *played) {
        return None;
    }
    if takes_opposition(position, *best) {
        return Some(Reason::missed(Flaw::MissesOpposition, Merit::WinsOpposition, 1));
    }
    takes_opposition(refutation.before(0), contrast.reply()?)
        .then(|| Reason::allowed(Flaw::AllowsOpposition, 1))
}

/// How far a square is from the middle of the pawns, in kings' steps times their number.
fn remoteness(position: &Position, square: Square) -> i32 {
    position.role(Role::Pawn).into_iter().map(|pawn| i32::from(pawn.distance(square))).sum()
}

/// One line brings a king nearer to the pawns than the other does, and begins with that king.
pub fn king_activity(contrast: &Contrast) -> Option<Reason> {
    const PLIES: usize = 6;
    let Contrast { position, better, worse, us, played, .. } = contrast;
    let pawns = position.role(Role::Pawn).len() as i32;
    if !is_ending(position) || pawns == 0 {
        return None;
    }
    let distance = |line: &Playout, side, plies: usize| {
        remoteness(position, line.before(plies.min(line.moves.len())).king(side))
    };
    let marches = |line: &Playout, other, side| {
        distance(line, side, 2) < distance(line, side, 0)
            && line.before(line.moves.len().min(2)).occupied().len() == position.occupied().len()
            && 2 * (distance(other, side, PLIES) - distance(line, side, PLIES)) >= pawns
    };
    if marches(better, worse, *us) {
        let has_moved = played.from() == position.king(*us);
        let flaw = if has_moved { Flaw::MisleadsKing } else { Flaw::LeavesKingOut };
        Some(Reason::missed(flaw, Merit::BringsKing, 1))
    } else {
        marches(worse, better, !*us).then(|| Reason::allowed(Flaw::AllowsKingIn, 1))
    }
}
