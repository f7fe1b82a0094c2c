//! Explains an illegal move by the rule that it breaks.

use super::spelling::{Spelling, Step};
use crate::chess::{Bitboard, Game, Piece, Position, Role, Square, Wing, attacks};

/// A reason, and how near the move came to being legal. The nearest miss is taken to be what was
/// meant.
type Objection = (Nearness, String);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    NoSuchMan,
    WrongShape,
    Obstructed,
    SpecialRule,
    KingInDanger,
}

pub fn explain(position: &Position, game: Option<&Game>, readings: &[Spelling]) -> String {
    let judge = Judge { position, game };
    let objections = readings.iter().flat_map(|reading| match *reading {
        Spelling::Castle(wing) => vec![(Nearness::SpecialRule, judge.castling(wing))],
        Spelling::Step(step) => judge.step(step),
    });
    objections
        .rev()
        .max_by_key(|(nearness, _)| *nearness)
        .map(|(_, reason)| reason)
        .unwrap_or_default()
}

struct Judge<'a> {
    position: &'a Position,
    game: Option<&'a Game>,
}

impl Judge<'_> {
    /// An objection for each man that could have been meant.
    fn step(&self, step: Step) -> Vec<Objection> {
        let us = self.position.turn();
        let mut meant: Vec<_> = self
            .position
            .men()
            .filter(|&(from, man)| man.color() == us && step.could_start(from, man.role()))
            .collect();
        meant.sort_by_key(|(from, _)| from.distance(step.to));
        if !meant.is_empty() {
            return meant.into_iter().map(|(from, man)| self.man(man, from, step)).collect();
        }
        let man = step
            .role
            .map_or(if step.origin().is_some() { "piece" } else { "pawn" }.into(), |role| {
                role.to_string()
            });
        let file = step.from_file.or(step.role.is_none().then_some(step.to.file()));
        let place = match (step.origin(), file, step.from_rank) {
            (Some(square), ..) => format!(" on {square}"),
            (_, _, Some(rank)) => format!(" on rank {}", rank + 1),
            (_, Some(file), _) => format!(" on the {}-file", Square::new(file, 0).file_letter()),
            _ => String::new(),
        };
        vec![(Nearness::NoSuchMan, format!("{us} has no {man}{place}"))]
    }

    fn man(&self, man: Piece, from: Square, step: Step) -> Objection {
        let to = step.to;
        let role = man.role();
        let us = man.color();
        if role == Role::King
            && from.file() == 4
            && from.rank() == us.rank(0)
            && to == Wing::of(from, to).king_target(us)
        {
            let reason = self.castling(Wing::of(from, to));
            return (Nearness::SpecialRule, reason);
        }
        let shape = match role {
            Role::Pawn => self.pawn_shape(from, to),
            _ if attacks::of(man, from, Bitboard::EMPTY).contains(to) => None,
            _ => Some((
                Nearness::WrongShape,
                format!("the {role} on {from} cannot reach {to}: {}", how_it_moves(role)),
            )),
        };
        shape.or_else(|| self.obstruction(from, to)).or_else(|| self.danger(role, from, to)).unwrap_or_else(|| {
            (
                Nearness::SpecialRule,
                "only a pawn that reaches the last rank promotes, to a queen, rook, bishop or knight".into(),
            )
        })
    }

    fn pawn_shape(&self, from: Square, to: Square) -> Option<Objection> {
        let us = self.position.turn();
        let advance = i32::from(to.seen_by(us).rank()) - i32::from(from.seen_by(us).rank());
        let is_straight = from.file() == to.file();
        if is_straight && (advance == 1 || advance == 2 && from.rank() == us.rank(1)) {
            let blocked = || {
                format!(
                    "the pawn on {from} is blocked by {}: pawns capture only diagonally",
                    self.name(to)
                )
            };
            return self.position.piece_on(to).map(|_| (Nearness::Obstructed, blocked()));
        } else if !attacks::pawn(us, from).contains(to) {
            return Some((
                Nearness::WrongShape,
                format!("the pawn on {from} cannot reach {to}: {}", how_it_moves(Role::Pawn)),
            ));
        } else if self.position.piece_on(to).is_some() {
            return None;
        }
        let beside = Square::new(to.file(), from.rank());
        if from.rank() != us.rank(4) || !self.position.pieces(!us, Role::Pawn).contains(beside) {
            return Some((
                Nearness::Obstructed,
                format!("the pawn on {from} moves diagonally only to capture, and {to} is empty"),
            ));
        }
        let last_move = self.game.and_then(|game| game.history().last()?.1);
        let has_just_passed =
            last_move.is_some_and(|mv| mv.to() == beside && mv.from().distance(beside) == 2);
        let lapsed = format!(
            "the pawn on {beside} could be taken en passant only right after a move of two squares, and that chance has lapsed or never came"
        );
        (!has_just_passed && self.position.en_passant() != Some(to))
            .then_some((Nearness::SpecialRule, lapsed))
    }

    fn obstruction(&self, from: Square, to: Square) -> Option<Objection> {
        let blockers = attacks::between(from, to) & self.position.occupied();
        let reason = match blockers.into_iter().min_by_key(|blocker| blocker.distance(from)) {
            Some(blocker) => {
                format!("the path from {from} to {to} is blocked by {}", self.name(blocker))
            }
            None if self.position.side(self.position.turn()).contains(to) => {
                format!("{} is your own", self.name(to))
            }
            None => return None,
        };
        Some((Nearness::Obstructed, reason))
    }

    /// Who would attack the king after the move.
    fn danger(&self, role: Role, from: Square, to: Square) -> Option<Objection> {
        let position = self.position;
        let us = self.position.turn();
        let is_en_passant =
            role == Role::Pawn && from.file() != to.file() && position.piece_on(to).is_none();
        let victim = if is_en_passant { Square::new(to.file(), from.rank()) } else { to };
        let king = if role == Role::King { to } else { position.king(us) };
        let occupied = position.occupied() & !from.bit() & !victim.bit() | to.bit();
        let attacker = (position.attackers(!us, king, occupied) & !victim.bit()).first()?;
        let enemy = self.name(attacker);
        let is_checking = position.attackers(!us, king, position.occupied()).contains(attacker);
        let reason = match role {
            Role::King => format!("the king would be in check on {to} from {enemy}"),
            _ if is_checking => format!(
                "the king on {king} is in check from {enemy}, and this move does not end it"
            ),
            _ => format!("the {role} on {from} is pinned to the king on {king} by {enemy}"),
        };
        Some((Nearness::KingInDanger, reason))
    }

    fn castling(&self, wing: Wing) -> String {
        let position = self.position;
        let us = self.position.turn();
        let king = position.king(us);
        let Some(rook) = position.castling_rook(us, wing) else { return self.lost_right(wing) };
        if let Some(obstacle) = position
            .castling_obstacles(us, rook)
            .into_iter()
            .min_by_key(|square| square.distance(king))
        {
            return format!("castling is blocked by {}", self.name(obstacle));
        }
        let attacker =
            |square| position.attackers(!us, square, position.occupied() ^ rook.bit()).first();
        if let Some(checker) = position.attackers(!us, king, position.occupied()).first() {
            return format!("the king cannot castle out of check from {}", self.name(checker));
        }
        let attacked = position
            .castling_walk(us, rook)
            .into_iter()
            .filter_map(|square| Some((square, attacker(square)?)));
        match attacked.min_by_key(|(square, _)| square.distance(king)) {
            Some((square, enemy)) if square == wing.king_target(us) => {
                format!("the king would land on {square}, which {} attacks", self.name(enemy))
            }
            Some((square, enemy)) => {
                format!("the king would cross {square}, which {} attacks", self.name(enemy))
            }
            None => {
                format!("to castle, write {}", if wing == Wing::King { "O-O" } else { "O-O-O" })
            }
        }
    }

    fn lost_right(&self, wing: Wing) -> String {
        let us = self.position.turn();
        let last_chance =
            self.game.into_iter().flat_map(Game::history).rev().find_map(|&(before, mv)| {
                Some((before.castling_rook(us, wing)?, before.king(us), mv?))
            });
        match last_chance {
            Some((_, king, mv)) if mv.from() == king => {
                format!("the king has moved from {king}, so it may no longer castle")
            }
            Some((rook, _, mv)) if mv.from() == rook => {
                format!("the rook has moved from {rook}, so the king may no longer castle with it")
            }
            Some((rook, ..)) => {
                format!(
                    "the rook on {rook} was captured, so the king may no longer castle on that side"
                )
            }
            None => format!("{us} may not castle on that side: the king or the rook has moved"),
        }
    }

    fn name(&self, square: Square) -> String {
        self.position
            .piece_on(square)
            .map_or(square.to_string(), |man| format!("the {} on {square}", man.role()))
    }
}

fn how_it_moves(role: Role) -> &'static str {
    match role {
        Role::Pawn => {
            "a pawn moves one square forward, or two from its starting square, and captures one diagonally forward"
        }
        Role::Knight => "a knight moves two squares in a straight line and then one to the side",
        Role::Bishop => "a bishop moves along diagonals",
        Role::Rook => "a rook moves along ranks and files",
        Role::Queen => "a queen moves along ranks, files and diagonals",
        Role::King => "a king moves one square in any direction",
    }
}
