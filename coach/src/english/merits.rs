//! A clause for each thing that can be right with a move, and the terms of strategy.

use std::fmt::{Display, Formatter, Result};

use crate::purpose::Purpose;
use crate::reasons::Merit;
use crate::strategy::draws::Draw;
use crate::strategy::endings::{EndingKind, Prospect};
use crate::strategy::principles::Virtue;
use crate::strategy::weaknesses::{Weakening, Weakness};
use portcullis_engine::chess::Role;

/// What can follow the move's name and a colon: "it develops the knight".
impl Display for Purpose {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        use Purpose::*;
        match self {
            Tactic(tactic) => f.write_str(&tactic.as_reason()),
            Recapture(role) => write!(f, "it takes back, capturing the {role}"),
            EscapesCheck => f.write_str("it gets out of check"),
            Rescues(role) => write!(f, "it moves the attacked {role} to safety"),
            Principle(Virtue::Castles) => f.write_str("it shelters the king and frees a rook"),
            Principle(Virtue::Develops(role)) => write!(f, "it develops the {role}"),
            Principle(Virtue::TakesCentre) => f.write_str("it puts a pawn in the centre"),
            Trades(trade) => write!(f, "it {trade}"),
            Draws(draw, _) => write!(f, "it holds a draw by {draw}"),
            TakesOpposition => f.write_str("it takes the opposition"),
            Threatens(threat) => write!(f, "it {threat}"),
            Attacks(role) => write!(f, "it attacks a {role}"),
        }
    }
}

/// Likewise.
impl Display for Merit {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        use Merit::*;
        match self {
            Purpose(purpose) => purpose.fmt(f),
            OffersPiece(side) => write!(f, "it offers a piece to get at {side}'s king"),
            AttacksKing(side) => write!(f, "it goes for {side}'s king"),
            HuntsKing(side) => write!(f, "it hunts {side}'s king with checks"),
            Simplifies(prospect, ending) => write!(f, "it leads to {prospect} {ending}"),
            WinsOpposition => {
                f.write_str("it takes the opposition, so that the other king must give way")
            }
            BringsKing => f.write_str("it brings the king towards the pawns"),
            ComesFirst(Some(role)) => write!(f, "it takes the {role} first"),
            ComesFirst(None) => f.write_str("it puts in a check first"),
            TakesPawn(pawn) => write!(f, "it takes the pawn on {pawn}"),
            HuntsPawn(pawn) => write!(f, "it goes after the pawn on {pawn}"),
            GainsTime(role) => write!(f, "it drives the {role} away, and gains time"),
            Weakens(it, _) if it.plies == 1 => write!(f, "then {it}"),
            Weakens(it, line) => write!(f, "after {}, {it}", line.names(0..it.plies)),
            PawnBreak(pawn) => write!(f, "it strikes at the pawn on {pawn}"),
            Prevents => f.write_str("it prevents that"),
            Activates(role) => write!(f, "it makes the {role} more active"),
            Queens(pawn) => write!(f, "the {}-pawn goes on to queen", pawn.file_letter()),
            OutrunsKing => f.write_str("the pawn cannot be caught, and queens"),
            PushesPasser(pawn) => write!(f, "it sets the {}-pawn running", pawn.file_letter()),
        }
    }
}

/// "Black has doubled pawns on the f-file".
impl Display for Weakening {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        use Weakness::*;
        let Self { side, square, .. } = *self;
        let (other, file, role) = (!side, square.file_letter(), self.role.unwrap_or(Role::Pawn));
        match self.weakness {
            StrandedKing => write!(f, "{side}'s king can no longer castle"),
            BareFile => write!(f, "{side}'s king has no pawn to shelter it on the {file}-file"),
            AdvancedPasser | Passer => write!(f, "{other} has a passed pawn on {square}"),
            RookOnTheSeventh => write!(f, "{other} has a rook on the seventh rank"),
            DoubledAndIsolated => {
                write!(f, "{side} has doubled and isolated pawns on the {file}-file")
            }
            Outpost => write!(f, "{other} has a knight on {square} that no pawn can drive away"),
            BishopPair => write!(f, "{other} has the pair of bishops"),
            DoubledPawns => write!(f, "{side} has doubled pawns on the {file}-file"),
            IsolatedPawn => write!(f, "{side} has an isolated pawn on {square}"),
            ShutInPiece => write!(f, "{side}'s {role} on {square} is shut in"),
            LostFile => write!(f, "{other} holds the open {file}-file"),
            Wedge => write!(f, "{other}'s pawn on {square} cramps {side}"),
        }
    }
}

impl Weakness {
    /// What follows "It misses a chance to".
    pub(super) fn aim(self) -> &'static str {
        match self {
            Self::StrandedKing => "keep the king from castling",
            Self::BareFile => "open up the king",
            Self::AdvancedPasser | Self::Passer => "make a passed pawn",
            Self::RookOnTheSeventh => "bring a rook to the seventh rank",
            Self::DoubledAndIsolated => "break up the pawns",
            Self::Outpost => "plant a knight on an outpost",
            Self::BishopPair => "win the pair of bishops",
            Self::DoubledPawns => "double the pawns",
            Self::IsolatedPawn => "isolate a pawn",
            Self::ShutInPiece => "shut a piece in",
            Self::LostFile => "take the open file",
            Self::Wedge => "gain space in the centre",
        }
    }
}

/// What follows "a draw by".
impl Display for Draw {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::PerpetualCheck => "perpetual check",
            Self::FiftyMoves => "the fifty-move rule",
            Self::DeadPosition => "lack of the means to mate",
        })
    }
}

/// What comes before the name of an ending.
impl Display for Prospect {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Won => "a won",
            Self::Drawn => "a drawn",
            Self::Lost => "a lost",
        })
    }
}

impl Display for EndingKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Pawns => "pawn ending",
            Self::Rooks => "rook ending",
            Self::Queens => "queen ending",
            Self::OppositeBishops => "ending with bishops of opposite colours",
            Self::Other => "ending",
        })
    }
}
