//! A line played out on the board, so that men can be followed through it.

use std::cmp::Reverse;

use portcullis_engine::chess::{Bitboard, Color, Move, MoveKind, Position, Role, Square, attacks};
use portcullis_engine::eval::{exchange_gains, material, value};

/// The plies of a line that are shown when no claim needs more.
const SHOWN_PLIES: usize = 6;
/// Beyond these, the search has seen too little for its moves to mean much.
const TRUSTED_PLIES: usize = 10;
/// The plies that count as soon.
const SOON_PLIES: usize = 4;

/// A piece that takes one of the same value, and is taken back.
#[derive(Clone, Copy, Debug)]
pub struct EvenTrade {
    pub given: Role,
    pub taken: Role,
}

/// A line, with each position along it. The attacker makes the first move, at ply 0.
#[derive(Clone, Debug)]
pub struct Playout {
    pub moves: Vec<Move>,
    positions: Vec<Position>,
}

impl Playout {
    pub fn new(start: &Position, moves: &[Move]) -> Self {
        let mut positions = vec![*start];
        for (ply, &mv) in moves.iter().enumerate() {
            positions.push(positions[ply].after(mv));
        }
        Self { moves: moves.to_vec(), positions }
    }

    pub fn attacker(&self) -> Color {
        self.positions[0].turn()
    }

    /// The position in which the move at `ply` is made.
    pub fn before(&self, ply: usize) -> &Position {
        &self.positions[ply]
    }

    pub fn after(&self, ply: usize) -> &Position {
        &self.positions[ply + 1]
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn role_after(&self, ply: usize, square: Square) -> Option<Role> {
        self.after(ply).piece_on(square).map(|piece| piece.role())
    }

    /// The enemy men that the man which moved at `ply` now attacks.
    pub fn targets(&self, ply: usize) -> Bitboard {
        let position = self.after(ply);
        let mv = self.moves[ply];
        if mv.kind() == MoveKind::Castle {
            return Bitboard::EMPTY;
        }
        reach(position, mv.to()) & position.side(position.turn())
    }

    /// The ply at which the man that stands on `square` after `ply` is captured, wherever it goes.
    pub fn capture_of(&self, mut square: Square, ply: usize) -> Option<usize> {
        for (later, &mv) in self.moves.iter().enumerate().skip(ply + 1) {
            if mv.kind() == MoveKind::Castle && [mv.from(), mv.to()].contains(&square) {
                return None;
            } else if mv.from() == square {
                square = mv.to();
            } else if mv.victim_square() == square {
                return Some(later);
            }
        }
        None
    }

    /// Whether the move at `ply` captures, promotes or checks.
    pub fn is_forcing(&self, ply: usize) -> bool {
        !self.before(ply).is_quiet(self.moves[ply]) || self.after(ply).in_check()
    }

    /// Its first few moves. One among them has at most been put off.
    pub fn soon(&self) -> &[Move] {
        &self.moves[..self.moves.len().min(SOON_PLIES)]
    }

    /// Whether the move at `ply` goes from one square to another.
    pub fn is_move(&self, ply: usize, from: Square, to: Square) -> bool {
        self.moves.get(ply).is_some_and(|mv| mv.from() == from && mv.to() == to)
    }

    /// Whether the line is at rest after so many plies: no check, and no capture to come.
    pub fn is_quiet_after(&self, plies: usize) -> bool {
        let position = &self.positions[plies];
        match self.moves.get(plies) {
            Some(&next) => {
                !position.in_check() && position.is_quiet(next) && !self.is_in_between(plies)
            }
            // The line may have been cut off in the middle of an exchange.
            None if position.turn() == self.attacker() => true,
            None => {
                !position.side(self.attacker()).into_iter().any(|man| is_en_prise(position, man))
            }
        }
    }

    /// Whether the move at `ply` is a check that only puts off a recapture.
    fn is_in_between(&self, ply: usize) -> bool {
        let is_retaken = |last: usize| {
            let mv = self.moves[last];
            self.before(last).victim(mv).is_some()
                && self.capture_of(mv.to(), last) == Some(ply + 2)
        };
        self.after(ply).in_check() && ply.checked_sub(1).is_some_and(is_retaken)
    }

    /// The first number of plies, from `plies` on, after which the line is at rest; or else all.
    pub fn settled(&self, plies: usize) -> usize {
        let all = self.moves.len();
        (plies..all).find(|&plies| self.is_quiet_after(plies)).unwrap_or(all)
    }

    /// The centipawns that the attacker has gained by the end of the part that is shown.
    pub fn lasting_balance(&self) -> i32 {
        self.balance(self.settled(SHOWN_PLIES))
    }

    /// The same, by the end of as much of the line as can be trusted.
    pub fn final_balance(&self) -> i32 {
        self.balance(self.settled(TRUSTED_PLIES))
    }

    /// The centipawns that the attacker has gained after so many plies.
    pub fn balance(&self, plies: usize) -> i32 {
        let sign = if plies.is_multiple_of(2) { 1 } else { -1 };
        sign * material(self.before(plies)) - material(self.before(0))
    }

    /// The even trade of pieces with which the line begins, if it does.
    pub fn opening_trade(&self) -> Option<EvenTrade> {
        let mv = *self.moves.first()?;
        let (given, taken) = (self.before(0).mover(mv).role(), self.before(0).victim(mv)?);
        let is_retaken = self.capture_of(mv.to(), 0).is_some_and(|ply| ply <= 3);
        (is_retaken && value(given) == value(taken) && given != Role::Pawn)
            .then_some(EvenTrade { given, taken })
    }

    /// The part that is worth showing: at least `needed` plies, and not up to half an exchange.
    pub fn excerpt(&self, needed: usize) -> Vec<Move> {
        self.moves[..self.settled(needed.max(SHOWN_PLIES))].to_vec()
    }
}

/// The squares that the man on `square` attacks.
pub fn reach(position: &Position, square: Square) -> Bitboard {
    let man = position.piece_on(square);
    man.map_or(Bitboard::EMPTY, |man| attacks::of(man, square, position.occupied()))
}

/// The piece value of the man on `square`, with the king above all.
pub fn worth(position: &Position, square: Square) -> i32 {
    match position.piece_on(square).map(|piece| piece.role()) {
        Some(Role::King) => i32::MAX,
        role => role.map_or(0, value),
    }
}

/// Whether the man on `square` would be defended once the man on `taker` had left to capture it.
pub fn is_defended(position: &Position, square: Square, taker: Square) -> bool {
    let occupied = position.occupied() & !taker.bit();
    position
        .piece_on(square)
        .is_some_and(|man| position.attackers(man.color(), square, occupied).any())
}

/// The legal capture on `square` by the least valuable piece.
pub fn cheapest_capture(position: &Position, square: Square) -> Option<Move> {
    let captures = position.legal_moves().into_iter();
    let captures = captures.filter(|&mv| mv.to() == square && position.victim(mv).is_some());
    captures.min_by_key(|&mv| (worth(position, mv.from()), Reverse(mv.promotion())))
}

/// The centipawns that the side to move wins by trading on `square`, each side taking with its
/// cheapest man while that pays. Unlike the search's estimate, it keeps to legal moves.
pub fn exchange(position: &Position, square: Square) -> i32 {
    cheapest_capture(position, square)
        .map_or(0, |mv| (worth(position, square) - exchange(&position.after(mv), square)).max(0))
}

/// Whether the man on `square` is en prise: the side to move wins material by taking it.
pub fn is_en_prise(position: &Position, square: Square) -> bool {
    let wins = |mv: Move| {
        mv.to() == square && position.victim(mv).is_some() && exchange_gains(position, mv, 1)
    };
    position.legal_moves().into_iter().any(wins)
}
