//! Finds the rule that an illegal move breaks.

mod violation;

pub use violation::Violation;
use violation::{Origin, Placed, Rule};

use super::spelling::{Spelling, Step};
use crate::chess::{Bitboard, Game, Piece, Position, Role, Square, Wing, attacks};

/// A rule, and how near the move came to being legal. The nearest miss is taken to be what was
/// meant.
type Objection = (Nearness, Rule);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    NoSuchPiece,
    WrongShape,
    Obstructed,
    SpecialRule,
    KingInDanger,
}

/// The rule that the likeliest of `readings` breaks, if there is any reading.
pub fn explain(
    position: &Position,
    game: Option<&Game>,
    readings: &[Spelling],
) -> Option<Violation> {
    let judge = Judge { position, game };
    let objections = readings.iter().flat_map(|reading| match *reading {
        Spelling::Castle(wing) => vec![(Nearness::SpecialRule, judge.castling(wing))],
        Spelling::Step(step) => judge.step(step),
    });
    objections.rev().max_by_key(|(nearness, _)| *nearness).map(|(_, rule)| Violation(rule))
}

struct Judge<'a> {
    position: &'a Position,
    game: Option<&'a Game>,
}

impl Judge<'_> {
    /// An objection for each piece that could have been meant.
    fn step(&self, step: Step) -> Vec<Objection> {
        let us = self.position.turn();
        let mut meant: Vec<_> = self
            .position
            .men()
            .filter(|&(from, piece)| piece.color() == us && step.could_start(from, piece.role()))
            .collect();
        meant.sort_by_key(|(from, _)| from.distance(step.to));
        if !meant.is_empty() {
            return meant.into_iter().map(|(from, it)| self.piece(it, from, step.to)).collect();
        }
        let role = step.role.or(step.origin().is_none().then_some(Role::Pawn));
        let file = step.from_file.or(step.role.is_none().then_some(step.to.file()));
        let origin = match (step.origin(), file, step.from_rank) {
            (Some(square), ..) => Origin::Square(square),
            (_, _, Some(rank)) => Origin::Rank(rank),
            (_, Some(file), _) => Origin::File(file),
            _ => Origin::Anywhere,
        };
        vec![(Nearness::NoSuchPiece, Rule::NoSuchPiece(us, role, origin))]
    }

    fn piece(&self, piece: Piece, from: Square, to: Square) -> Objection {
        let (us, role) = (piece.color(), piece.role());
        let placed = Placed { role, square: from };
        if from == to {
            return (Nearness::Obstructed, Rule::AlreadyThere(placed));
        }
        let wing = Wing::of(from, to);
        if role == Role::King && from == Square::new(4, us.rank(0)) && to == wing.king_target(us) {
            return (Nearness::SpecialRule, self.castling(wing));
        }
        let shape = match role {
            Role::Pawn => self.pawn_shape(from, to),
            _ if attacks::of(piece, from, Bitboard::EMPTY).contains(to) => None,
            _ => Some((Nearness::WrongShape, Rule::CannotReach(placed, to))),
        };
        shape
            .or_else(|| self.obstruction(from, to))
            .or_else(|| self.danger(placed, to))
            .unwrap_or((Nearness::SpecialRule, Rule::NoPromotion))
    }

    fn pawn_shape(&self, pawn: Square, to: Square) -> Option<Objection> {
        let us = self.position.turn();
        let advance = i32::from(to.seen_by(us).rank()) - i32::from(pawn.seen_by(us).rank());
        let is_straight = pawn.file() == to.file();
        if is_straight && (advance == 1 || advance == 2 && pawn.rank() == us.rank(1)) {
            let blocker = self.placed(to)?;
            return Some((Nearness::Obstructed, Rule::PawnIsBlocked { pawn, blocker }));
        } else if !attacks::pawn(us, pawn).contains(to) {
            return Some((Nearness::WrongShape, Rule::CannotReach(self.placed(pawn)?, to)));
        } else if self.position.piece_on(to).is_some() {
            return None;
        }
        let beside = Square::new(to.file(), pawn.rank());
        if pawn.rank() != us.rank(4) || !self.position.pieces(!us, Role::Pawn).contains(beside) {
            return Some((Nearness::Obstructed, Rule::NothingToCapture { pawn, to }));
        }
        let last_move = self.game.and_then(|game| game.history().last()?.1);
        let has_just_passed =
            last_move.is_some_and(|mv| mv.to() == beside && mv.from().distance(beside) == 2);
        (!has_just_passed && self.position.en_passant() != Some(to))
            .then_some((Nearness::SpecialRule, Rule::NoEnPassant(beside)))
    }

    fn obstruction(&self, from: Square, to: Square) -> Option<Objection> {
        let rule = match self.nearest(attacks::between(from, to), from) {
            Some(blocker) => Rule::PathIsBlocked { from, to, blocker },
            None if self.position.side(self.position.turn()).contains(to) => {
                Rule::OwnPiece(self.placed(to)?)
            }
            None => return None,
        };
        Some((Nearness::Obstructed, rule))
    }

    /// Who would attack the king after the move.
    fn danger(&self, piece: Placed, to: Square) -> Option<Objection> {
        let (position, Placed { role, square: from }) = (self.position, piece);
        let us = position.turn();
        let is_en_passant =
            role == Role::Pawn && from.file() != to.file() && position.piece_on(to).is_none();
        let victim = if is_en_passant { Square::new(to.file(), from.rank()) } else { to };
        let king = if role == Role::King { to } else { position.king(us) };
        let occupied = position.occupied() & !from.bit() & !victim.bit() | to.bit();
        let attackers = position.attackers(!us, king, occupied) & !victim.bit();
        let attacker = self.placed(attackers.first()?)?;
        let checkers = position.attackers(!us, king, position.occupied());
        let rule = match role {
            Role::King => Rule::IntoCheck { to, attacker },
            _ if checkers.contains(attacker.square) => Rule::StaysInCheck { king, attacker },
            _ => Rule::Pinned { piece, king, attacker },
        };
        Some((Nearness::KingInDanger, rule))
    }

    fn castling(&self, wing: Wing) -> Rule {
        let position = self.position;
        let us = position.turn();
        let king = position.king(us);
        let Some(rook) = position.castling_rook(us, wing) else { return self.lost_right(wing) };
        if let Some(blocker) = self.nearest(position.castling_obstacles(us, rook), king) {
            return Rule::CastlingIsBlocked(blocker);
        }
        let attacker =
            |square, occupied| self.placed(position.attackers(!us, square, occupied).first()?);
        if let Some(attacker) = attacker(king, position.occupied()) {
            return Rule::CastlingOutOfCheck { king, attacker };
        }
        let attacked = position.castling_walk(us, rook).into_iter().filter_map(|square| {
            Some((square, attacker(square, position.occupied() ^ rook.bit())?))
        });
        match attacked.min_by_key(|(square, _)| square.distance(king)) {
            Some((square, attacker)) if square == wing.king_target(us) => {
                Rule::CastlingIntoCheck { square, attacker }
            }
            Some((square, attacker)) => Rule::CastlingThroughCheck { square, attacker },
            None => Rule::CastlingIsMisspelled(wing),
        }
    }

    fn lost_right(&self, wing: Wing) -> Rule {
        let us = self.position.turn();
        let last_chance =
            self.game.into_iter().flat_map(Game::history).rev().find_map(|&(before, mv)| {
                Some((before.castling_rook(us, wing)?, before.king(us), mv?))
            });
        match last_chance {
            Some((_, king, mv)) if mv.from() == king => Rule::KingHasMoved(king),
            Some((rook, _, mv)) if mv.from() == rook => Rule::RookHasMoved(rook),
            Some((rook, ..)) => Rule::RookWasCaptured(rook),
            None => Rule::NoCastlingRight(us),
        }
    }

    fn placed(&self, square: Square) -> Option<Placed> {
        self.position.piece_on(square).map(|piece| Placed { role: piece.role(), square })
    }

    /// Of the pieces on `squares`, the one nearest to `origin`.
    fn nearest(&self, squares: Bitboard, origin: Square) -> Option<Placed> {
        let pieces = (squares & self.position.occupied()).into_iter();
        self.placed(pieces.min_by_key(|square| square.distance(origin))?)
    }
}
