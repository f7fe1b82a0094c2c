//! The marks `??`, `?`, `?!`, `!` and `!!`, and the rules for giving them.

use serde::Serialize;
use ts_rs::TS;

use super::chances::{chances, mates, sensitivity};
use super::findings::Findings;
use super::tactics::{exchange, prize};
use portcullis_engine::chess::{Move, Position, Role};
use portcullis_engine::eval::{exchange_gains, material, value};
use portcullis_engine::search::Score;

/// The points of 100 that each kind of error gives away. They are Lichess's falls of 0.3, 0.2 and
/// 0.1, on its scale from -1 to 1.
pub const ERRORS: [(f32, Mark); 3] =
    [(15.0, Mark::Blunder), (10.0, Mark::Mistake), (5.0, Mark::Inaccuracy)];
/// Missing or allowing a mate is a lesser error in a game that is this far gone in any case, in
/// Lichess's centipawns. Otherwise it is a blunder.
const MATE_ERRORS: [(f32, Mark); 2] = [(1000.0, Mark::Inaccuracy), (GONE as f32, Mark::Mistake)];
const GONE: i32 = 700;
/// With less of a lead, hardly any position has a mate that the search fails to see.
const MATING_LEAD: i32 = 600;
/// From this lead on, in Lichess's centipawns, a forced mate is likely.
const ROUT: i32 = 1000;
/// A move is the only one if the next best would have given away this many points.
const ONLY_MOVE_GAP: f32 = 20.0;
/// With chances above these after another move, a game was won anyway.
const WON: f32 = 80.0;
/// A fine move must leave its player at least these chances.
const SOUND: f32 = 42.0;

/// A move's mark. The numbers are PGN's glyphs (NAGs).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Mark {
    /// `!`
    OnlyMove = 1,
    /// `?`
    Mistake = 2,
    /// `!!`
    Sacrifice = 3,
    /// `??`
    Blunder = 4,
    /// `!?`, which only a file's own annotator gives.
    Interesting = 5,
    /// `?!`
    Inaccuracy = 6,
}

impl Mark {
    /// Every mark, from the best to the worst.
    pub const ALL: [Self; 6] = [
        Self::Sacrifice,
        Self::OnlyMove,
        Self::Interesting,
        Self::Inaccuracy,
        Self::Mistake,
        Self::Blunder,
    ];

    /// The mark that a PGN glyph stands for.
    pub fn from_glyph(glyph: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|&mark| mark as u8 == glyph)
    }

    /// As it is written after a move.
    pub fn sign(self) -> &'static str {
        match self {
            Self::OnlyMove => "!",
            Self::Mistake => "?",
            Self::Sacrifice => "!!",
            Self::Blunder => "??",
            Self::Interesting => "!?",
            Self::Inaccuracy => "?!",
        }
    }

    /// As it begins a remark: "A blunder".
    pub fn name(self) -> &'static str {
        match self {
            Self::OnlyMove => "The only good move",
            Self::Mistake => "A mistake",
            Self::Sacrifice => "A sound sacrifice",
            Self::Blunder => "A blunder",
            Self::Interesting => "An interesting move",
            Self::Inaccuracy => "An inaccuracy",
        }
    }

    /// 3 for a blunder, 2 for a mistake, 1 for an inaccuracy and otherwise 0.
    pub fn severity(self) -> u8 {
        match self {
            Self::Blunder => 3,
            Self::Mistake => 2,
            Self::Inaccuracy => 1,
            _ => 0,
        }
    }
}

/// What a move did to its player's score.
#[derive(Clone, Copy)]
pub struct Swing<'a> {
    /// The position before the move.
    pub position: &'a Position,
    pub best: Score,
    pub achieved: Score,
}

impl Swing<'_> {
    /// The points of 100 that the move gave away, if it was not the best.
    pub fn loss(self) -> f32 {
        (chances(self.best) - chances(self.achieved)).max(0.0)
    }

    /// How much a centipawn matters on the more level side of the move, from 0 to 1.
    pub fn sensitivity(self) -> f32 {
        sensitivity(self.best).max(sensitivity(self.achieved))
    }

    /// Whether a longer search may well find a mate, and so a move that missed or allowed it.
    pub fn may_hide_mate(self) -> bool {
        let scores = [self.best, self.achieved];
        scores.iter().any(|score| score.centipawns().abs() >= ROUT)
            && scores.iter().any(|score| score.mate_in_moves().is_none())
    }

    /// Whether the score falls by a pawn, which in a decided game costs few points.
    pub fn drops_a_pawn(self) -> bool {
        !self.achieved.is_decisive() && self.best - self.achieved >= value(Role::Pawn)
    }

    pub fn misses_mate(self) -> bool {
        mates(self.best) && !mates(self.achieved)
    }

    pub fn allows_mate(self) -> bool {
        mates(-self.achieved) && !mates(-self.best)
    }

    /// The mark for an error, if the move is one.
    pub fn blame(self) -> Option<Mark> {
        let reached = |steps: &[(f32, Mark)], amount: f32| {
            steps.iter().find(|&&(least, _)| amount >= least).map(|&(_, mark)| mark)
        };
        let lead = if self.misses_mate() {
            self.achieved
        } else if self.allows_mate() {
            -self.best
        } else {
            return reached(&ERRORS, self.loss());
        };
        reached(&MATE_ERRORS, lead.centipawns() as f32).or(Some(Mark::Blunder))
    }

    /// Whether the best move could earn praise, if the others prove worse. None is due for a
    /// capture that simply wins material, for getting out of check, or for giving mate.
    pub fn may_be_praised(self, mv: Move) -> bool {
        let position = self.position;
        let is_plain_capture = position.victim(mv).is_some() && exchange_gains(position, mv, 0);
        let is_obvious =
            is_plain_capture || position.in_check() || position.after(mv).is_checkmate();
        !is_obvious && chances(self.best.min(self.achieved)) >= SOUND
    }

    /// The mark for the best move, if it is a fine one.
    pub fn praise(self, mv: Move, findings: &Findings) -> Option<Mark> {
        let position = self.position;
        let rival = findings.rivals.first()?;
        let rival_chances = chances(rival.score);
        let gap = chances(self.best.min(self.achieved)) - rival_chances;
        // A line that only puts off the same move does not show that there is another way to win.
        let is_needed = rival.line.contains(&mv) && material(position) <= 0;
        let is_sacrifice =
            exchange(&position.after(mv), mv.to()) - prize(position, mv) > value(Role::Pawn);
        if !self.may_be_praised(mv) {
            None
        } else if is_sacrifice && (gap > 0.0 && rival_chances < WON || gap >= 0.0 && is_needed) {
            Some(Mark::Sacrifice)
        } else if gap >= ONLY_MOVE_GAP && rival_chances < WON {
            Some(Mark::OnlyMove)
        } else {
            None
        }
    }
}

/// Whether a side's `lead` may hide a mate, and a move would then be a blunder. `otherwise` is its
/// lead on the other side of that move, which the true `lead` cannot be less than. A long mate in a
/// game that is gone teaches little, and the other side of the move often has a longer one that
/// cannot be proved.
pub fn is_worth_proving(lead: Score, otherwise: Score) -> bool {
    !mates(lead) && lead.max(otherwise).centipawns() >= MATING_LEAD && !is_gone(otherwise)
}

/// Whether a `lead` is so great that to miss or allow a mate is no blunder.
pub fn is_gone(lead: Score) -> bool {
    lead.centipawns() >= GONE
}
