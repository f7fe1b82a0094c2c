//! An attack on the king that is allowed, or missed.

use super::weaknesses::shelter;
use super::{Contrast, Reason};
use crate::chess::{Color, Position, Role, attacks};
use crate::coach::FaultKind;
use crate::coach::chances::chances;
use crate::coach::tactics::{Playout, reach};

/// The plies of a line in which an attack is looked for.
const PLIES: usize = 8;
/// An attack has at least this [`danger`], and this much more than the other line has.
const LEAST_DANGER: usize = 5;
const LEAST_LEAD: usize = 3;
/// It leaves the attacker at least these chances.
const ON_TOP: f32 = 55.0;

/// The enemy pieces that bear on the squares around `side`'s king.
fn besiegers(position: &Position, side: Color) -> usize {
    let king = position.king(side);
    let zone = attacks::king(king) | king.bit();
    let pieces = position.side(!side) & !position.role(Role::Pawn) & !position.role(Role::King);
    pieces.into_iter().filter(|&piece| (reach(position, piece) & zone).any()).count()
}

/// What a line does to `side`'s king, while the other side has its queen: a point for each check
/// and for each sheltering pawn that goes, and two for each piece that bears on it at the height.
fn danger(line: &Playout, side: Color) -> usize {
    let has_queen = |&ply: &usize| line.after(ply).pieces(!side, Role::Queen).any();
    let plies = (0..line.moves.len().min(PLIES)).take_while(has_queen).count();
    if plies < line.moves.len().min(PLIES / 2) {
        return 0;
    }
    let blows =
        || (0..plies).filter(|&ply| line.before(ply).turn() != side).map(|ply| line.after(ply));
    let checks = blows().filter(|position| position.in_check()).count();
    let siege = blows().map(|position| besiegers(position, side)).max().unwrap_or(0);
    let stripped =
        shelter(line.before(0), side).len().saturating_sub(shelter(line.before(plies), side).len());
    // Pieces that merely stand there are no attack: the first or the second move must join in.
    let is_joined = blows().take(2).any(|position| {
        position.in_check() || besiegers(position, side) > besiegers(line.before(0), side)
    });
    if is_joined { checks + stripped + 2 * siege } else { 0 }
}

pub fn on_the_king(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, best, better, worse, swing, us, .. } = contrast;
    let lead = |line, other, side, score| {
        let danger_there = danger(line, side);
        let is_real = danger_there >= LEAST_DANGER && chances(score) >= ON_TOP;
        if is_real { danger_there.saturating_sub(danger(other, side)) } else { 0 }
    };
    let allowed = lead(worse, better, *us, -swing.achieved);
    let missed = lead(better, worse, !*us, swing.best);
    if allowed.max(missed) < LEAST_LEAD {
        None
    } else if allowed >= missed {
        let cause = if shelter(position, *us).contains(played.from()) {
            "It loosens the king's shelter, and allows an attack"
        } else {
            "It allows an attack on the king"
        };
        let text = format!("{cause}, beginning with {}.", worse.name(1));
        Some(Reason::allowed(FaultKind::KingSafety.told(text), PLIES - 1))
    } else {
        let is_sacrifice =
            better.balance(better.settled(2)) < 0 && better.capture_of(best.to(), 0) == Some(1);
        let means = if is_sacrifice { "gives up a man to get at" } else { "goes for" };
        let fault = FaultKind::MissedAttack.told("It misses an attack on the king.");
        Some(Reason::missed(fault, format!("it {means} {}'s king", !*us), PLIES - 1))
    }
}
