//! Finds what is wrong with an error, and what is right with the better move.
//!
//! Every reason is a difference between the two lines of a [`Contrast`]: the one that begins with the
//! error, and the better one. Each finder looks for one difference, and the gravest that is found is
//! told. A [`Reason`] is data, made of [`Flaw`]s and a [`Merit`]; `english` has the words for them.

mod attack;
mod contrast;
mod draws;
mod endings;
mod flaw;
mod forcing;
mod initiative;
mod lasting;
mod material;
mod middlegame;
mod outlook;
mod passers;
mod reason;

pub use contrast::Contrast;
pub use flaw::{Drift, Fault, Flaw, Forfeit};
pub use reason::{Merit, Reason};

use crate::fault::FaultKind;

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
const REASONS: &[(Finder, i32)] = &[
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
    (initiative::sharp_reply, ANY),
    (attack::king_hunt, ANY),
    (forcing::in_between, ANY),
    (forcing::loose_pawn, GREAT),
    (lasting::grave_weakness, MIDDLING),
    (initiative::tempo, MIDDLING),
    (middlegame::principle, MIDDLING),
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

impl Contrast<'_> {
    /// The gravest reason that the lines bear out.
    pub fn reason(&self) -> Option<Reason> {
        let mut finders =
            REASONS.iter().filter(|&&(_, most)| self.swing.best - self.swing.achieved <= most);
        let reason = finders.find_map(|(find, _)| find(self));
        draws::with_missed(self, reason).map(|reason| self.with_merit(self.filled_out(reason)))
    }

    /// The reason, if it is a mate or more than a pawn.
    pub fn decisive_reason(&self) -> Option<Reason> {
        material::decisive(self)
    }

    /// What changes, for an error that has no reason.
    pub fn change(&self) -> Reason {
        self.with_merit(outlook::change(self))
    }

    /// Puts first a trade that the refutation follows on, and last the themes that are yet untold.
    /// A hung piece needs neither, nor does a draw that is made or allowed.
    fn filled_out(&self, mut reason: Reason) -> Reason {
        match reason.kind() {
            Some(FaultKind::HungPiece) => return reason,
            Some(FaultKind::Draw) if reason.merit.is_none() => return reason,
            _ => {}
        }
        if let Some(trade) = self.worse.opening_trade().filter(|_| reason.flaws[0].comes_later()) {
            reason.flaws.insert(0, Flaw::Trades(trade));
        }
        for _ in 0..ASIDES {
            let told: Vec<_> = reason.flaws.iter().flat_map(Flaw::themes).collect();
            let Some(aside) = self.aside(&told) else { break };
            reason.refutation_plies = reason.refutation_plies.max(aside.plies());
            reason.flaws.push(Flaw::Aside(aside));
        }
        reason
    }
}
