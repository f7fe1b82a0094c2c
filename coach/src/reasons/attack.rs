//! An attack on the king that is allowed, or missed.

use super::contrast::Contrast;
use super::flaw::Flaw;
use super::reason::{Merit, Reason};
use crate::chances::chances;
use crate::strategy::weaknesses::shelter;
use crate::tactics::{Playout, exchange, reach};
use portcullis_engine::chess::{Bitboard, Color, Position, Role, attacks};
use portcullis_engine::eval::value;

/// The plies of a line in which an attack is looked for.
const PLIES: usize = 8;
/// An attack has at least this [`danger`], and this much more than the other line has.
const LEAST_DANGER: usize = 5;
const LEAST_LEAD: usize = 3;
/// It leaves the attacker at least these chances.
const ON_TOP: f32 = 55.0;
/// A sacrifice belongs to an attack if it is at most so many squares from the king.
const NEAR_THE_KING: u8 = 3;
/// So many checks in a row are a hunt.
const HUNT: usize = 3;

/// The enemy pieces that bear on the squares around `side`'s king.
pub fn besiegers(position: &Position, side: Color) -> Bitboard {
    let king = position.king(side);
    let zone = attacks::king(king) | king.bit();
    let pieces = position.side(!side) & !position.role(Role::Pawn) & !position.role(Role::King);
    pieces.into_iter().filter(|&piece| (reach(position, piece) & zone).any()).collect()
}

/// What a line does to `side`'s king, while the other side has its queen: a point for each check
/// and for each sheltering pawn that goes, and two for each piece that bears on it at the height.
fn danger(line: &Playout, side: Color) -> usize {
    let has_queen = |&ply: &usize| line.after(ply).pieces(!side, Role::Queen).any();
    let plies = (0..line.moves.len().min(PLIES)).take_while(has_queen).count();
    if plies < line.moves.len().min(PLIES / 2) {
        return 0;
    }
    let attacks =
        || (0..plies).filter(|&ply| line.before(ply).turn() != side).map(|ply| line.after(ply));
    let checks = attacks().filter(|position| position.in_check()).count();
    let siege = attacks().map(|position| besiegers(position, side).len()).max().unwrap_or(0);
    let stripped =
        shelter(line.before(0), side).len().saturating_sub(shelter(line.before(plies), side).len());
    checks + stripped + 2 * siege
}

/// Whether a line begins by offering a piece for a pawn.
fn offers_a_piece(line: &Playout) -> bool {
    line.moves.first().is_some_and(|&mv| {
        line.before(0).victim(mv) == Some(Role::Pawn)
            && exchange(line.after(0), mv.to()) > value(Role::Pawn)
    })
}

/// Whether a line's first move checks, offers a piece near the king, or aims one at it. Pieces that
/// merely stand there are no attack, and nor is one that sells itself for a distant pawn.
fn joins_in(line: &Playout) -> bool {
    line.moves.first().is_some_and(|mv| {
        let after = line.after(0);
        let is_aimed = if offers_a_piece(line) {
            mv.to().distance(after.king(after.turn())) <= NEAR_THE_KING
        } else {
            besiegers(after, after.turn()).contains(mv.to())
        };
        after.in_check() || is_aimed
    })
}

/// Whether a line offers a piece for a pawn that shelters the king, with a queen to follow up.
fn breaks_in(line: &Playout) -> bool {
    let (position, side) = (line.before(0), line.attacker());
    offers_a_piece(line)
        && shelter(position, !side).contains(line.moves[0].to())
        && position.pieces(side, Role::Queen).any()
}

/// A sacrifice on the pawns in front of a king, which only one line has.
pub fn breach(contrast: &Contrast) -> Option<Reason> {
    let Contrast { better, refutation, swing, us, .. } = contrast;
    let works = |line, score| breaks_in(line) && chances(score) >= ON_TOP;
    if works(refutation, -swing.achieved) && !contrast.reply_comes_anyway() {
        return Some(Reason::allowed(Flaw::AllowsSacrifice, PLIES - 1));
    }
    works(better, swing.best)
        .then(|| Reason::missed(Flaw::MissesAttack, Merit::OffersPiece(!*us), PLIES - 1))
}

pub fn on_the_king(contrast: &Contrast) -> Option<Reason> {
    let Contrast { position, played, better, worse, refutation, swing, us, .. } = contrast;
    let lead = |line, other, side, score| {
        let danger_there = danger(line, side);
        let is_real = danger_there >= LEAST_DANGER && chances(score) >= ON_TOP;
        if is_real { danger_there.saturating_sub(danger(other, side)) } else { 0 }
    };
    let allowed = if joins_in(refutation) { lead(worse, better, *us, -swing.achieved) } else { 0 };
    let missed = if joins_in(better) { lead(better, worse, !*us, swing.best) } else { 0 };
    if allowed.max(missed) < LEAST_LEAD {
        None
    } else if allowed >= missed {
        let loosens_shelter = shelter(position, *us).contains(played.from());
        Some(Reason::allowed(Flaw::AllowsAttack { loosens_shelter }, PLIES - 1))
    } else {
        Some(Reason::missed(Flaw::MissesAttack, Merit::AttacksKing(!*us), PLIES - 1))
    }
}

/// One line begins with a run of checks that the king must flee, and the other has none. This
/// needs no queen.
pub fn king_hunt(contrast: &Contrast) -> Option<Reason> {
    let Contrast { better, worse, swing, us, .. } = contrast;
    let hunts = |line: &Playout, first: usize| {
        let mut plies = (first..).step_by(2).take(HUNT);
        line.moves.len() + 1 >= first + 2 * HUNT && plies.all(|ply| line.after(ply).in_check())
    };
    let plies = 2 * HUNT - 1;
    if hunts(worse, 1) && !hunts(better, 1) && chances(-swing.achieved) >= ON_TOP {
        return Some(Reason::allowed(Flaw::AllowsKingHunt, plies));
    }
    (hunts(better, 0) && !hunts(worse, 0) && !hunts(worse, 2) && chances(swing.best) >= ON_TOP)
        .then(|| Reason::missed(Flaw::MissesAttack, Merit::HuntsKing(!*us), plies))
}
