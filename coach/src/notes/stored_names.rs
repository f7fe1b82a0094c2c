//! The names and labels that users' files hold. None may ever change, whatever becomes of the names
//! in the code or of the coach's wording.

use crate::FaultKind;

/// Begins a review's summary.
pub const SIGNATURE: &str = "Portcullis review.";
/// Comes before the refutation, where that ends a remark.
pub const REFUTATION_IN_REMARK: &str = "Refutation:";
/// Follows the first move of a refutation that is a variation.
pub const REFUTATION_IN_LINE: &str = "The refutation.";

impl FaultKind {
    /// Its name in seals, puzzles and the report's norms.
    pub fn stored_name(self) -> &'static str {
        match self {
            Self::AllowedMate => "AllowedMate",
            Self::MissedMate => "MissedMate",
            Self::HungPiece => "HungPiece",
            Self::HungPawn => "HungPawn",
            Self::IgnoredThreat => "IgnoredThreat",
            Self::AllowedFork => "AllowedFork",
            Self::AllowedPin => "AllowedPin",
            Self::AllowedDiscovery => "AllowedDiscovery",
            Self::TrappedPiece => "TrappedPiece",
            Self::LostMaterial => "LostMaterial",
            Self::MissedCapture => "MissedCapture",
            Self::MissedFork => "MissedFork",
            Self::MissedPin => "MissedPin",
            Self::MissedDiscovery => "MissedDiscovery",
            Self::MissedMaterial => "MissedMaterial",
            Self::Draw => "Draw",
            Self::PassedPawn => "PassedPawn",
            Self::Ending => "Ending",
            Self::KingSafety => "KingSafety",
            Self::MissedAttack => "MissedAttack",
            Self::Initiative => "Initiative",
            Self::Trade => "Trade",
            Self::PawnStructure => "PawnStructure",
            Self::Activity => "Activity",
            Self::Opening => "Opening",
        }
    }

    /// The kind that has this [stored name](FaultKind::stored_name).
    pub fn from_stored_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.stored_name() == name)
    }
}
