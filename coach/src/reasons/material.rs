//! A mate or material that is lost, or missed. Material is counted from before the move.

use super::contrast::Contrast;
use super::flaw::Flaw;
use super::reason::{Merit, Reason};
use super::{initiative, passers};
use crate::fault::FaultKind;
use crate::purpose::Purpose;
use crate::tactics::{Playout, Tactic, Trade, reach};
use portcullis_engine::chess::Role;
use portcullis_engine::eval::{exchange_gains, value};

/// A mate, or more than a pawn. A pawn that queens says more than a bare count.
pub fn decisive(contrast: &Contrast) -> Option<Reason> {
    let reason = contrast.material(value(Role::Pawn) + 1)?;
    let kind = reason.kind()?;
    let is_vague = matches!(kind, FaultKind::LostMaterial | FaultKind::MissedMaterial);
    // What is given up to stop a mate is the loser's choice, and the mate is the point.
    let stops_mate = matches!(kind, FaultKind::LostMaterial | FaultKind::IgnoredThreat)
        .then(|| initiative::mating_threat(contrast).filter(|threat| threat.merit.is_none()));
    let queens = || is_vague.then(|| passers::queening(contrast)).flatten();
    stops_mate.flatten().or_else(queens).or(Some(reason))
}

/// The move gives up a piece for less, and the line does not win it all back.
pub fn sacrifice(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, better, worse, .. } = contrast;
    let role = position.mover(*played).role();
    let is_given = worse.capture_of(played.to(), 0) == Some(1)
        && role != Role::Pawn
        && worse.balance(worse.settled(2)) < -value(Role::Pawn);
    (is_given && worse.lasting_balance() < better.lasting_balance().min(0)).then(|| {
        Reason::allowed(Flaw::GivesUp(role, position.victim(*played)), worse.settled(2) - 1)
    })
}

/// A mere pawn.
pub fn slight(contrast: &Contrast) -> Option<Reason> {
    contrast.material(1)
}

impl Contrast<'_> {
    /// The greater of what is allowed and what is missed, if that is `least` centipawns or more.
    fn material(&self, least: i32) -> Option<Reason> {
        let allowed = self.allowed_tactic();
        let missed = self.missed_tactic();
        let lost = allowed.as_ref().map_or(0, Tactic::worth);
        let forgone = missed.as_ref().map_or(0, |&(_, worth)| worth);
        if lost.max(forgone) < least {
            return None;
        }
        // A mere pawn is not worth a word beside a piece.
        let is_told = |amount: i32| amount > value(Role::Pawn) || 2 * amount >= lost.max(forgone);
        let missed = missed.map(|(purpose, _)| purpose).filter(|_| is_told(forgone));
        let is_outshone = |tactic: &Tactic| tactic.is_vague() && forgone > value(Role::Pawn);
        // Nor is it news that what the move took is won back, if the better move keeps its gain.
        let allowed = allowed
            .filter(|tactic| is_told(lost) && !is_outshone(tactic) || tactic.has_theme())
            .filter(|tactic| !tactic.merely_wins_back() || missed.is_none());
        let reason = match (allowed, &missed) {
            (Some(tactic), _) => self.loss_to(tactic),
            (None, Some(Purpose::Tactic(tactic))) => {
                Reason::allowed(Flaw::MissesTactic(tactic.clone()), 0)
            }
            (None, _) => Reason::allowed(Flaw::MissesRecapture, 0),
        };
        let better_plies = missed.as_ref().map_or(0, Purpose::plies);
        Some(Reason { merit: missed.map(Merit::Purpose), better_plies, ..reason })
    }

    /// Adds a mate or more than a pawn that the better move wins, whatever else is wrong.
    pub(super) fn with_merit(&self, reason: Reason) -> Reason {
        let missed = reason.merit.is_none().then(|| self.missed_tactic()).flatten();
        match missed.filter(|&(_, worth)| worth > value(Role::Pawn)) {
            Some((purpose, _)) => {
                Reason { better_plies: purpose.plies(), merit: Some(purpose.into()), ..reason }
            }
            None => reason,
        }
    }

    /// What the opponent can now do. A plain loss that the better move suffers too is not the
    /// fault.
    fn allowed_tactic(&self) -> Option<Tactic> {
        let tactic =
            Tactic::punishing(self.position, self.played, &self.refutation, -self.swing.achieved)?;
        let Some(gain) = tactic.gain() else {
            return self.swing.allows_mate().then_some(tactic);
        };
        let defence = Playout::new(self.better.after(0), &self.better.moves[1..]);
        let is_lost_anyway = if tactic.only_wins_back {
            self.better.lasting_balance() <= self.worse.lasting_balance()
        } else {
            Trade::conceding(self.position, self.best).greatest_gain(&defence) >= gain
                && -self.better.final_balance() >= gain
                && !self.gives_a_piece_away()
        };
        (!is_lost_anyway || tactic.has_pattern() && gain > value(Role::Pawn)).then_some(tactic)
    }

    /// Whether the move puts a piece where it is taken, and the better line keeps that piece.
    fn gives_a_piece_away(&self) -> bool {
        let Self { position, played, best, .. } = *self;
        let refuge = if best.from() == played.from() { best.to() } else { played.from() };
        !exchange_gains(position, played, -value(Role::Pawn))
            && self.worse.capture_of(played.to(), 0) == Some(1)
            && self.better.capture_of(refuge, 0).is_none()
    }

    /// What the better move wins, and by how many centipawns that is more than the move played.
    fn missed_tactic(&self) -> Option<(Purpose, i32)> {
        // Against a mate, whatever else the better move does is beside the point.
        if self.swing.allows_mate() && !self.swing.misses_mate() {
            return None;
        }
        let won = Trade::default().greatest_gain(&self.worse);
        let purpose = Purpose::of(self.history, &self.better, self.swing.best)?;
        let worth = match &purpose {
            Purpose::Tactic(tactic) if tactic.gain().is_none() && !self.swing.misses_mate() => 0,
            Purpose::Tactic(tactic) => tactic.worth() - won,
            Purpose::Recapture(role) if self.played.to() != self.best.to() => {
                value(*role).min(self.better.lasting_balance() - self.worse.lasting_balance())
            }
            _ => 0,
        };
        (worth > 0).then_some((purpose, worth))
    }

    /// The loss to a tactic, as the whole reason.
    pub fn loss_to(&self, tactic: Tactic) -> Reason {
        let cause = self.cause(&tactic);
        let plies = tactic.plies();
        let mut reason = Reason::allowed(Flaw::AllowsTactic(tactic), plies);
        reason.flaws.splice(..0, cause);
        reason
    }

    /// How a tactic came to be allowed: by a threat that stood, or a guard that has left.
    fn cause(&self, tactic: &Tactic) -> Option<Flaw> {
        let reply = self.refutation.moves[0];
        let (square, after) = (reply.to(), self.worse.after(0));
        let has_left = square != self.played.to()
            && after.victim(reply).is_some()
            && self.worse.moves.get(2).is_none_or(|next| next.to() != square)
            && reach(self.position, self.played.from()).contains(square)
            && !reach(after, self.played.to()).contains(square);
        if square != self.played.to()
            && !tactic.merely_wins_back()
            && tactic.stood_in(self.position)
        {
            Some(Flaw::IgnoresThreat)
        } else {
            has_left.then(|| Flaw::LeavesPost(self.position.mover(self.played).role(), square))
        }
    }
}
