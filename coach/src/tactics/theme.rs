//! Tactical themes, and their words.

use std::fmt;

use crate::FaultKind;
use portcullis_engine::chess::{Role, Square};

/// The means by which one move of a line works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// It takes a piece that nothing defends.
    Hanging(Role, Square),
    Fork(Role, Role),
    /// It makes a pin: the man, and what stands behind it.
    Pin(Role, Role),
    /// It works because this man is pinned.
    UsesPin(Role, Square),
    /// The man in front, and the one behind.
    Skewer(Role, Role),
    /// The piece that is uncovered, and its target.
    DiscoveredAttack(Role, Role),
    DoubleCheck,
    Trap(Role, Square),
    /// It captures the man that guards a square.
    RemovesDefender(Role, Square),
    /// It attacks that man, which has to leave.
    DrivesOff(Role, Square),
    /// That man has to take back elsewhere.
    Overload(Role, Square),
}

impl Theme {
    /// Whether it is more than the capture of a hanging piece.
    pub fn is_pattern(self) -> bool {
        !matches!(self, Self::Hanging(..))
    }

    pub fn is_on_a_defender(self) -> bool {
        matches!(self, Self::RemovesDefender(..) | Self::DrivesOff(..) | Self::Overload(..))
    }

    /// A word that every sentence on it has, if it is striking enough to be told alone.
    pub fn keyword(self) -> Option<&'static str> {
        match self {
            Self::Fork(_, lesser) if lesser != Role::Pawn => Some("forks"),
            Self::Pin(..) | Self::UsesPin(..) => Some(" pin"),
            Self::Skewer(..) => Some("skewers"),
            Self::DiscoveredAttack(..) | Self::DoubleCheck => Some("discovered"),
            _ => None,
        }
    }

    /// Whether naming both would be saying the same thing twice.
    pub fn is_akin_to(self, other: Self) -> bool {
        let is_pin = |theme| matches!(theme, Self::Pin(..) | Self::UsesPin(..));
        self.idea() == other.idea() || is_pin(self) && is_pin(other)
    }

    /// The fault of allowing it, and that of missing it.
    pub fn kinds(self) -> (FaultKind, FaultKind) {
        use FaultKind::*;
        match self {
            Self::Hanging(..) => (HungPiece, MissedCapture),
            Self::Fork(..) => (AllowedFork, MissedFork),
            Self::Pin(..) | Self::UsesPin(..) | Self::Skewer(..) => (AllowedPin, MissedPin),
            Self::DiscoveredAttack(..) | Self::DoubleCheck => (AllowedDiscovery, MissedDiscovery),
            Self::RemovesDefender(..) | Self::DrivesOff(..) | Self::Overload(..) => {
                (LostMaterial, MissedMaterial)
            }
            Self::Trap(..) => (TrappedPiece, MissedMaterial),
        }
    }

    /// A hint that names the theme alone.
    pub fn idea(self) -> &'static str {
        match self {
            Self::Hanging(..) => "Look for a piece that is not defended.",
            Self::Fork(..) => "Look for a fork: one move that attacks two pieces.",
            Self::Pin(..) => "Look for a pin.",
            Self::UsesPin(..) => "Look for a way to use a pin.",
            Self::Skewer(..) => "Look for a skewer: two pieces on one line.",
            Self::DiscoveredAttack(..) => "Look for a discovered attack.",
            Self::DoubleCheck => "Look for a double check.",
            Self::RemovesDefender(..) | Self::DrivesOff(..) | Self::Overload(..) => {
                "Look for a defender that can be removed, or that has too much to do."
            }
            Self::Trap(..) => "Look for a piece that is short of squares.",
        }
    }
}

/// What follows the move's name: "forks king and rook".
impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Hanging(role, square) => write!(f, "takes the hanging {role} on {square}"),
            Self::Fork(one, other) if one == other => write!(f, "forks two {one}s"),
            Self::Fork(one, other) => write!(f, "forks {one} and {other}"),
            Self::Pin(role, behind) => write!(f, "pins the {role} to the {behind}"),
            Self::UsesPin(role, square) => write!(f, "exploits the pin on the {square} {role}"),
            Self::Skewer(front, behind) if front == behind => write!(f, "skewers two {front}s"),
            Self::Skewer(front, behind) => write!(f, "skewers {front} and {behind}"),
            Self::DiscoveredAttack(piece, Role::King) => {
                write!(f, "gives a discovered check from the {piece}")
            }
            Self::DiscoveredAttack(piece, target) => {
                write!(f, "opens a discovered attack by the {piece} on the {target}")
            }
            Self::DoubleCheck => write!(f, "gives a discovered double check"),
            Self::RemovesDefender(role, square) => {
                write!(f, "removes the {role} that guards {square}")
            }
            Self::DrivesOff(role, square) => {
                write!(f, "drives off the {role} that guards {square}")
            }
            Self::Overload(role, square) => write!(f, "overloads the {role} that guards {square}"),
            Self::Trap(role, square) => write!(f, "traps the {role} on {square}"),
        }
    }
}
