//! Says what is wrong with an error, and what is right with the better move.
//!
//! Every reason is a difference between two lines from the same position: the one that begins with
//! the error, and the better one. Each module looks for one family of differences, and the gravest
//! that is found is told.

mod attack;
mod draws;
mod endings;
mod forcing;
mod initiative;
mod lasting;
mod material;
mod middlegame;
mod passers;
mod weaknesses;

use super::chances::chances;
use super::fault::{Fault, FaultKind};
use super::mark::Swing;
use super::principles;
use super::tactics::{Aside, Playout};
use portcullis_engine::chess::{Color, Move, Position};

pub use draws::Draw;
pub use endings::takes_opposition;

/// With less than these chances, a side's threats are only tries, and beside the point.
const IN_THE_GAME: f32 = 45.0;
/// The most sentences on further themes.
const ASIDES: usize = 2;

type Finder = fn(&Contrast) -> Option<Reason>;

/// The most centipawns that each size of reason can account for.
const ANY: i32 = i32::MAX;
const GREAT: i32 = 300;
const MIDDLING: i32 = 250;
const SMALL: i32 = 120;

/// The reasons, gravest first. One that is too small for the loss is true but beside the point, and
/// it is better to say nothing. A pawn comes twice: it explains a great loss only where no threat
/// or attack does.
const REASONS: [(Finder, i32); 30] = [
    (draws::allowed, ANY),
    (material::decisive, ANY),
    (passers::queening, ANY),
    (endings::wrong_trade, ANY),
    (initiative::mating_threat, ANY),
    (material::sacrifice, ANY),
    (attack::breach, ANY),
    (material::slight, GREAT),
    (endings::opposition, ANY),
    (initiative::combination, ANY),
    (attack::on_the_king, ANY),
    (material::slight, ANY),
    (passers::running, ANY),
    (forcing::weak_pawn, GREAT),
    (sharp_reply, ANY),
    (attack::king_hunt, ANY),
    (forcing::in_between, ANY),
    (forcing::loose_pawn, GREAT),
    (lasting::grave_weakness, MIDDLING),
    (initiative::tempo, MIDDLING),
    (principle, MIDDLING),
    (lasting::slight_weakness, SMALL),
    (endings::king_activity, ANY),
    (middlegame::loosening, SMALL),
    (middlegame::trade_made, MIDDLING),
    (middlegame::trade_in_the_air, SMALL),
    (middlegame::prevention, GREAT),
    (middlegame::pawn_play, SMALL),
    (middlegame::break_allowed, MIDDLING),
    (middlegame::activity, SMALL),
];

/// Why a move is an error.
pub struct Reason {
    pub fault: Fault,
    /// A clause about the better move: "it forks king and rook, and wins a rook".
    pub merit: Option<String>,
    /// How many plies the words rest on, of the better line and of the refutation.
    pub better_plies: usize,
    pub refutation_plies: usize,
}

impl Reason {
    /// What the error allows, within so many plies of the refutation.
    fn allowed(fault: Fault, plies: usize) -> Self {
        Self { fault, merit: None, better_plies: 0, refutation_plies: plies }
    }

    /// What the better move would have done, within so many plies.
    fn missed(fault: Fault, merit: impl Into<String>, plies: usize) -> Self {
        Self { fault, merit: Some(merit.into()), better_plies: plies, refutation_plies: 0 }
    }
}

/// A move beside a better one.
pub struct Contrast<'a> {
    /// The plies before it.
    history: &'a [(Position, Option<Move>)],
    swing: Swing<'a>,
    position: &'a Position,
    us: Color,
    played: Move,
    best: Move,
    /// The line that the better move begins.
    pub better: Playout,
    /// The line that the move itself begins, and that line from the opponent's reply on.
    worse: Playout,
    pub refutation: Playout,
}

impl<'a> Contrast<'a> {
    /// `better` begins in place of `played`, and `refutation` after it.
    pub fn new(
        history: &'a [(Position, Option<Move>)],
        swing: Swing<'a>,
        played: Move,
        better: &[Move],
        refutation: &[Move],
    ) -> Option<Self> {
        let position = swing.position;
        Some(Self {
            history,
            swing,
            position,
            us: position.turn(),
            played,
            best: *better.first()?,
            better: Playout::new(position, better),
            worse: Playout::new(position, &[&[played], refutation].concat()),
            refutation: Playout::new(&position.after(played), refutation),
        })
    }

    /// The gravest reason that the lines bear out.
    pub fn reason(&self) -> Option<Reason> {
        let mut finders =
            REASONS.iter().filter(|&&(_, most)| self.swing.best - self.swing.achieved <= most);
        let reason = finders.find_map(|(find, _)| find(self));
        draws::with_missed(self, reason).map(|reason| self.with_merit(self.filled_out(reason)))
    }

    /// Puts first a trade that the refutation follows on, and last the themes that are yet untold.
    /// A hung piece needs neither, nor does a draw that is made or allowed.
    fn filled_out(&self, mut reason: Reason) -> Reason {
        let kind = reason.fault.kind;
        if kind == FaultKind::HungPiece || kind == FaultKind::Draw && reason.merit.is_none() {
            return reason;
        }
        let text = &mut reason.fault.text;
        if let Some(trade) = self.worse.opening_trade().filter(|_| text.starts_with("After")) {
            *text = format!("It {trade}. {text}");
        }
        for _ in 0..ASIDES {
            let Some(aside) = self.aside(text) else { break };
            *text += &format!(" {}", aside.text);
            reason.refutation_plies = reason.refutation_plies.max(aside.plies);
        }
        reason
    }

    /// The reason, if it is a mate or more than a pawn.
    pub fn decisive_reason(&self) -> Option<Reason> {
        material::decisive(self)
    }

    /// A theme of the refutation that `told` does not name, if the opponent gains by it.
    fn aside(&self, told: &str) -> Option<Aside> {
        if chances(-self.swing.achieved) < IN_THE_GAME {
            return None;
        }
        let finders = [Aside::on_the_way, Aside::if_taken, Aside::in_the_threat];
        finders.into_iter().find_map(|find| find(&self.refutation, told))
    }

    fn reply(&self) -> Option<Move> {
        self.refutation.moves.first().copied()
    }

    fn reply_comes_anyway(&self) -> bool {
        self.better.moves.get(1).copied() == self.reply()
    }
}

fn sharp_reply(contrast: &Contrast) -> Option<Reason> {
    contrast.aside("").map(|aside| Reason::allowed(aside.kind.told(aside.text), aside.plies))
}

fn principle(contrast: &Contrast) -> Option<Reason> {
    let sentence = principles::broken(contrast.position, contrast.played, contrast.best)?;
    Some(Reason::allowed(FaultKind::Opening.told(sentence), 0))
}
