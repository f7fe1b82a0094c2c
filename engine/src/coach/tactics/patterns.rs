//! Recognises motifs in a line.
//!
//! The shape on the board is not enough. The line must go on to profit by it: a forked man is
//! taken, or a pinned one fails to recapture.

use super::motif::Motif;
use super::playout::{Playout, is_defended, is_en_prise, reach, worth};
use crate::chess::{Bitboard, Move, MoveKind, Position, Role, Square, attacks};
use crate::eval::{exchange_gains, value};

/// A motif must pay within this many plies.
const PATIENCE: usize = 4;

/// One move of the attacker's, in a line that mates or wins material.
pub struct Blow<'a> {
    pub line: &'a Playout,
    pub ply: usize,
    /// The plies within which the line has its result.
    pub plies: usize,
    /// The centipawns that it wins; `None` if it mates.
    pub gain: Option<i32>,
}

/// A slider, the enemy man that it attacks, and the enemy man behind that (an X-ray).
#[derive(Clone, Copy)]
struct Alignment {
    slider: Square,
    front: Square,
    behind: Square,
}

impl Blow<'_> {
    /// Its motifs, but for a hanging piece.
    pub fn motifs(&self) -> impl Iterator<Item = Motif> {
        let fork = self.fork();
        let skewer = self.skewer();
        let pin = self.pin_that_wins().or_else(|| self.pin_that_protects());
        let others = [self.discovered_attack(), fork, skewer, pin];
        let trap = if others.iter().all(Option::is_none) { self.trap() } else { None };
        others.into_iter().chain([trap]).flatten()
    }

    fn mv(&self) -> Move {
        self.line.moves[self.ply]
    }

    /// The position after the move.
    fn position(&self) -> &Position {
        self.line.after(self.ply)
    }

    fn role(&self, square: Square) -> Option<Role> {
        self.line.role_after(self.ply, square)
    }

    fn worth(&self, square: Square) -> i32 {
        worth(self.position(), square)
    }

    /// A pawn is worth a mention only where a pawn is all that is won.
    fn matters(&self, square: Square) -> bool {
        self.worth(square) > value(Role::Pawn) || self.gain == Some(value(Role::Pawn))
    }

    /// Whether the man on `square` is soon captured.
    fn falls(&self, square: Square) -> bool {
        let capture = self.line.capture_of(square, self.ply);
        capture.is_some_and(|ply| ply <= self.ply + PATIENCE && ply < self.plies)
    }

    /// Whether the man that has moved is captured at once.
    fn is_taken(&self) -> bool {
        self.line.capture_of(self.mv().to(), self.ply) == Some(self.ply + 1)
    }

    /// Whether the man on `attacker` would gain by taking the one on `target`.
    fn threatens(&self, attacker: Square, target: Square) -> bool {
        let is_loose = !is_defended(self.position(), target, attacker);
        self.matters(target) && (self.worth(target) > self.worth(attacker) || is_loose)
    }

    fn fork(&self) -> Option<Motif> {
        let forker = self.mv().to();
        let targets = self.line.targets(self.ply).into_iter();
        let mut targets: Vec<_> = targets.filter(|&man| self.threatens(forker, man)).collect();
        if targets.len() < 2 || is_en_prise(self.position(), forker) {
            return None;
        }
        let pays = match self.line.moves.get(self.ply + 1) {
            None => false,
            Some(reply) if self.is_taken() => {
                self.worth(reply.from()) > self.worth(forker) && self.falls(reply.from())
            }
            Some(_) => self.gain.is_none() || targets.iter().any(|&man| self.falls(man)),
        };
        // The two to name are the king if it is one, the man that falls, and then the dearest.
        let king = self.position().king(!self.line.attacker());
        targets.sort_by_key(|&man| (man != king, !self.falls(man), -self.worth(man)));
        targets[..2].sort_by_key(|&man| -self.worth(man));
        pays.then_some(Motif::Fork(self.role(targets[0])?, self.role(targets[1])?))
    }

    fn sliders(&self) -> Bitboard {
        let position = self.position();
        (position.straight_sliders() | position.diagonal_sliders())
            & position.side(self.line.attacker())
    }

    fn alignments(&self) -> Vec<Alignment> {
        let position = self.position();
        let defenders = position.side(position.turn());
        let mut found = Vec::new();
        for (slider, piece) in position.men().filter(|&(man, _)| self.sliders().contains(man)) {
            let seen = reach(position, slider);
            for front in seen & defenders {
                let through = attacks::of(piece, slider, position.occupied() ^ front.bit());
                let behind = (through & !seen & defenders).first();
                found.extend(behind.map(|behind| Alignment { slider, front, behind }));
            }
        }
        found
    }

    fn skewer(&self) -> Option<Motif> {
        let works = |&Alignment { slider, front, behind }: &Alignment| {
            let is_taken_by_slider = |later| self.line.is_move(self.ply + later, slider, behind);
            slider == self.mv().to()
                && self.worth(front) >= self.worth(behind)
                && self.matters(behind)
                && (is_taken_by_slider(2) || is_taken_by_slider(4))
                && self.falls(behind)
        };
        let Alignment { front, behind, .. } = self.alignments().into_iter().find(works)?;
        Some(Motif::Skewer(self.role(front)?, self.role(behind)?))
    }

    /// Absolute pins, to the king, and relative ones, to a man worth more than both the others.
    fn pins(&self) -> Vec<Alignment> {
        let mut pins = self.alignments();
        pins.retain(|pin| {
            self.worth(pin.behind) > self.worth(pin.front).max(self.worth(pin.slider))
        });
        pins.sort_by_key(|pin| -self.worth(pin.behind));
        pins
    }

    fn name_pin(&self, pin: Alignment) -> Option<Motif> {
        let role = self.role(pin.front)?;
        if pin.slider == self.mv().to() {
            Some(Motif::Pin(role, self.role(pin.behind)?))
        } else {
            Some(Motif::UsesPin(role, pin.front))
        }
    }

    /// The move attacks a pinned man, which is lost since it cannot run.
    fn pin_that_wins(&self) -> Option<Motif> {
        let reply = self.line.moves.get(self.ply + 1)?;
        let works = |pin: &Alignment| {
            let ray = attacks::ray_through(pin.slider, pin.front) | pin.slider.bit();
            let has_run = reply.from() == pin.front && !ray.contains(reply.to());
            let is_even_trade =
                self.is_taken() && self.worth(pin.front) <= self.worth(self.mv().to());
            let pays = if has_run {
                self.line.is_move(self.ply + 2, pin.slider, pin.behind)
            } else {
                self.matters(pin.front) && self.falls(pin.front) && !is_even_trade
            };
            pays && self.line.targets(self.ply).contains(pin.front) && !self.position().in_check()
        };
        self.name_pin(self.pins().into_iter().find(works)?)
    }

    /// A man could take the one that has moved, or block its check, if it were not pinned.
    fn pin_that_protects(&self) -> Option<Motif> {
        let position = self.position();
        let square = self.mv().to();
        let king = position.king(position.turn());
        let is_mate = position.is_checkmate();
        let blocks = if is_mate { attacks::between(square, king) } else { Bitboard::EMPTY };
        let works = |pin: &Alignment| {
            let covered = reach(position, pin.front);
            let could_take = covered.contains(square) && pin.slider != square;
            let could_block = (covered & blocks).any() && self.role(pin.front) != Some(Role::Pawn);
            let would_gain = is_mate
                || self.worth(square) > self.worth(pin.front)
                || !is_defended(position, square, pin.front);
            let is_punished = self.line.is_move(self.ply + 1, pin.front, square)
                && self.line.is_move(self.ply + 2, pin.slider, pin.behind);
            let holds = !self.is_taken() && (pin.behind == king || !is_mate);
            (could_take && would_gain || could_block) && holds || is_punished
        };
        let pin = self.pins().into_iter().find(works)?;
        Some(Motif::UsesPin(self.role(pin.front)?, pin.front))
    }

    fn discovered_attack(&self) -> Option<Motif> {
        let position = self.position();
        let mv = self.mv();
        if mv.kind() == MoveKind::Castle {
            return None;
        }
        let mut uncovered = Vec::new();
        for slider in self.sliders() & !mv.to().bit() {
            let fresh = reach(position, slider) & !reach(self.line.before(self.ply), slider);
            uncovered.extend(
                (fresh & position.side(position.turn())).into_iter().map(|man| (slider, man)),
            );
        }
        uncovered.sort_by_key(|&(_, target)| -self.worth(target));
        let king = position.king(position.turn());
        // While the target flees, the man that moved gets away with a capture.
        let profits = |target| {
            let flees =
                self.line.moves.get(self.ply + 1).is_some_and(|reply| reply.from() == target);
            flees
                && !self.is_taken()
                && self.line.targets(self.ply).into_iter().any(|man| self.falls(man))
        };
        let works = |&(slider, target): &(Square, Square)| {
            let is_won = self.line.is_move(self.ply + 2, slider, target) && self.falls(target);
            target == king
                || is_won && self.matters(target)
                || self.threatens(slider, target) && (profits(target) || self.falls(target))
        };
        let (slider, target) = uncovered.into_iter().find(works)?;
        if target == king && self.line.targets(self.ply).contains(king) {
            return Some(Motif::DoubleCheck);
        }
        Some(Motif::DiscoveredAttack(self.role(slider)?, self.role(target)?))
    }

    /// The move attacks or shuts in a piece that is lost wherever it goes.
    fn trap(&self) -> Option<Motif> {
        let position = self.position();
        let idle = position.after_pass().filter(|_| self.gain.is_some())?;
        let earlier = self.line.before(self.ply).after_pass()?;
        let is_trapped = |&man: &Square| {
            let is_attacked = self.line.targets(self.ply).contains(man) && is_en_prise(&idle, man);
            self.worth(man) > value(Role::Pawn)
                && self.falls(man)
                && !position.pinned().contains(man)
                && !can_escape(position, man)
                && (is_attacked || can_escape(&earlier, man))
        };
        let defenders = position.side(position.turn()) & !position.king(position.turn()).bit();
        let man = defenders.into_iter().find(is_trapped)?;
        Some(Motif::Trap(self.role(man)?, man))
    }
}

/// Whether a man of the side to move has a move that does not lose material.
fn can_escape(position: &Position, man: Square) -> bool {
    position.legal_moves().into_iter().any(|mv| mv.from() == man && exchange_gains(position, mv, 0))
}

/// Whether a mate is a back-rank mate: a check along the king's first rank, with its own men on the
/// squares in front of it.
pub fn is_back_rank_mate(position: &Position) -> bool {
    let loser = position.turn();
    let king = position.king(loser);
    let back_rank = Bitboard::rank(loser.rank(0));
    let in_front = attacks::king(king) & !back_rank;
    let checkers = position.attackers(!loser, king, position.occupied());
    back_rank.contains(king)
        && (checkers & back_rank).any()
        && (in_front & !position.side(loser)).is_empty()
}
