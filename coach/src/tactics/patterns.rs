//! Recognises themes in a line.
//!
//! The shape on the board is not enough. The line must go on to profit by it: a forked man is
//! taken, or a pinned one fails to recapture.

use super::attacking_move::AttackingMove;
use super::playout::{exchange, is_defended, is_en_prise, reach};
use super::proof::prize;
use super::theme::Theme;
use portcullis_engine::chess::{Bitboard, Move, MoveKind, Position, Role, Square, attacks};
use portcullis_engine::eval::{exchange_gains, value};

/// The longest mate, in moves, that is spelled out.
pub const SPELLED_OUT: usize = 5;
/// A piece that is not attacked is trapped only if it has no more moves than this.
const SHUT_IN: usize = 2;

impl AttackingMove<'_> {
    /// Its themes, but for a hanging piece. A short mate owes nothing to a skewer.
    pub fn themes(&self) -> impl Iterator<Item = Theme> {
        let skewer = self.skewer().filter(|_| self.gain.is_some() || self.plies > 2 * SPELLED_OUT);
        let others = [self.discovered_attack(), self.fork(), skewer, self.pin()];
        let is_bare = others.iter().all(Option::is_none);
        let last = if is_bare { self.trap().or_else(|| self.undermining()) } else { None };
        others.into_iter().chain([last]).flatten()
    }

    fn fork(&self) -> Option<Theme> {
        let forker = self.mv().to();
        let targets = self.line.targets(self.ply).into_iter();
        let is_won = |man| {
            self.gain.is_some() && self.matters(man) && self.line.is_move(self.ply + 2, forker, man)
        };
        let is_threatened = |&man: &Square| self.threatens(forker, man) || is_won(man);
        let mut targets: Vec<_> = targets.filter(is_threatened).collect();
        if let [piece] = targets[..] {
            targets.extend(self.second_front(piece));
        }
        if targets.len() < 2 {
            return None;
        }
        let reply = self.line.moves.get(self.ply + 1)?;
        let pays = if self.is_taken() {
            let is_decoy =
                self.worth(reply.from()) > self.worth(forker) && self.falls(reply.from());
            let is_next = |&man: &Square| self.line.capture_of(man, self.ply) == Some(self.ply + 2);
            is_decoy || self.position().in_check() && targets.iter().any(is_next)
        } else {
            let is_safe = !self.is_exposed(forker);
            let target_falls = targets.iter().any(|&man| self.falls(man));
            let drives_to_mate = self.gain.is_none() && self.position().in_check();
            is_safe
                && (target_falls
                    || self.wins_rescuer()
                    || drives_to_mate
                    || self.position().in_check()
                        && self.wins_soon()
                        && !self.is_outshone(&targets))
        };
        // The two to name are the king if it is one, the man that falls, and then the dearest.
        let king = self.position().king(!self.line.attacker());
        targets.sort_by_key(|&man| (man != king, !self.falls(man), -self.worth(man)));
        targets[..2].sort_by_key(|&man| -self.worth(man));
        pays.then_some(Theme::Fork(self.target(targets[0])?, self.target(targets[1])?))
    }

    /// Whether the attacker goes on to take a man that hung already, and is dearer than the forked
    /// ones. The fork has then only put that off.
    fn is_outshone(&self, targets: &[Square]) -> bool {
        let (earlier, capture) = (self.line.before(self.ply), self.line.moves[self.ply + 2]);
        let king = earlier.king(!self.line.attacker());
        let dearest = targets.iter().filter(|&&man| man != king).map(|&man| self.worth(man)).max();
        earlier.is_legal(capture) && exchange_gains(earlier, capture, dearest.unwrap_or(0) + 1)
    }

    /// A loose pawn that a quiet move attacks as well as `piece`, which could run and yet is lost.
    /// The pawn need not fall: it is why the piece does.
    fn second_front(&self, piece: Square) -> Option<Square> {
        let position = self.position();
        let has_stayed = !self.line.is_forcing(self.ply)
            && self.worth(piece) > value(Role::Pawn)
            && self.falls(piece)
            && can_escape(position, piece);
        let is_loose = |&man: &Square| man != piece && !is_defended(position, man, self.mv().to());
        self.line.targets(self.ply).into_iter().find(is_loose).filter(|_| has_stayed)
    }

    fn discovered_attack(&self) -> Option<Theme> {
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
            let is_parried_at_a_price = profits(target) || self.wins_soon();
            let pays = is_won && (self.matters(target) || self.gain.is_none())
                || self.threatens(slider, target) && (self.falls(target) || is_parried_at_a_price);
            // A plain capture that wins all there is to win needs no other explanation.
            let prize = self.line.before(self.ply).victim(mv).map_or(0, value);
            let is_lesser = self.worth(target) < prize;
            target == king
                || pays && (is_won && !is_lesser || self.gain.is_some_and(|gain| gain > prize))
        };
        let (slider, target) = uncovered.into_iter().find(works)?;
        if target == king && self.line.targets(self.ply).contains(king) {
            return Some(Theme::DoubleCheck);
        }
        Some(Theme::DiscoveredAttack(self.target(slider)?, self.target(target)?))
    }

    /// The move attacks or shuts in a piece that is lost wherever it goes.
    fn trap(&self) -> Option<Theme> {
        let position = self.position();
        let idle = position.after_pass().filter(|_| self.gain.is_some())?;
        let earlier = self.line.before(self.ply).after_pass()?;
        let is_shut_in =
            |man| position.legal_moves().iter().filter(|mv| mv.from() == man).count() <= SHUT_IN;
        let is_trapped = |&man: &Square| {
            let is_attacked = self.line.targets(self.ply).contains(man) && is_en_prise(&idle, man);
            self.worth(man) > value(Role::Pawn)
                && self.falls(man)
                && !position.pinned().contains(man)
                && !can_escape(position, man)
                && (is_attacked || is_shut_in(man) && can_escape(&earlier, man))
        };
        let defenders = position.side(position.turn()) & !position.king(position.turn()).bit();
        let man = defenders.into_iter().find(is_trapped)?;
        Some(Theme::Trap(self.target(man)?))
    }
}

/// Whether a man of the side to move has a move that does not lose material.
fn can_escape(position: &Position, man: Square) -> bool {
    let is_safe = |mv: Move| prize(position, mv) >= exchange(&position.after(mv), mv.to());
    position.legal_moves().into_iter().any(|mv| mv.from() == man && is_safe(mv))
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
