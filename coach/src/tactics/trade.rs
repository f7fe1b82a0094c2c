//! The material that a line wins, at 1/3/3/5/9.

use super::playout::Playout;
use portcullis_engine::chess::{Move, Position, Role, Square};
use portcullis_engine::eval::value;

/// A gain must come within this many plies.
const HORIZON: usize = 11;
/// A gain counts only as far as it is still there this many plies later.
const HOLD: usize = 4;

/// What the attacker has taken and given.
#[derive(Clone, Debug, Default)]
pub struct Trade {
    pub won: Vec<Role>,
    pub lost: Vec<Role>,
    /// What the attacker's pawns have become, and the defender's.
    pub promoted: Vec<Role>,
    suffered: Vec<Role>,
    /// Where the defender's move before the line went.
    conceded: Option<Square>,
    /// Where the last move captured, if it did.
    last_capture: Option<Square>,
    /// The plies that it took.
    pub plies: usize,
}

impl Trade {
    /// The account after a move of the defender's, with which a line begins.
    pub fn conceding(position: &Position, mv: Move) -> Self {
        let mut trade = Self { conceded: Some(mv.to()), ..Self::default() };
        trade.record(position, mv, false);
        trade
    }

    /// Whether `mv` takes the man that made that move.
    pub fn is_answered_by(&self, mv: Move) -> bool {
        self.conceded == Some(mv.to())
    }

    fn record(&mut self, position: &Position, mv: Move, is_attacker: bool) {
        let (taken, given, own_promotions, their_promotions) = if is_attacker {
            (&mut self.won, &mut self.lost, &mut self.promoted, &mut self.suffered)
        } else {
            (&mut self.lost, &mut self.won, &mut self.suffered, &mut self.promoted)
        };
        let is_recapture = self.last_capture.take() == Some(mv.to());
        if let Some(victim) = position.victim(mv) {
            // A queen that is made and then lost has cost a pawn.
            let victim = if remove(their_promotions, victim) { Role::Pawn } else { victim };
            // An even trade leaves no trace.
            if given.pop_if(|role| is_recapture && value(*role) == value(victim)).is_none() {
                taken.push(victim);
                self.last_capture = Some(mv.to());
            }
        }
        own_promotions.extend(mv.promotion());
    }

    /// In centipawns for the attacker.
    pub fn balance(&self) -> i32 {
        let sum = |roles: &[Role]| roles.iter().map(|&role| value(role)).sum::<i32>();
        let growth = |roles: &[Role]| sum(roles) - roles.len() as i32 * value(Role::Pawn);
        sum(&self.won) - sum(&self.lost) + growth(&self.promoted) - growth(&self.suffered)
    }

    /// Carries the account on through a line. Gives each lasting gain that is greater than the one
    /// before it.
    pub fn gains(mut self, line: &Playout) -> Vec<Self> {
        let mut rests = Vec::new();
        for (ply, &mv) in line.moves.iter().enumerate() {
            self.record(line.before(ply), mv, ply % 2 == 0);
            self.plies = ply + 1;
            if line.is_quiet_after(self.plies) {
                rests.push(self.clone());
            }
        }
        let mut gains: Vec<Self> = Vec::new();
        for (index, rest) in rests.iter().enumerate().filter(|(_, rest)| rest.plies <= HORIZON) {
            let soon = rests[index..].iter().take_while(|next| next.plies <= rest.plies + HOLD);
            let kept = soon.min_by_key(|next| next.balance()).unwrap_or(rest);
            if kept.balance() > gains.last().map_or(0, Self::balance) && kept.suffered.is_empty() {
                gains.push(kept.clone().without_even_trades());
            }
        }
        gains
    }

    /// Carries the account on to the end of a line.
    pub fn through(mut self, line: &Playout) -> Self {
        for (ply, &mv) in line.moves.iter().enumerate() {
            self.record(line.before(ply), mv, ply % 2 == 0);
        }
        Self { plies: line.moves.len(), ..self.without_even_trades() }
    }

    /// The greatest lasting gain in a line, in centipawns.
    pub fn greatest_gain(self, line: &Playout) -> i32 {
        self.gains(line).last().map_or(0, Self::balance)
    }

    fn without_even_trades(mut self) -> Self {
        let like_for_like = Role::ALL.map(|role| (role, role));
        let minor_pieces = [(Role::Knight, Role::Bishop), (Role::Bishop, Role::Knight)];
        for (won, lost) in like_for_like.into_iter().chain(minor_pieces) {
            while self.won.contains(&won) && remove(&mut self.lost, lost) {
                remove(&mut self.won, won);
            }
        }
        self
    }

    /// The most that the attacker has had to give.
    pub fn dearest_loss(&self) -> i32 {
        self.lost.iter().map(|&role| value(role)).max().unwrap_or(0)
    }

    /// Whether it comes to this one man, for nothing.
    pub fn is_only(&self, role: Role) -> bool {
        self.won == [role] && self.lost.is_empty() && self.promoted.is_empty()
    }

    /// Whether such a man is won, and not merely traded.
    pub fn wins(&self, role: Role) -> bool {
        self.won.contains(&role)
    }

    pub fn promotes(&self) -> bool {
        !self.promoted.is_empty()
    }
}

/// Takes one `role` out, if there is any.
fn remove(roles: &mut Vec<Role>, role: Role) -> bool {
    let Some(index) = roles.iter().position(|&other| other == role) else { return false };
    roles.remove(index);
    true
}
