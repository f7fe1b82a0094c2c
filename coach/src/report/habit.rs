//! What an error can be put down to, and the cure for that.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use ts_rs::TS;

use crate::FaultKind;

/// A way of going wrong. It is serialised as its [key](Habit::key).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, TS)]
#[ts(as = "String")]
pub enum Habit {
    /// Erring with little time left, or losing on time.
    TimeTrouble,
    /// Erring on a quick move, with time in hand.
    Haste,
    /// Throwing away a won game.
    Slips,
    /// Making one kind of fault.
    Fault(FaultKind),
}

impl Habit {
    /// The name by which puzzles store it, and which therefore never changes.
    pub fn key(self) -> &'static str {
        match self {
            Self::TimeTrouble => "TimeTrouble",
            Self::Haste => "Haste",
            Self::Slips => "Slips",
            Self::Fault(kind) => kind.stored_name(),
        }
    }

    /// The habit with that key.
    pub fn from_key(key: &str) -> Option<Self> {
        let mut circumstances = [Self::TimeTrouble, Self::Haste, Self::Slips].into_iter();
        let circumstance = circumstances.find(|habit| habit.key() == key);
        circumstance.or(FaultKind::from_stored_name(key).map(Self::Fault))
    }

    /// Such as "hanging pieces".
    pub fn name(self) -> &'static str {
        match self {
            Self::TimeTrouble => "time trouble",
            Self::Haste => "moving too quickly",
            Self::Slips => "letting won games slip",
            Self::Fault(kind) => kind.name(),
        }
    }

    /// A sentence of advice.
    pub fn cure(self) -> &'static str {
        use FaultKind::*;
        match self {
            Self::TimeTrouble => "Decide sooner in quiet positions, and keep time for the end.",
            Self::Haste => "When you have time in hand, look once more before you move.",
            Self::Slips => "When you are winning, first ask what your opponent can still try.",
            Self::Fault(HungPiece | HungPawn) => "Before you move, see what can then be taken.",
            Self::Fault(IgnoredThreat) => "After each move, ask what it threatens.",
            Self::Fault(AllowedMate | KingSafety) => {
                "Before you move, look at every check that your opponent will have."
            }
            Self::Fault(AllowedFork) => {
                "Before you move, see whether one enemy move could attack two of your pieces."
            }
            Self::Fault(AllowedPin) => {
                "Take care when your king or queen stands on a line with another of your pieces."
            }
            Self::Fault(AllowedDiscovery) => {
                "See what each enemy bishop, rook and queen will attack once its line is cleared."
            }
            Self::Fault(LostMaterial) => {
                "Keep your pieces defended, and look at your opponent's checks and captures."
            }
            Self::Fault(TrappedPiece) => "Before a piece goes in, see how it gets out.",
            Self::Fault(MissedCapture) => "At each turn, look at everything that you can take.",
            Self::Fault(MissedFork) => "Look for a move that attacks two pieces at once.",
            Self::Fault(MissedPin) => {
                "Look for two enemy pieces on one line, and for a way to attack along it."
            }
            Self::Fault(MissedDiscovery) => {
                "When one of your pieces masks another, try each move that clears the line."
            }
            Self::Fault(MissedMaterial) => {
                "Look for your opponent's loose pieces, and try your checks and captures first."
            }
            Self::Fault(MissedMate | MissedAttack) => "Near the enemy king, try every check.",
            Self::Fault(Draw) => "Watch for stalemates and repetitions, on both sides.",
            Self::Fault(PassedPawn | Ending) => "In endings, count the moves before you commit.",
            Self::Fault(Trade) => "Before a trade, picture what stays on the board.",
            Self::Fault(Initiative) => "Look for moves that make a threat, for both sides.",
            Self::Fault(PawnStructure) => "Before a pawn moves, see what it stops guarding.",
            Self::Fault(Activity) => "When nothing is urgent, improve your worst piece.",
            Self::Fault(Opening) => "Take the centre, bring out your pieces, and castle.",
        }
    }
}

impl Serialize for Habit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}

impl<'de> Deserialize<'de> for Habit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = String::deserialize(deserializer)?;
        Self::from_key(&key).ok_or_else(|| de::Error::custom(format!("no habit is called '{key}'")))
    }
}
