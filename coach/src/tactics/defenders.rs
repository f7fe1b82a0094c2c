//! Recognises the themes that work on a defender: it is captured, driven off, or given two jobs.

use super::attacking_move::AttackingMove;
use super::playout::reach;
use super::theme::{Target, Theme};
use portcullis_engine::chess::Role;
use portcullis_engine::eval::exchange_gains;

impl AttackingMove<'_> {
    /// The attacker's next move lands on a square that a man has just ceased to guard.
    pub fn undermining(&self) -> Option<Theme> {
        let next = self.ply + 2;
        let attack = *self.line.moves.get(next).filter(|_| next < self.plies)?;
        let (before, reply) = (self.line.before(self.ply), self.line.moves[self.ply + 1]);
        let square = attack.to();
        let is_decisive = self.line.after(next).is_checkmate()
            || self.line.before(next).victim(attack).is_some()
                && before.piece_on(square) == self.line.before(next).piece_on(square)
                && self.matters(square)
                && exchange_gains(self.line.before(next), attack, 1);
        let was_ready = before.is_legal(attack) && !exchange_gains(before, attack, 1);
        if !is_decisive || square == reply.to() || !was_ready && attack.from() != self.mv().to() {
            return None;
        }
        let guards =
            |man| before.side(!before.turn()).contains(man) && reach(before, man).contains(square);
        let guard = |square| before.piece_on(square).map(|it| Target { role: it.role(), square });
        let has_left = guards(reply.from())
            && !reach(self.line.before(next), reply.to()).contains(square)
            && was_ready;
        if guards(self.mv().to()) && was_ready {
            Some(Theme::RemovesDefender(guard(self.mv().to())?, square))
        } else if has_left && self.is_taken() && guard(reply.from())?.role != Role::King {
            Some(Theme::Overload(guard(reply.from())?, square))
        } else if has_left && self.line.targets(self.ply).contains(reply.from()) {
            Some(Theme::DrivesOff(guard(reply.from())?, square))
        } else {
            None
        }
    }
}
