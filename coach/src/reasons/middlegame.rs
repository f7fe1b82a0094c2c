//! The small change of a middlegame: trades, pawn breaks, and the scope of the pieces.

use super::contrast::Contrast;
use super::flaw::Flaw;
use super::reason::{Merit, Reason};
use crate::purpose::Purpose;
use crate::strategy::principles::{self, Virtue};
use crate::strategy::weaknesses::{scope, shelter};
use crate::tactics::Playout;
use portcullis_engine::chess::{Move, MoveKind, Position, Role, Square, attacks};
use portcullis_engine::eval::exchange_gains;

/// A piece gains or loses at least this many squares.
const SCOPE: usize = 3;

/// The move breaks a principle of the opening.
pub fn principle(contrast: &Contrast) -> Option<Reason> {
    let breach = principles::broken(contrast.position, contrast.played, contrast.best)?;
    Some(Reason::allowed(Flaw::BreaksPrinciple(breach), 0))
}

/// The move takes with another piece than the better one, or makes an even trade that it avoids.
pub fn trade_made(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, best, better, worse, .. } = contrast;
    let is_same_capture = position.victim(*played).is_some() && played.to() == best.to();
    if is_same_capture && played.from() != best.from() {
        return Some(Reason::allowed(Flaw::TakesWithWrongPiece, 0));
    }
    let trade = worse.opening_trade().filter(|_| better.opening_trade().is_none())?;
    Some(Reason::allowed(Flaw::TradesBadly(trade), 1))
}

/// An even trade that is missed or allowed, and that the other line does without.
pub fn trade_in_the_air(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, better, worse, refutation, .. } = contrast;
    let has_traded = |line: &Playout| {
        (0..line.moves.len().min(4))
            .any(|ply| line.before(ply).victim(line.moves[ply]) > Some(Role::Pawn))
    };
    if let Some(trade) = better.opening_trade().filter(|_| !has_traded(worse)) {
        return Some(Reason::missed(Flaw::MissesTrade, Purpose::Trades(trade), 2));
    }
    let trade =
        refutation.opening_trade().filter(|_| position.is_quiet(*played) && !has_traded(better))?;
    Some(Reason::allowed(Flaw::AllowsTrade(trade), 2))
}

/// The enemy pawn that the pawn on `square` attacks.
fn opposite_pawn(position: &Position, square: Square) -> Option<Square> {
    let side = position.piece_on(square).filter(|piece| piece.role() == Role::Pawn)?.color();
    (attacks::pawn(side, square) & position.pieces(!side, Role::Pawn)).first()
}

/// The pawn that a line's first move strikes at, if that is a pawn break.
fn pawn_break(line: &Playout) -> Option<Square> {
    let mv = line.moves.first().filter(|&&mv| line.before(0).is_quiet(mv))?;
    opposite_pawn(line.after(0), mv.to())
}

/// A pawn break that is missed, or the tension of one that is given up.
pub fn pawn_play(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, best, better, worse, .. } = contrast;
    let is_tense = |mv: &Move| opposite_pawn(position, mv.from()).is_some();
    if is_tense(played) && !is_tense(best) {
        return Some(Reason::allowed(Flaw::ReleasesTension, 1));
    }
    let target = pawn_break(better).filter(|_| !worse.soon().contains(best))?;
    Some(Reason::missed(Flaw::MissesBreak, Merit::PawnBreak(target), 1))
}

pub fn break_allowed(contrast: &Contrast) -> Option<Reason> {
    let Contrast { better, refutation, .. } = contrast;
    let target =
        pawn_break(refutation).filter(|_| !better.soon().contains(&refutation.moves[0]))?;
    Some(Reason::allowed(Flaw::AllowsBreak(target), 1))
}

/// A pawn leaves the shelter of a castled king, with the enemy queen on the board.
pub fn loosening(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, best, us, .. } = contrast;
    let loosens = |mv: &Move| {
        shelter(position, *us).contains(mv.from())
            && !shelter(&position.after(*mv), *us).contains(mv.to())
    };
    let is_castled = !matches!(position.king(*us).file(), 3 | 4);
    let is_at_risk = is_castled && position.pieces(!*us, Role::Queen).any();
    (is_at_risk && position.is_quiet(*played) && loosens(played) && !loosens(best))
        .then(|| Reason::allowed(Flaw::LoosensKing, 0))
}

/// The reply is a safe move that the better move would have made unsafe, or impossible.
pub fn prevention(contrast: &Contrast) -> Option<Reason> {
    let Contrast { better, refutation, best, .. } = contrast;
    let reply = contrast.reply()?;
    let (now, instead) = (refutation.before(0), better.after(0));
    let is_possible = instead.is_legal(reply) && exchange_gains(instead, reply, 0);
    let is_advance =
        now.mover(reply).role() != Role::King && reply.to().seen_by(now.turn()).rank() >= 4;
    let is_the_point = !instead.in_check() && !now.in_check() && best.to() != reply.from();
    (is_advance
        && is_the_point
        && now.is_quiet(reply)
        && exchange_gains(now, reply, 0)
        && !is_possible)
        .then(|| Reason::missed(Flaw::AllowsAdvance, Merit::Prevents, 1))
}

/// The piece that begins a line, with the squares that it has before its move and after.
fn scopes(line: &Playout) -> Option<(Role, usize, usize)> {
    let mv = *line.moves.first()?;
    let role = line.before(0).mover(mv).role();
    let stays = line.capture_of(mv.to(), 0).is_none_or(|ply| ply > 1);
    (stays && mv.kind() == MoveKind::Normal && !matches!(role, Role::Pawn | Role::King)).then(
        || (role, scope(line.before(0), mv.from()).len(), scope(line.after(0), mv.to()).len()),
    )
}

pub fn activity(contrast: &Contrast) -> Option<Reason> {
    let Contrast { played, best, better, worse, us, .. } = contrast;
    let is_retreat = |mv: &Move| mv.to().seen_by(*us).rank() < mv.from().seen_by(*us).rank();
    if let Some((role, before, after)) = scopes(worse)
        && is_retreat(played)
        && (after + SCOPE <= before || !is_retreat(best) && after < before)
        && scopes(better).is_none_or(|(_, before, after)| after + SCOPE > before)
    {
        return Some(Reason::allowed(Flaw::Retreats(role), 0));
    }
    if best.kind() == MoveKind::Castle {
        return Some(if played.kind() == MoveKind::Castle {
            Reason::allowed(Flaw::CastlesWrongWay, 0)
        } else {
            Reason::missed(Flaw::LeavesKingInCentre, Purpose::Principle(Virtue::Castles), 1)
        });
    }
    let (role, before, after) = scopes(better)?;
    let gained = scopes(worse).map_or(0, |(_, before, after)| after.saturating_sub(before));
    (after >= before + SCOPE + gained)
        .then(|| Reason::missed(Flaw::IsSlow, Merit::Activates(role), 1))
}
