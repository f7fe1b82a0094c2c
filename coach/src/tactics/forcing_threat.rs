//! What a move threatens: what would be won by force if the defender did nothing.

use super::playout::Playout;
use super::proof::{self, MATE};
use portcullis_engine::chess::{Move, Position, Role};
use portcullis_engine::eval::{exchange_gains, value};

/// The most moves that a threat takes to carry out.
const MOVES: usize = 3;
/// The least that it wins: the exchange. A lone pawn may well be poisoned.
const LEAST_GAIN: i32 = value(Role::Rook) - value(Role::Bishop);

/// A threat of the side that has just moved.
#[derive(Clone, Debug)]
pub struct ForcingThreat {
    /// The position after the defender has passed.
    pub position: Box<Position>,
    pub mv: Move,
    pub aim: Aim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Mate,
    /// To take a piece at once.
    Piece(Role),
    Promotion,
    /// To win material by a combination.
    Material,
}

impl ForcingThreat {
    /// The new threat of a line's first move, unless that is a capture and is taken back. If the line
    /// leaves the piece untaken, a capture that gives it up threatens only mate.
    pub fn made_by(line: &Playout) -> Option<Self> {
        let mv = *line.moves.first()?;
        if line.capture_of(mv.to(), 0) == Some(1) && !line.before(0).is_quiet(mv) {
            return None;
        }
        let before = line.before(0);
        let is_sold = !before.is_quiet(mv) && !exchange_gains(before, mv, -value(Role::Pawn));
        Self::against(line.after(0))
            .filter(|threat| (threat.aim == Aim::Mate || !is_sold) && !threat.stood_in(before))
    }

    /// The gravest threat against the side to move.
    fn against(position: &Position) -> Option<Self> {
        let idle = position.after_pass()?;
        let threat = |mv, aim| Self { position: Box::new(idle), mv, aim };
        if let Some(mv) = proof::winning_move(&idle, MATE, MOVES - 1) {
            return Some(threat(mv, Aim::Mate));
        }
        let mv = proof::winning_move(&idle, LEAST_GAIN, MOVES)?;
        let aim = match idle.victim(mv) {
            _ if mv.promotion().is_some() => Aim::Promotion,
            Some(role) if exchange_gains(&idle, mv, LEAST_GAIN) => Aim::Piece(role),
            _ => Aim::Material,
        };
        Some(threat(mv, aim))
    }

    /// Whether its side, to move in `earlier`, could have carried it out then.
    fn stood_in(&self, earlier: &Position) -> bool {
        let gain = if self.aim == Aim::Mate { MATE } else { LEAST_GAIN };
        earlier.is_legal(self.mv) && proof::wins(earlier, &[self.mv], gain)
    }
}
