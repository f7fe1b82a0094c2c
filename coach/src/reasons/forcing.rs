//! A capture or a check that one line has and the other lacks, where no gain of material is proved.
//! So the words say only what is taken, and not what is won.

use super::contrast::Contrast;
use super::flaw::Flaw;
use super::reason::{Merit, Reason};
use crate::tactics::{Playout, Trade};
use portcullis_engine::chess::{Move, Position, Role, Square};
use portcullis_engine::eval::{exchange_gains, value};

/// A pawn that is hunted must fall by this ply.
const HUNT: usize = 6;

/// The move is played in the better line too, but after a check or capture that it forgoes.
pub fn in_between(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, best, better, worse, .. } = contrast;
    let takes_or_checks = position.victim(*best).is_some() || better.after(0).in_check();
    let is_put_in = better.moves.get(2) == Some(played) && takes_or_checks;
    (is_put_in && !worse.soon().contains(best))
        .then(|| Reason::missed(Flaw::ComesTooSoon, Merit::ComesFirst(position.victim(*best)), 3))
}

/// The ply at which `line`'s attacker takes a pawn for good. `account` has what that side has just
/// given up.
fn pawn_hunt(line: &Playout, account: Trade) -> Option<usize> {
    let plies = account.gains(line).first()?.plies;
    let victim = |&ply: &usize| line.before(ply).victim(line.moves[ply]);
    let ply = (0..plies).step_by(2).rfind(|ply| victim(ply).is_some())?;
    // The man that moves first must be the hunter, or else attack the prey.
    let follow = |square, mv: &Move| if mv.from() == square { mv.to() } else { square };
    let prey = line.moves[ply].to();
    let is_aimed = line.moves[..=ply].iter().fold(line.moves[0].from(), follow) == prey
        || line.targets(0).contains(prey);
    // It is named by its square, so it must stand there already.
    let is_there = line
        .before(0)
        .pieces(!line.attacker(), Role::Pawn)
        .contains(line.moves[ply].victim_square());
    (ply <= HUNT && is_aimed && is_there && victim(&ply) == Some(Role::Pawn)).then_some(ply)
}

/// One line ends a pawn better than the other, though some defence might keep it.
pub fn weak_pawn(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, better, worse, refutation, .. } = contrast;
    if better.lasting_balance() <= worse.lasting_balance()
        && better.final_balance() <= worse.final_balance()
    {
        return None;
    }
    match pawn_hunt(refutation, Trade::conceding(position, *played)) {
        Some(ply) => Some(pawn_lost(refutation, ply)),
        None => Some(pawn_spared(better, pawn_hunt(better, Trade::default())?)),
    }
}

/// A pawn is there for the taking in one line alone, though the material may even out later.
pub fn loose_pawn(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, best, better, worse, refutation, .. } = contrast;
    if !position.is_quiet(*played) {
        return None;
    }
    let is_allowed = |&reply: &Move| {
        takes_loose_pawn(worse.after(0), reply) && !takes_loose_pawn(better.after(0), reply)
    };
    if contrast.reply().filter(is_allowed).is_some() {
        return Some(pawn_lost(refutation, 0));
    }
    (takes_loose_pawn(position, *best) && !soon_takes_on(worse, best.to()))
        .then(|| pawn_spared(better, 0))
}

fn takes_loose_pawn(position: &Position, mv: Move) -> bool {
    position.is_legal(mv)
        && position.victim(mv) == Some(Role::Pawn)
        && exchange_gains(position, mv, value(Role::Pawn))
}

fn soon_takes_on(line: &Playout, square: Square) -> bool {
    line.soon().iter().step_by(2).any(|mv| mv.to() == square)
}

/// The refutation takes a pawn at `ply`.
fn pawn_lost(refutation: &Playout, ply: usize) -> Reason {
    let flaw = if ply == 0 { Flaw::AllowsPawnCapture } else { Flaw::AllowsPawnHunt };
    Reason::allowed(flaw(refutation.moves[ply].victim_square()), ply + 1)
}

/// The better line takes a pawn at `ply`.
fn pawn_spared(better: &Playout, ply: usize) -> Reason {
    let square = better.moves[ply].victim_square();
    match ply {
        0 => Reason::missed(Flaw::MissesPawnCapture, Merit::TakesPawn(square), 1),
        _ => Reason::missed(Flaw::MissesPawnHunt, Merit::HuntsPawn(square), ply + 1),
    }
}
