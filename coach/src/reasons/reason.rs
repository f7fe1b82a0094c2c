//! What a finder returns.

use super::flaw::Flaw;
use crate::fault::FaultKind;
use crate::purpose::Purpose;
use crate::strategy::endings::{EndingKind, Prospect};
use crate::strategy::weaknesses::Weakening;
use crate::tactics::Playout;
use portcullis_engine::chess::{Color, Role, Square};

/// Why a move is an error.
pub struct Reason {
    /// What is wrong with it, in the order of telling. There is at least one.
    pub flaws: Vec<Flaw>,
    pub merit: Option<Merit>,
    /// How many plies it rests on, of the better line and of the refutation. So many are shown.
    pub better_plies: usize,
    pub refutation_plies: usize,
}

impl Reason {
    /// What the error allows, within so many plies of the refutation.
    pub fn allowed(flaw: Flaw, plies: usize) -> Self {
        Self { flaws: vec![flaw], merit: None, better_plies: 0, refutation_plies: plies }
    }

    /// What the better move would have done, within so many plies.
    pub fn missed(flaw: Flaw, merit: impl Into<Merit>, plies: usize) -> Self {
        Self { merit: Some(merit.into()), better_plies: plies, ..Self::allowed(flaw, 0) }
    }

    pub fn kind(&self) -> Option<FaultKind> {
        Flaw::kind_of(&self.flaws)
    }
}

/// What is right with the better move.
#[derive(Clone, Debug)]
pub enum Merit {
    /// What can be seen in its line alone. The others show only beside the error.
    Purpose(Purpose),
    /// It goes for this side's king: by a sacrifice, by an attack, or by checks.
    OffersPiece(Color),
    AttacksKing(Color),
    HuntsKing(Color),
    Simplifies(Prospect, EndingKind),
    WinsOpposition,
    BringsKing,
    /// It takes this piece, or else checks, before the move that was played.
    ComesFirst(Option<Role>),
    TakesPawn(Square),
    HuntsPawn(Square),
    /// It drives this piece away.
    GainsTime(Role),
    /// By this line.
    Weakens(Weakening, Playout),
    /// Against the pawn on this square.
    PawnBreak(Square),
    /// It prevents the reply to the error.
    Prevents,
    Activates(Role),
    /// The pawn that stands on this square.
    Queens(Square),
    OutrunsKing,
    PushesPasser(Square),
}

impl From<Purpose> for Merit {
    fn from(purpose: Purpose) -> Self {
        Self::Purpose(purpose)
    }
}
