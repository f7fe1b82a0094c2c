//! Opening principles: the centre, development and king safety.
//!
//! A poor move is said to break one only if the better move does not break it too.

use portcullis_engine::chess::{Bitboard, Move, MoveKind, Position, Role};
use portcullis_engine::eval::fullness;

/// The opening lasts until this move, while this share of the material is on the board.
const LAST_MOVE: u16 = 12;
const LEAST_FULLNESS: f32 = 0.75;
/// d4, e4, d5 and e5.
const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);

/// A way of keeping a principle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Virtue {
    Castles,
    Develops(Role),
    TakesCentre,
}

/// A way of breaking one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Vice {
    KingWalk,
    LooseKing,
    EarlyQueen,
    SecondMove(Role),
    KnightOnRim,
    FlankPawn,
}

/// How a move breaks a principle that a better one keeps.
#[derive(Clone, Copy, Debug)]
pub enum Breach {
    KingWalk,
    LooseKing,
    EarlyQueen,
    SecondMove(Role),
    KnightOnRim,
    /// A pawn moves on the flank, where the better move has this virtue.
    FlankPawn(Virtue),
    Neglects(Virtue),
}

fn is_opening(position: &Position) -> bool {
    position.move_number() <= LAST_MOVE && fullness(position) >= LEAST_FULLNESS
}

/// The mover's knights and bishops that are still on the back rank.
fn undeveloped(position: &Position) -> Bitboard {
    let us = position.turn();
    let minor_pieces = position.pieces(us, Role::Knight) | position.pieces(us, Role::Bishop);
    minor_pieces & Bitboard::rank(us.rank(0))
}

/// The principle that a move keeps.
pub fn virtue(position: &Position, mv: Move) -> Option<Virtue> {
    let role = position.mover(mv).role();
    if mv.kind() == MoveKind::Castle {
        Some(Virtue::Castles)
    } else if !is_opening(position) || !position.is_quiet(mv) {
        None
    } else if undeveloped(position).contains(mv.from()) {
        Some(Virtue::Develops(role))
    } else if role == Role::Pawn && CENTRE.contains(mv.to()) {
        Some(Virtue::TakesCentre)
    } else {
        None
    }
}

fn vice(position: &Position, mv: Move) -> Option<Vice> {
    let us = position.turn();
    let king = position.king(us);
    let may_castle = (position.castling_rooks() & position.side(us)).any();
    let at_home = undeveloped(position);
    let file = mv.from().file();
    // The f-pawn shields a king on e1. Once the king is on a wing, so does each pawn before it.
    let is_shield = match king.file() {
        4 => file == 5,
        3 => false,
        _ => file.abs_diff(king.file()) <= 1 && mv.to().seen_by(us).rank() >= 3,
    };
    match position.mover(mv).role() {
        _ if !position.is_quiet(mv) || mv.kind() == MoveKind::Castle => None,
        Role::King if may_castle => Some(Vice::KingWalk),
        _ if position.in_check() => None,
        Role::Pawn if is_shield && mv.from().seen_by(us).rank() == 1 => Some(Vice::LooseKing),
        Role::Pawn if !(2..=5).contains(&file) && at_home.has_several() => Some(Vice::FlankPawn),
        Role::Knight if matches!(mv.to().file(), 0 | 7) => Some(Vice::KnightOnRim),
        Role::Queen if at_home.has_several() && mv.to().seen_by(us).rank() >= 2 => {
            Some(Vice::EarlyQueen)
        }
        role @ (Role::Knight | Role::Bishop) if at_home.any() && !at_home.contains(mv.from()) => {
            Some(Vice::SecondMove(role))
        }
        _ => None,
    }
}

/// The principle that `played` breaks and `better` does not.
pub fn broken(position: &Position, played: Move, better: Move) -> Option<Breach> {
    let fault = vice(position, played);
    if !is_opening(position) || fault.is_some() && fault == vice(position, better) {
        return None;
    }
    let is_aimless = position.is_quiet(played) && virtue(position, played).is_none();
    Some(match (fault, virtue(position, better)) {
        (Some(Vice::KingWalk), _) => Breach::KingWalk,
        (Some(Vice::LooseKing), _) => Breach::LooseKing,
        (Some(Vice::KnightOnRim), _) => Breach::KnightOnRim,
        (Some(Vice::EarlyQueen), _) if played.from() != better.from() => Breach::EarlyQueen,
        (Some(Vice::SecondMove(role)), Some(_)) => Breach::SecondMove(role),
        (Some(Vice::FlankPawn), Some(kept)) if kept != Virtue::Castles => Breach::FlankPawn(kept),
        (_, Some(kept)) if is_aimless && !position.in_check() => Breach::Neglects(kept),
        _ => return None,
    })
}
