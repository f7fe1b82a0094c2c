//! Recognises pins and skewers: the themes in which a slider looks through one man at another.

use super::attacking_move::AttackingMove;
use super::playout::{exchange, is_defended, reach};
use super::proof::prize;
use super::theme::{Target, Theme};
use portcullis_engine::chess::{Bitboard, Role, Square, attacks};

/// A slider, the enemy man that it attacks, and the enemy man behind that (an X-ray).
#[derive(Clone, Copy)]
struct Alignment {
    slider: Square,
    front: Square,
    behind: Square,
}

impl AttackingMove<'_> {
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

    pub fn pin(&self) -> Option<Theme> {
        self.pin_that_wins()
            .or_else(|| self.pin_that_protects())
            .or_else(|| self.pin_that_shelters())
            .or_else(|| self.pin_that_holds())
    }

    pub fn skewer(&self) -> Option<Theme> {
        let works = |&Alignment { slider, front, behind }: &Alignment| {
            // To trade the piece behind is not to win it.
            let is_won = |ply| {
                self.line.is_move(ply, slider, behind)
                    && prize(self.line.before(ply), self.line.moves[ply])
                        > exchange(self.line.after(ply), behind)
            };
            slider == self.mv().to()
                && self.worth(front) >= self.worth(behind)
                && self.matters(behind)
                && (is_won(self.ply + 2) || is_won(self.ply + 4))
                && self.falls(behind)
        };
        let Alignment { front, behind, .. } = self.alignments().into_iter().find(works)?;
        Some(Theme::Skewer(self.target(front)?, self.target(behind)?))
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

    /// Whether the pinned man can simply trade itself for the one that pins it.
    fn is_offer_to_trade(&self, pin: &Alignment) -> bool {
        reach(self.position(), pin.front).contains(pin.slider)
            && self.worth(pin.front) <= self.worth(pin.slider)
    }

    /// Whether the attacker would gain nothing by taking the man on `square`, were it their turn.
    fn is_safe_where_it_stands(&self, square: Square) -> bool {
        self.position().after_pass().is_some_and(|idle| exchange(&idle, square) <= 0)
    }

    fn name_pin(&self, pin: Alignment) -> Option<Theme> {
        let front = self.target(pin.front)?;
        if pin.slider == self.mv().to() {
            Some(Theme::Pin(front, self.target(pin.behind)?))
        } else {
            Some(Theme::UsesPin(front))
        }
    }

    /// The move attacks a pinned man, which is lost since it cannot run.
    fn pin_that_wins(&self) -> Option<Theme> {
        let reply = self.line.moves.get(self.ply + 1)?;
        let works = |pin: &Alignment| {
            let ray = attacks::ray_through(pin.slider, pin.front) | pin.slider.bit();
            let has_run = reply.from() == pin.front && !ray.contains(reply.to());
            let is_even_trade =
                self.is_taken() && self.worth(pin.front) <= self.worth(self.mv().to());
            let pays = if has_run {
                self.line.is_move(self.ply + 2, pin.slider, pin.behind)
            } else {
                let falls_there = self
                    .line
                    .capture_of(pin.front, self.ply)
                    .is_some_and(|ply| ply < self.plies && self.line.moves[ply].to() == pin.front);
                // It was safe until the man behind it walked away, which that need not have done.
                let is_deserted = reply.from() == pin.behind
                    && self.line.is_move(self.ply + 2, self.mv().to(), pin.front)
                    && self.is_safe_where_it_stands(pin.front);
                let is_lost = self.matters(pin.front)
                    && !is_deserted
                    && (self.falls(pin.front) || falls_there && !self.is_offer_to_trade(pin))
                    && !is_even_trade;
                let is_decoyed = self.line.is_move(self.ply + 1, pin.front, pin.slider)
                    && self.position().pinned().contains(pin.front)
                    && self.worth(pin.front) > self.worth(pin.slider);
                let is_ransomed = self.threatens(self.mv().to(), pin.front)
                    && self.wins_soon()
                    && !self.is_offer_to_trade(pin);
                is_lost || is_ransomed || is_decoyed
            };
            pays && self.line.targets(self.ply).contains(pin.front) && !self.position().in_check()
        };
        self.name_pin(self.pins().into_iter().find(works)?)
    }

    /// A man could take the one that has moved, or block its check, if it were not pinned.
    fn pin_that_protects(&self) -> Option<Theme> {
        let position = self.position();
        let square = self.mv().to();
        let king = position.king(position.turn());
        let is_mate = position.is_checkmate();
        let is_check = self.line.targets(self.ply).contains(king);
        let blocks = if is_check { attacks::between(square, king) } else { Bitboard::EMPTY };
        let works = |pin: &Alignment| {
            let covered = reach(position, pin.front);
            let could_take = covered.contains(square) && pin.slider != square;
            let could_block = (covered & blocks).any()
                && pin.behind == king
                && self.role(pin.front) != Some(Role::Pawn);
            let would_gain = is_mate
                || self.worth(square) > self.worth(pin.front)
                || !is_defended(position, square, pin.front);
            let is_punished = self.line.is_move(self.ply + 1, pin.front, square)
                && self.line.is_move(self.ply + 2, pin.slider, pin.behind);
            let holds = !self.is_taken() && (pin.behind == king || !is_mate);
            // Another man has to take in its place, and that is the dearer or the more needed.
            let is_replaced = self.is_taken()
                && pin.behind == king
                && (self.worth(pin.front) <= self.worth(square)
                    || self.line.is_move(self.ply + 1, king, square))
                && !self.line.is_move(self.ply + 1, pin.front, square);
            (could_take && would_gain || could_block) && holds
                || is_punished
                || could_take && is_replaced
        };
        let pin = self.pins().into_iter().find(works)?;
        Some(Theme::UsesPin(self.target(pin.front)?))
    }

    /// Early in the line, a piece is pinned to its king, or attacked while it is; or the move takes
    /// one that has been unable to run.
    fn pin_that_holds(&self) -> Option<Theme> {
        let (position, square) = (self.position(), self.mv().to());
        if let Some(earlier) = self.ply.checked_sub(1).map(|ply| self.line.before(ply))
            && earlier.pinned().contains(square)
            && self.stands_pinned(square)
            && !self.is_taken()
            && let Some(role) =
                self.line.before(self.ply).victim(self.mv()).filter(|&role| role != Role::Pawn)
        {
            return Some(Theme::UsesPin(Target { role, square }));
        }
        let works = |pin: &Alignment| {
            position.pinned().contains(pin.front)
                && !self.is_offer_to_trade(pin)
                && self.role(pin.front) != Some(Role::Pawn)
                && self.line.targets(self.ply).contains(pin.front)
        };
        let pin = self.pins().into_iter().find(works);
        self.name_pin(pin.filter(|_| self.ply <= 2 && !self.is_taken())?)
    }

    /// Whether the defender's man on `square` is pinned to its king as the move is made.
    fn stands_pinned(&self, square: Square) -> bool {
        self.line.before(self.ply).after_pass().is_some_and(|idle| idle.pinned().contains(square))
    }

    /// A man that is pinned to its king cannot take something else that it attacks.
    fn pin_that_shelters(&self) -> Option<Theme> {
        let position = self.position();
        let works = |pin: &Alignment| {
            let prey = reach(position, pin.front) & position.side(self.line.attacker());
            let mut prey = (prey & !pin.slider.bit()).into_iter();
            (pin.slider == self.mv().to() || !position.in_check())
                && position.pinned().contains(pin.front)
                && prey.any(|man| self.threatens(pin.front, man))
        };
        self.name_pin(self.pins().into_iter().find(works).filter(|_| !self.is_taken())?)
    }
}

#[cfg(test)]
mod tests {
    use portcullis_engine::chess::Variant;
    use portcullis_engine::notation::{fen, san};

    use super::*;
    use crate::tactics::Playout;

    /// Whether the first of some `moves`, which gain so many centipawns, wins by a pin.
    fn wins_by_a_pin(start: &str, moves: &str, gain: i32) -> bool {
        let start = fen::read(start, Variant::Standard).unwrap().position;
        let moves = Vec::from_iter(moves.split(' ').scan(start, |position, name| {
            let mv = san::read(position, name).unwrap();
            *position = position.after(mv);
            Some(mv)
        }));
        let line = &Playout::new(&start, &moves);
        let attack = AttackingMove { line, ply: 0, plies: moves.len(), gain: Some(gain) };
        attack.pin_that_wins().is_some()
    }

    #[test]
    fn a_man_that_is_taken_late_in_the_line_is_pinned_only_if_it_could_not_trade_itself() {
        for (front, is_pinned) in [('Q', false), ('N', true)] {
            let start = format!("rn3k1r/pp2bp1p/4qnp1/1{front}p5/8/1P3N2/PB1N1PPP/R4K1R b");
            assert_eq!(wins_by_a_pin(&start, "Qa6 a4 Nc6 h3 h6 h4 Qxb5+", 300), is_pinned);
        }
    }

    #[test]
    fn a_safe_man_that_its_king_walks_away_from_is_not_won_by_the_pin() {
        for (first_rank, is_won) in [("3Q2K1", false), ("3Q1RK1", true)] {
            let start = format!("6k1/p4pp1/7p/8/8/8/6PP/{first_rank} w");
            assert_eq!(wins_by_a_pin(&start, "Qd5 Kh7 Qxf7", 100), is_won, "{first_rank}");
        }
    }
}
