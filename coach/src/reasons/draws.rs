//! A draw that is made, allowed or missed.

use super::contrast::Contrast;
use super::flaw::Flaw;
use super::reason::Reason;
use crate::fault::FaultKind;
use crate::purpose::Purpose;
use crate::strategy::draws::Draw;
use portcullis_engine::search::Score;

pub fn allowed(contrast: &Contrast) -> Option<Reason> {
    let Contrast { history, swing, worse, .. } = contrast;
    let is_thrown_away = swing.achieved == Score::ZERO && swing.best > Score::ZERO;
    let (draw, plies) = Draw::in_line(history, worse, 1).filter(|_| is_thrown_away)?;
    Some(Reason::allowed(Flaw::AllowsDraw(draw, plies - 1), plies - 1))
}

/// Adds a draw that the better move holds to what else is known. Only a mate or material that is
/// lost is still worth telling then.
pub fn with_missed(contrast: &Contrast, other: Option<Reason>) -> Option<Reason> {
    let draw = Draw::in_line(contrast.history, &contrast.better, 0);
    let Some((draw, plies)) = draw.filter(|_| contrast.swing.best == Score::ZERO) else {
        return other;
    };
    let missed = Reason::missed(Flaw::MissesDraw(draw), Purpose::Draws(draw, plies), plies);
    Some(match other.filter(|other| other.kind().is_some_and(FaultKind::is_loss)) {
        Some(Reason { flaws, refutation_plies, .. }) => {
            Reason { flaws, refutation_plies, ..missed }
        }
        None => missed,
    })
}
