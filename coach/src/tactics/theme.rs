//! Tactical themes.

use crate::fault::FaultKind;
use portcullis_engine::chess::{Role, Square};

/// A piece that a theme is about, and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub role: Role,
    pub square: Square,
}

/// The means by which one move of a line works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// It takes a piece that nothing defends.
    Hanging(Target),
    Fork(Target, Target),
    /// It makes a pin: the piece, and what stands behind it.
    Pin(Target, Target),
    /// It works because this piece is pinned.
    UsesPin(Target),
    /// The piece in front, and the one behind.
    Skewer(Target, Target),
    /// The piece that is uncovered, and the one that it attacks.
    DiscoveredAttack(Target, Target),
    DoubleCheck,
    Trap(Target),
    /// It captures the piece that guards a square.
    RemovesDefender(Target, Square),
    /// It attacks that piece, which has to leave.
    DrivesOff(Target, Square),
    /// That piece has to take back elsewhere.
    Overload(Target, Square),
}

/// Themes that are so alike that naming two would be saying the same thing twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Hanging,
    Fork,
    Pin,
    Skewer,
    Discovery,
    Trap,
    Defender,
}

impl Theme {
    pub fn family(self) -> Family {
        match self {
            Self::Hanging(_) => Family::Hanging,
            Self::Fork(..) => Family::Fork,
            Self::Pin(..) | Self::UsesPin(_) => Family::Pin,
            Self::Skewer(..) => Family::Skewer,
            Self::DiscoveredAttack(..) | Self::DoubleCheck => Family::Discovery,
            Self::Trap(_) => Family::Trap,
            Self::RemovesDefender(..) | Self::DrivesOff(..) | Self::Overload(..) => {
                Family::Defender
            }
        }
    }

    /// Whether it is more than the capture of a hanging piece.
    pub fn is_pattern(self) -> bool {
        self.family() != Family::Hanging
    }

    pub fn is_on_a_defender(self) -> bool {
        self.family() == Family::Defender
    }

    /// Whether it is worth telling apart from what its line wins.
    pub fn stands_alone(self) -> bool {
        match self {
            Self::Fork(_, lesser) => lesser.role != Role::Pawn,
            _ => matches!(self.family(), Family::Pin | Family::Skewer | Family::Discovery),
        }
    }

    /// The fault of allowing it, and that of missing it.
    pub fn kinds(self) -> (FaultKind, FaultKind) {
        use FaultKind::*;
        match self.family() {
            Family::Hanging => (HungPiece, MissedCapture),
            Family::Fork => (AllowedFork, MissedFork),
            Family::Pin | Family::Skewer => (AllowedPin, MissedPin),
            Family::Discovery => (AllowedDiscovery, MissedDiscovery),
            Family::Trap => (TrappedPiece, MissedMaterial),
            Family::Defender => (LostMaterial, MissedMaterial),
        }
    }

    /// Where the defender's pieces stand that it works against.
    pub fn squares(self) -> Vec<Square> {
        match self {
            Self::Fork(one, other) | Self::Pin(one, other) | Self::Skewer(one, other) => {
                vec![one.square, other.square]
            }
            Self::Hanging(piece)
            | Self::UsesPin(piece)
            | Self::DiscoveredAttack(_, piece)
            | Self::Trap(piece)
            | Self::RemovesDefender(piece, _)
            | Self::DrivesOff(piece, _)
            | Self::Overload(piece, _) => vec![piece.square],
            Self::DoubleCheck => Vec::new(),
        }
    }
}
