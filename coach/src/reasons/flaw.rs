//! What can be wrong with a move, as data.

use crate::fault::FaultKind;
use crate::standing::Standing;
use crate::strategy::draws::Draw;
use crate::strategy::endings::{EndingKind, Prospect};
use crate::strategy::principles::Breach;
use crate::strategy::weaknesses::{Weakening, Weakness};
use crate::tactics::{Aim, Aside, EvenTrade, ForcingThreat, Playout, Route, Tactic, Theme};
use portcullis_engine::chess::{Position, Role, Square};
use portcullis_engine::search::Score;

/// What is wrong with a move. Displaying it gives whole sentences that do not name the better move.
#[derive(Clone, Debug)]
pub struct Fault {
    pub(crate) flaws: Vec<Flaw>,
    /// The line from the opponent's reply on. The flaws refer to its moves.
    pub(crate) refutation: Playout,
    /// What it loses needlessly, whatever that costs in chances.
    pub(crate) forfeit: Option<Forfeit>,
}

/// What the coach at the board stops a move for, even in a decided game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Material,
    Mate,
}

impl Fault {
    pub(crate) fn new(flaws: Vec<Flaw>, refutation: Playout) -> Self {
        Self { flaws, refutation, forfeit: None }
    }
}

/// A fault of which only the words were kept, as in a reviewed game.
impl From<String> for Fault {
    fn from(text: String) -> Self {
        Self::new(vec![Flaw::Quoted(text)], Playout::new(&Position::start(), &[]))
    }
}

/// One thing that is wrong with a move, and one sentence. Those that begin with `Allows` are about
/// the opponent's reply.
#[derive(Clone, Debug)]
pub enum Flaw {
    // Mates and material.
    AllowsTactic(Tactic),
    MissesTactic(Tactic),
    MissesRecapture,
    /// A sacrifice of this piece, perhaps for that one, which does not work.
    GivesUp(Role, Option<Role>),
    Aside(Aside),
    AllowsPawnCapture(Square),
    AllowsPawnHunt(Square),
    MissesPawnCapture,
    MissesPawnHunt,

    // How the next flaw comes about.
    IgnoresThreat,
    /// This piece guarded that square.
    LeavesPost(Role, Square),
    Trades(EvenTrade),

    // The king.
    AllowsSacrifice,
    AllowsAttack {
        loosens_shelter: bool,
    },
    AllowsKingHunt,
    MissesAttack,
    LoosensKing,
    LeavesKingInCentre,
    CastlesWrongWay,

    // The initiative.
    AllowsThreat(ForcingThreat),
    MissesThreat,
    /// This piece is driven away.
    AllowsTempo(Role),
    MissesTempo,
    ComesTooSoon,

    // Draws and endings.
    /// After so many plies of the refutation, which may be none.
    AllowsDraw(Draw, usize),
    MissesDraw(Draw),
    TradesInto(Prospect, EndingKind),
    AllowsTradeInto(Prospect, EndingKind),
    MissesSimplification,
    AllowsOpposition,
    MissesOpposition,
    AllowsKingIn,
    MisleadsKing,
    LeavesKingOut,

    // Passed pawns.
    /// The pawn that stands on this square.
    AllowsQueening(Square),
    AllowsRunaway,
    MissesQueening,
    AllowsPush,
    MissesPush,

    // The position.
    Weakens(Weakening),
    MissesWeakening(Weakness),
    TakesWithWrongPiece,
    TradesBadly(EvenTrade),
    AllowsTrade(EvenTrade),
    MissesTrade,
    ReleasesTension,
    /// Against the pawn on this square.
    AllowsBreak(Square),
    MissesBreak,
    AllowsAdvance,
    Retreats(Role),
    IsSlow,
    BreaksPrinciple(Breach),

    // What changes, where no reason is found.
    /// How the game stood and how it stands, and the mover's scores.
    Worsens {
        standings: [Standing; 2],
        scores: [Score; 2],
    },
    Drifts(Drift),

    Quoted(String),
}

/// A way in which the refutation ends worse than the better line.
#[derive(Clone, Copy, Debug)]
pub enum Drift {
    /// More enemy pieces bear on the king.
    KingPressure,
    /// The mover's pieces have fewer squares.
    LessRoom,
    /// The opponent's have more.
    EnemyActivity,
}

impl Flaw {
    /// The habit under which the report counts it.
    fn kind(&self) -> Option<FaultKind> {
        use Flaw::*;
        Some(match self {
            AllowsTactic(tactic) => tactic.kind_if_allowed(),
            MissesTactic(tactic) => tactic.kind_if_missed(),
            Aside(aside) => aside.theme.kinds().0,
            GivesUp(..) | AllowsPawnHunt(_) => FaultKind::LostMaterial,
            AllowsPawnCapture(_) => FaultKind::HungPawn,
            MissesRecapture | MissesPawnCapture => FaultKind::MissedCapture,
            MissesPawnHunt => FaultKind::MissedMaterial,
            AllowsSacrifice | AllowsAttack { .. } | AllowsKingHunt => FaultKind::KingSafety,
            LoosensKing | LeavesKingInCentre | CastlesWrongWay => FaultKind::KingSafety,
            MissesAttack => FaultKind::MissedAttack,
            AllowsThreat(threat) => match threat.aim {
                Aim::Mate => FaultKind::KingSafety,
                Aim::Promotion => FaultKind::PassedPawn,
                Aim::Piece(_) | Aim::Material => FaultKind::Initiative,
            },
            MissesThreat | AllowsTempo(_) | MissesTempo | ComesTooSoon => FaultKind::Initiative,
            AllowsDraw(..) | MissesDraw(_) => FaultKind::Draw,
            TradesInto(..) | AllowsTradeInto(..) | MissesSimplification => FaultKind::Ending,
            AllowsOpposition | MissesOpposition => FaultKind::Ending,
            AllowsKingIn | MisleadsKing | LeavesKingOut => FaultKind::Ending,
            AllowsQueening(_) | AllowsRunaway | MissesQueening => FaultKind::PassedPawn,
            AllowsPush | MissesPush => FaultKind::PassedPawn,
            Weakens(Weakening { weakness, .. }) | MissesWeakening(weakness) => weakness.kind(),
            TakesWithWrongPiece | TradesBadly(_) | AllowsTrade(_) | MissesTrade => FaultKind::Trade,
            ReleasesTension | AllowsBreak(_) | MissesBreak => FaultKind::PawnStructure,
            AllowsAdvance | Retreats(_) | IsSlow => FaultKind::Activity,
            BreaksPrinciple(_) => FaultKind::Opening,
            IgnoresThreat | LeavesPost(..) | Trades(_) => return None,
            Worsens { .. } | Drifts(_) | Quoted(_) => return None,
        })
    }

    /// The kind of the first of `flaws` that has one. A loss with no theme is put down to the threat
    /// that was ignored, if one was.
    pub fn kind_of(flaws: &[Self]) -> Option<FaultKind> {
        match (flaws.first()?, flaws.iter().find_map(Self::kind)?) {
            (Self::IgnoresThreat, FaultKind::LostMaterial) => Some(FaultKind::IgnoredThreat),
            (_, kind) => Some(kind),
        }
    }

    /// The squares that its sentence is about, as the pieces stand right after the move.
    pub fn squares(&self) -> Vec<Square> {
        use Flaw::*;
        match self {
            AllowsTactic(tactic) => tactic.targets(),
            Aside(aside) if aside.ply == 0 => aside.theme.squares(),
            AllowsThreat(threat) if threat.aim == Aim::Mate => {
                vec![threat.position.king(!threat.position.turn())]
            }
            AllowsThreat(threat) => vec![threat.mv.to()],
            Weakens(Weakening { square, .. }) | LeavesPost(_, square) => vec![*square],
            AllowsPawnCapture(square) | AllowsPawnHunt(square) => vec![*square],
            AllowsQueening(square) | AllowsBreak(square) => vec![*square],
            _ => Vec::new(),
        }
    }

    /// The themes that its sentence names.
    pub fn themes(&self) -> Vec<Theme> {
        match self {
            Self::AllowsTactic(tactic) => tactic.themes.iter().map(|&(_, theme)| theme).collect(),
            Self::Aside(aside) => vec![aside.theme],
            _ => Vec::new(),
        }
    }

    /// How many plies of the refutation its sentence gives.
    pub fn told_plies(&self) -> usize {
        use Flaw::*;
        match self {
            AllowsTactic(tactic) => tactic.told_plies(),
            Aside(aside) => aside.plies(),
            Weakens(weakening) => weakening.plies - 1,
            AllowsPawnCapture(_) | AllowsPawnHunt(_) | AllowsThreat(_) | AllowsTempo(_) => 1,
            AllowsSacrifice | AllowsAttack { .. } | AllowsKingHunt | AllowsPush | AllowsRunaway => {
                1
            }
            AllowsTrade(_) | AllowsBreak(_) | AllowsAdvance | AllowsOpposition | AllowsKingIn => 1,
            _ => 0,
        }
    }

    /// Whether it comes about only after some moves of the refutation.
    pub fn comes_later(&self) -> bool {
        match self {
            Self::AllowsTactic(tactic) => tactic.gain().is_some() && tactic.lead_in() > 0,
            Self::Aside(aside) => aside.route == Route::OnTheWay && aside.ply > 0,
            Self::Weakens(weakening) => weakening.plies > 1,
            _ => matches!(self, Self::AllowsRunaway),
        }
    }
}
