//! One move of the attacker's, and what becomes of the men around it in the rest of the line.

use super::playout::{Playout, is_defended, worth};
use super::theme::Target;
use portcullis_engine::chess::{Bitboard, Move, Position, Role, Square};
use portcullis_engine::eval::value;

/// A theme must pay within this many plies.
const PATIENCE: usize = 4;

/// One move of the attacker's, in a line that mates or wins material.
pub struct AttackingMove<'a> {
    pub line: &'a Playout,
    pub ply: usize,
    /// The plies within which the line has its result.
    pub plies: usize,
    /// The centipawns that it wins; `None` if it mates.
    pub gain: Option<i32>,
}

impl AttackingMove<'_> {
    pub fn mv(&self) -> Move {
        self.line.moves[self.ply]
    }

    /// The position after the move.
    pub fn position(&self) -> &Position {
        self.line.after(self.ply)
    }

    pub fn role(&self, square: Square) -> Option<Role> {
        self.line.role_after(self.ply, square)
    }

    pub fn target(&self, square: Square) -> Option<Target> {
        Some(Target { role: self.role(square)?, square })
    }

    pub fn worth(&self, square: Square) -> i32 {
        worth(self.position(), square)
    }

    /// A pawn is worth a mention only early in a line that takes it and wins less than a piece.
    pub fn matters(&self, square: Square) -> bool {
        let is_small_gain = self.gain.is_some_and(|gain| gain < value(Role::Knight));
        self.worth(square) > value(Role::Pawn)
            || is_small_gain && self.ply <= 2 && self.falls(square)
    }

    /// Whether the man on `square` is soon captured.
    pub fn falls(&self, square: Square) -> bool {
        let capture = self.line.capture_of(square, self.ply);
        capture.is_some_and(|ply| ply <= self.ply + PATIENCE && ply < self.plies)
    }

    /// Whether the man that has moved is captured at once.
    pub fn is_taken(&self) -> bool {
        self.line.capture_of(self.mv().to(), self.ply) == Some(self.ply + 1)
    }

    /// Whether the move stands, and the attacker's next one takes something on the way to a gain.
    pub fn wins_soon(&self) -> bool {
        let next = self.ply + 2;
        let is_capture = || self.line.before(next).victim(self.line.moves[next]).is_some();
        self.gain.is_some() && !self.is_taken() && next < self.plies && is_capture()
    }

    /// Whether the man that answers the move is lost for it, as one that is put in the way may be.
    pub fn wins_rescuer(&self) -> bool {
        let reply = self.line.moves.get(self.ply + 1);
        reply.is_some_and(|reply| self.matters(reply.from()) && self.falls(reply.from()))
    }

    /// Whether the attacker's man on `square` is attacked by a cheaper one, or with no defender.
    pub fn is_exposed(&self, square: Square) -> bool {
        let position = self.position();
        let mut takers =
            position.attackers(position.turn(), square, position.occupied()).into_iter();
        takers
            .any(|man| self.worth(man) < self.worth(square) || !is_defended(position, square, man))
    }

    /// Whether the man on `attacker` would gain by taking the one on `target`.
    pub fn threatens(&self, attacker: Square, target: Square) -> bool {
        let is_loose = !is_defended(self.position(), target, attacker);
        self.matters(target) && (self.worth(target) > self.worth(attacker) || is_loose)
    }

    pub fn sliders(&self) -> Bitboard {
        let position = self.position();
        (position.straight_sliders() | position.diagonal_sliders())
            & position.side(self.line.attacker())
    }
}
