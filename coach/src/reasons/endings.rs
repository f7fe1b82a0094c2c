//! Endings: a trade into the wrong one, the opposition, and the king as a fighting man.

use super::{Contrast, Reason};
use crate::FaultKind;
use crate::chances::{WINNING, chances};
use crate::tactics::Playout;
use portcullis_engine::chess::{Bitboard, Color, Move, Position, Role, Square};
use portcullis_engine::eval::fullness;
use portcullis_engine::search::Score;

/// With no more than this share of the material, and no queens, the king is safe in the open.
const ENDING: f32 = 0.45;
/// An ending is called drawn within this many centipawns.
const DRAWN: i32 = 50;
/// The plies within which a trade must begin.
const TRADE: usize = 3;

pub fn is_ending(position: &Position) -> bool {
    fullness(position) <= ENDING && position.role(Role::Queen).is_empty()
}

/// The name of an ending in which neither side has more than one piece.
fn name(position: &Position) -> Option<&'static str> {
    let pieces = position.occupied() & !position.role(Role::Pawn) & !position.role(Role::King);
    let [white, black] = Color::ALL.map(|side| pieces & position.side(side));
    let role = |men: Bitboard| Some(position.piece_on(men.first()?)?.role());
    Some(match (role(white), role(black)) {
        _ if white.has_several() || black.has_several() => return None,
        (None, None) => "pawn ending",
        (Some(Role::Rook), Some(Role::Rook)) => "rook ending",
        (Some(Role::Queen), Some(Role::Queen)) => "queen ending",
        (Some(Role::Bishop), Some(Role::Bishop)) if (pieces & Bitboard::LIGHT).len() == 1 => {
            "ending with bishops of opposite colours"
        }
        _ => "ending",
    })
}

/// The ending into which a line trades at once, and the plies that takes.
fn traded_into(line: &Playout) -> Option<(&'static str, usize)> {
    let takes_piece = |ply: &usize| line.before(*ply).victim(line.moves[*ply]) > Some(Role::Pawn);
    let first = (0..line.moves.len().min(TRADE - 1)).find(takes_piece)?;
    let plies = line.settled(first + 1);
    let (start, end) = (line.before(0), line.before(plies));
    let has_lost_queens = start.role(Role::Queen).len() == 2 && is_ending(end);
    let is_mutual = (first + 1..plies).step_by(2).any(|ply| takes_piece(&ply));
    let name = name(end)
        .filter(|&ending| Some(ending) != name(start) && (is_mutual || ending == "pawn ending"));
    Some((name.or(has_lost_queens.then_some("ending"))?, plies))
}

/// "a lost", "a drawn" or "a won".
fn verdict(score: Score) -> Option<&'static str> {
    match chances(score) {
        _ if score.centipawns().abs() <= DRAWN => Some("a drawn"),
        WINNING.. => Some("a won"),
        chances => (100.0 - chances >= WINNING).then_some("a lost"),
    }
}

pub fn wrong_trade(contrast: &Contrast) -> Option<Reason> {
    let Contrast { better, worse, swing, position, played, .. } = contrast;
    let (ours, theirs) = (verdict(swing.best), verdict(swing.achieved));
    match (traded_into(better), traded_into(worse)) {
        _ if ours == theirs => None,
        (other, Some((ending, plies))) if other.is_none_or(|(other, _)| other != ending) => {
            let verb = if position.victim(*played).is_some() { "trades" } else { "allows a trade" };
            let text = format!("It {verb} into {} {ending}.", theirs?);
            Some(Reason::allowed(FaultKind::Ending.told(text), plies - 1))
        }
        (Some((ending, plies)), None) => {
            let fault = FaultKind::Ending.told("It misses a chance to simplify.");
            Some(Reason::missed(fault, format!("it leads to {} {ending}", ours?), plies))
        }
        _ => None,
    }
}

/// Whether a king's move, in a pawn ending, leaves the kings face to face with one square between.
pub fn takes_opposition(position: &Position, mv: Move) -> bool {
    let other = position.king(!position.turn());
    let gaps = [mv.to().file().abs_diff(other.file()), mv.to().rank().abs_diff(other.rank())];
    name(position) == Some("pawn ending")
        && position.mover(mv).role() == Role::King
        && position.is_quiet(mv)
        && matches!(gaps, [0, 2] | [2, 0])
}

pub fn opposition(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, best, refutation, us, .. } = contrast;
    if takes_opposition(position, *played) {
        return None;
    }
    if takes_opposition(position, *best) {
        let fault = FaultKind::Ending.told("It misses the opposition.");
        return Some(Reason::missed(
            fault,
            "it takes the opposition, so that the other king must give way",
            1,
        ));
    }
    takes_opposition(refutation.before(0), contrast.reply()?).then(|| {
        let text = format!("It lets {} take the opposition, with {}.", !*us, refutation.name(0));
        Reason::allowed(FaultKind::Ending.told(text), 1)
    })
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
        let text = if played.from() == position.king(*us) {
            "It takes the king the wrong way."
        } else {
            "It leaves the king out of play."
        };
        Some(Reason::missed(
            FaultKind::Ending.told(text),
            "it brings the king towards the pawns",
            1,
        ))
    } else {
        marches(worse, better, !*us).then(|| {
            let text = format!("It lets {}'s king in, with {}.", !*us, worse.name(1));
            Reason::allowed(FaultKind::Ending.told(text), 1)
        })
    }
}
