//! The initiative: a threat that is allowed, or missed.

use super::attack::missed_attack;
use super::{Contrast, IN_THE_GAME, Reason};
use crate::FaultKind;
use crate::chances::chances;
use crate::tactics::{Aim, ForcingThreat, Playout};
use portcullis_engine::chess::Role;

/// A threat that cannot be met is carried out within this many plies.
const CARRIED_OUT: usize = 5;

pub fn mating_threat(contrast: &Contrast) -> Option<Reason> {
    contrast.threat(|aim| aim == Aim::Mate)
}

pub fn combination(contrast: &Contrast) -> Option<Reason> {
    contrast.threat(|aim| aim != Aim::Mate)
}

impl Contrast<'_> {
    fn threat(&self, is_wanted: fn(Aim) -> bool) -> Option<Reason> {
        let costs_material = self.better.lasting_balance() > self.worse.lasting_balance();
        let wanted = |line: &Playout, score| {
            let threat = (chances(score) >= IN_THE_GAME).then(|| ForcingThreat::made_by(line))?;
            // A threat to a man is not the point if it is parried for nothing.
            let tells = |threat: &ForcingThreat| match threat.aim {
                Aim::Mate | Aim::Promotion => true,
                Aim::Material if costs_material => true,
                _ => line.moves.iter().take(CARRIED_OUT).step_by(2).any(|&mv| mv == threat.mv),
            };
            threat.filter(|threat| is_wanted(threat.aim) && tells(threat))
        };
        if let Some(threat) =
            wanted(&self.refutation, -self.swing.achieved).filter(|_| !self.reply_comes_anyway())
        {
            let kind = match threat.aim {
                Aim::Mate => FaultKind::KingSafety,
                Aim::Promotion => FaultKind::PassedPawn,
                _ => FaultKind::Initiative,
            };
            let text = format!("It allows {}, which {threat}.", self.refutation.name(0));
            return Some(Reason::allowed(kind.told(text), 2));
        }
        let threat = wanted(&self.better, self.swing.best)?;
        let merit = format!("it {threat}");
        Some(match threat.aim {
            Aim::Mate => missed_attack(merit, 2),
            _ => Reason::missed(FaultKind::Initiative.told("It misses a strong threat."), merit, 2),
        })
    }
}

/// What a line's first move does, if it is a quiet step forward that drives a dearer piece away.
fn gain_of_time(line: &Playout) -> Option<String> {
    let (&mv, &answer) = (line.moves.first()?, line.moves.get(1)?);
    let (side, role) = (line.attacker(), line.before(0).mover(mv).role());
    let driven = line.role_after(0, answer.from())?;
    let is_forward = line.before(0).is_quiet(mv)
        && mv.to().seen_by(side).rank() > mv.from().seen_by(side).rank();
    let is_dearer = driven > role.max(Role::Bishop) || role == Role::Pawn && driven > role;
    let has_fled = line.targets(0).contains(answer.from()) && line.after(0).is_quiet(answer);
    (is_forward && is_dearer && has_fled && driven != Role::King && role < Role::Rook)
        .then(|| format!("drives the {driven} away, and gains time"))
}

pub fn tempo(contrast: &Contrast) -> Option<Reason> {
    let Contrast { better, refutation, worse, best, .. } = contrast;
    if let Some(deed) = gain_of_time(refutation).filter(|_| !contrast.reply_comes_anyway()) {
        let text = format!("Now {} {deed}.", refutation.name(0));
        return Some(Reason::allowed(FaultKind::Initiative.told(text), 2));
    }
    let deed = gain_of_time(better).filter(|_| worse.moves.get(2) != Some(best))?;
    let fault = FaultKind::Initiative.told("It misses a chance to take the initiative.");
    Some(Reason::missed(fault, format!("it {deed}"), 2))
}
