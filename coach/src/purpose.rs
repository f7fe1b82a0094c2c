//! What a good move is for: a tactic, or else some plain fact about it.

use crate::strategy::draws::Draw;
use crate::strategy::endings::takes_opposition;
use crate::strategy::principles::{self, Virtue};
use crate::tactics::{EvenTrade, ForcingThreat, Playout, Tactic, Trade, is_en_prise};
use portcullis_engine::chess::{Move, Position, Role};
use portcullis_engine::eval::{material, value};
use portcullis_engine::search::Score;

#[derive(Clone, Debug)]
pub enum Purpose {
    Tactic(Tactic),
    Recapture(Role),
    EscapesCheck,
    Rescues(Role),
    Principle(Virtue),
    Trades(EvenTrade),
    /// After so many plies.
    Draws(Draw, usize),
    TakesOpposition,
    Threatens(ForcingThreat),
    Attacks(Role),
}

impl Purpose {
    /// The purpose of a line's first move. `history` leads up to it, and `score` is the mover's.
    pub fn of(history: &[(Position, Option<Move>)], line: &Playout, score: Score) -> Option<Self> {
        let position = line.before(0);
        let mv = *line.moves.first()?;
        let last_capture = match history.last() {
            Some((earlier, Some(last))) if last.to() == mv.to() => earlier.victim(*last),
            _ => None,
        };
        let tactic = Tactic::find(line, score, Trade::default());
        let gain = tactic.as_ref().map_or(Some(0), Tactic::gain);
        if let (Some(lost), Some(taken), Some(gain)) = (last_capture, position.victim(mv), gain)
            && gain <= value(lost)
        {
            return Some(Self::Recapture(taken));
        }
        let is_saved = score == Score::ZERO && material(position) < 0;
        match Draw::in_line(history, line, 0) {
            Some((draw, plies)) if is_saved || matches!((draw, plies), (Draw::Stalemate, 1)) => {
                Some(Self::Draws(draw, plies))
            }
            _ => tactic.map(Self::Tactic).or_else(|| Self::plain(line, mv)),
        }
    }

    fn plain(line: &Playout, mv: Move) -> Option<Self> {
        let position = line.before(0);
        let after = line.after(0);
        let role = position.mover(mv).role();
        let was_attacked = position.after_pass().is_some_and(|idle| is_en_prise(&idle, mv.from()));
        if position.in_check() {
            Some(Self::EscapesCheck)
        } else if position.victim(mv).is_some() {
            line.opening_trade().map(Self::Trades)
        } else if was_attacked && !is_en_prise(after, mv.to()) {
            Some(Self::Rescues(role))
        } else if takes_opposition(position, mv) {
            Some(Self::TakesOpposition)
        } else if let Some(threat) = ForcingThreat::made_by(line) {
            Some(Self::Threatens(threat))
        } else if let Some(virtue) = principles::virtue(position, mv) {
            Some(Self::Principle(virtue))
        } else {
            let idle = after.after_pass()?;
            let targets = line.targets(0).into_iter().filter(|&square| is_en_prise(&idle, square));
            targets.filter_map(|square| line.role_after(0, square)).max().map(Self::Attacks)
        }
    }

    /// How many plies of the line it rests on.
    pub fn plies(&self) -> usize {
        match self {
            Self::Tactic(tactic) => tactic.plies(),
            Self::Draws(_, plies) => *plies,
            _ => 1,
        }
    }
}
