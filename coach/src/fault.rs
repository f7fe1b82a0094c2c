//! The kinds of fault that the coach can name.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What is wrong with a move. A player's habits are counted by these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum FaultKind {
    /// It lets the opponent force mate.
    AllowedMate,
    /// It lets a forced mate go.
    MissedMate,
    /// It leaves a piece to be taken at once.
    HungPiece,
    /// It leaves a pawn to be taken at once.
    HungPawn,
    /// It does nothing about a threat that the opponent's last move made.
    IgnoredThreat,
    /// It allows a fork.
    AllowedFork,
    /// It allows a pin or a skewer.
    AllowedPin,
    /// It allows a discovered attack.
    AllowedDiscovery,
    /// It lets a piece be trapped.
    TrappedPiece,
    /// It loses material in some other way.
    LostMaterial,
    /// It leaves on the board a piece that could have been won at once, or taken back.
    MissedCapture,
    /// It misses a fork.
    MissedFork,
    /// It misses a pin or a skewer.
    MissedPin,
    /// It misses a discovered attack.
    MissedDiscovery,
    /// It misses some other way to win material.
    MissedMaterial,
    /// It makes or allows a draw in a better game, or misses one in a worse.
    Draw,
    /// It lets a passed pawn arise or run, or misses doing so.
    PassedPawn,
    /// It trades into the wrong ending, or misplaces the king in one.
    Ending,
    /// It exposes the king.
    KingSafety,
    /// It misses an attack on the king.
    MissedAttack,
    /// It lets the opponent gain time by a threat, or misses doing so.
    Initiative,
    /// It makes, allows or misses a trade, for the worse.
    Trade,
    /// It weakens the pawns.
    PawnStructure,
    /// It shuts a piece in, or gives up a file or a square.
    Activity,
    /// It neglects development, the centre or castling.
    Opening,
}

impl FaultKind {
    /// Every kind.
    pub const ALL: [Self; 25] = [
        Self::AllowedMate,
        Self::MissedMate,
        Self::HungPiece,
        Self::HungPawn,
        Self::IgnoredThreat,
        Self::AllowedFork,
        Self::AllowedPin,
        Self::AllowedDiscovery,
        Self::TrappedPiece,
        Self::LostMaterial,
        Self::MissedCapture,
        Self::MissedFork,
        Self::MissedPin,
        Self::MissedDiscovery,
        Self::MissedMaterial,
        Self::Draw,
        Self::PassedPawn,
        Self::Ending,
        Self::KingSafety,
        Self::MissedAttack,
        Self::Initiative,
        Self::Trade,
        Self::PawnStructure,
        Self::Activity,
        Self::Opening,
    ];

    /// As the name of a habit: "hanging pieces".
    pub fn name(self) -> &'static str {
        match self {
            Self::AllowedMate => "allowing mates",
            Self::MissedMate => "missing mates",
            Self::HungPiece => "hanging pieces",
            Self::HungPawn => "hanging pawns",
            Self::IgnoredThreat => "ignoring threats",
            Self::AllowedFork => "allowing forks",
            Self::AllowedPin => "allowing pins and skewers",
            Self::AllowedDiscovery => "allowing discovered attacks",
            Self::TrappedPiece => "letting pieces be trapped",
            Self::LostMaterial => "losing material to combinations",
            Self::MissedCapture => "missing winning captures",
            Self::MissedFork => "missing forks",
            Self::MissedPin => "missing pins and skewers",
            Self::MissedDiscovery => "missing discovered attacks",
            Self::MissedMaterial => "missing combinations",
            Self::Draw => "allowing or missing draws",
            Self::PassedPawn => "misjudging passed pawns",
            Self::Ending => "misplaying endings",
            Self::KingSafety => "exposing the king",
            Self::MissedAttack => "missing attacks on the king",
            Self::Initiative => "giving up the initiative",
            Self::Trade => "misjudging trades",
            Self::PawnStructure => "weakening the pawns",
            Self::Activity => "playing passively",
            Self::Opening => "neglecting the opening's principles",
        }
    }

    /// Whether it is a mate or material that the opponent gets.
    pub(super) fn is_loss(self) -> bool {
        use FaultKind::*;
        matches!(
            self,
            AllowedMate
                | HungPiece
                | HungPawn
                | IgnoredThreat
                | AllowedFork
                | AllowedPin
                | AllowedDiscovery
                | TrappedPiece
                | LostMaterial
        )
    }
}
