//! The initiative: a threat that is allowed, or missed.

use super::contrast::{Contrast, is_in_the_game};
use super::flaw::Flaw;
use super::reason::{Merit, Reason};
use crate::purpose::Purpose;
use crate::tactics::{Aim, Aside, ForcingThreat, Playout, Theme};
use portcullis_engine::chess::Role;

/// A threat that cannot be met is carried out within this many plies.
const CARRIED_OUT: usize = 5;

pub fn mating_threat(contrast: &Contrast) -> Option<Reason> {
    contrast.threat(|aim| aim == Aim::Mate)
}

pub fn combination(contrast: &Contrast) -> Option<Reason> {
    contrast.threat(|aim| aim != Aim::Mate)
}

/// The refutation has a theme, though no gain is proved.
pub fn sharp_reply(contrast: &Contrast) -> Option<Reason> {
    let aside = contrast.aside(&[])?;
    let plies = aside.plies();
    Some(Reason::allowed(Flaw::Aside(aside), plies))
}

impl Contrast<'_> {
    /// A theme of the refutation that is not yet `told`, if the opponent gains by it.
    pub(super) fn aside(&self, told: &[Theme]) -> Option<Aside> {
        if !is_in_the_game(-self.swing.achieved) {
            return None;
        }
        let finders = [Aside::on_the_way, Aside::if_taken, Aside::in_the_threat];
        finders.into_iter().find_map(|find| find(&self.refutation, told))
    }

    fn threat(&self, is_wanted: fn(Aim) -> bool) -> Option<Reason> {
        let costs_material = self.better.lasting_balance() > self.worse.lasting_balance();
        let wanted = |line: &Playout, score| {
            let threat = is_in_the_game(score).then(|| ForcingThreat::made_by(line))?;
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
            return Some(Reason::allowed(Flaw::AllowsThreat(threat), 2));
        }
        let threat = wanted(&self.better, self.swing.best)?;
        let flaw = if threat.aim == Aim::Mate { Flaw::MissesAttack } else { Flaw::MissesThreat };
        Some(Reason::missed(flaw, Purpose::Threatens(threat), 2))
    }
}

/// The dearer piece that a line's first move drives away, if that is a quiet step forward.
fn gain_of_time(line: &Playout) -> Option<Role> {
    let (&mv, &answer) = (line.moves.first()?, line.moves.get(1)?);
    let (side, role) = (line.attacker(), line.before(0).mover(mv).role());
    let driven = line.role_after(0, answer.from())?;
    let is_forward = line.before(0).is_quiet(mv)
        && mv.to().seen_by(side).rank() > mv.from().seen_by(side).rank();
    let is_dearer = driven > role.max(Role::Bishop) || role == Role::Pawn && driven > role;
    let has_fled = line.targets(0).contains(answer.from()) && line.after(0).is_quiet(answer);
    (is_forward && is_dearer && has_fled && driven != Role::King && role < Role::Rook)
        .then_some(driven)
}

pub fn tempo(contrast: &Contrast) -> Option<Reason> {
    let Contrast { better, refutation, worse, best, .. } = contrast;
    if let Some(driven) = gain_of_time(refutation).filter(|_| !contrast.reply_comes_anyway()) {
        return Some(Reason::allowed(Flaw::AllowsTempo(driven), 2));
    }
    let driven = gain_of_time(better).filter(|_| worse.moves.get(2) != Some(best))?;
    Some(Reason::missed(Flaw::MissesTempo, Merit::GainsTime(driven), 2))
}
