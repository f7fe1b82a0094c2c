//! The textbooks' drawn and won endings, each a named rule.

use super::{Draw, Ending, FEW_PIECES};
use crate::chess::{Bitboard, Role, attacks};
use crate::eval::value;

/// The rule by which the stronger side cannot win, if there is one.
#[inline(always)]
pub fn draw(ending: &Ending) -> Option<Draw> {
    if ending.position.minors_and_majors().len() > FEW_PIECES {
        None
    } else if ending.strong.pawns.any() {
        rook_pawn_cannot_pass(ending).then_some(Draw::RookPawn)
    } else if ending.has_only(&ending.strong, Role::Queen) {
        let holds = rook_holds_off_queen(ending) || pawn_holds_off_queen(ending);
        holds.then_some(Draw::QueenHeldOff)
    } else {
        (ending.strong.worth <= value(Role::Bishop)).then_some(Draw::LoneMinor)
    }
}

/// Whether the stronger side wins, in an ending where that takes longer than a search sees.
#[inline(always)]
pub fn is_win(ending: &Ending) -> bool {
    queen_faces_less(ending) || rook_pawn_gains_a_file(ending)
}

/// A queen beats a lone rook or minor piece.
#[inline(always)]
fn queen_faces_less(Ending { position, strong, weak }: &Ending) -> bool {
    (strong.pieces & position.role(Role::Queen)).any()
        && weak.pawns.is_empty()
        && (1..=value(Role::Rook)).contains(&weak.worth)
}

/// A king in the corner stops any number of rook pawns, unless a piece can drive it out. The wrong
/// bishop cannot, being of the other colour.
#[inline(always)]
fn rook_pawn_cannot_pass(ending: &Ending) -> bool {
    let Ending { position, strong, weak } = ending;
    let pawn = strong.pawns.lowest();
    let corner = strong.queening_square(pawn);
    let other_colour = if corner.is_light() { !Bitboard::LIGHT } else { Bitboard::LIGHT };
    matches!(pawn.file(), 0 | 7)
        && (strong.pawns & !Bitboard::file(pawn.file())).is_empty()
        && weak.king.distance(corner) <= 1
        && (strong.pieces & !(position.role(Role::Bishop) & other_colour)).is_empty()
        && pawns_that_must_pass(ending).is_empty()
}

/// With its king stalemated, the defender has to push its pawns. These would then be taken, and
/// the rook pawn would become a knight's.
#[inline(always)]
fn pawns_that_must_pass(Ending { strong, weak, .. }: &Ending) -> Bitboard {
    attacks::pawns(strong.color, strong.pawns).fill_forward(strong.color) & weak.pawns
}

/// That wins if the capture is not stalemate, because it frees the pawn that blocked the way; and
/// if the bishop can guard its own pawn until then.
#[inline(always)]
fn rook_pawn_gains_a_file(ending @ Ending { strong, weak, .. }: &Ending) -> bool {
    let Some(pawn) = strong.only_pawn().filter(|pawn| matches!(pawn.file(), 0 | 7)) else {
        return false;
    };
    let blocker = pawn.offset(strong.color.forward()).bit();
    let victim = pawns_that_must_pass(ending);
    ending.has_only(strong, Role::Bishop)
        && strong.pieces.lowest().is_light() == pawn.is_light()
        && weak.pieces.is_empty()
        && victim.len() == 1
        && weak.pawns == blocker | victim
}

/// Rook and pawn against queen. The pawn guards the rook, the king guards the pawn from beside or
/// behind, and the rook shuts the other king out. It holds with a pawn at home, or a knight's pawn
/// anywhere, but not with a rook's pawn.
#[inline(always)]
fn rook_holds_off_queen(ending: &Ending) -> bool {
    let Ending { strong, weak, .. } = ending;
    if !ending.has_only(weak, Role::Rook) {
        return false;
    }
    let rook = weak.pieces.lowest();
    let guards = attacks::pawn(strong.color, rook) & attacks::king(weak.king) & weak.pawns;
    let is_sound = |file, rank| matches!((file, rank), (1 | 6, _) | (2..=5, 2));
    weak.rank_of(strong.king) > weak.rank_of(rook)
        && weak.rank_of(weak.king) < weak.rank_of(rook)
        && guards.into_iter().any(|pawn| is_sound(pawn.file(), weak.rank_of(pawn)))
}

/// A rook's or bishop's pawn on the seventh draws against a queen whose king is far off, since the
/// defence can always hide in stalemate.
#[inline(always)]
fn pawn_holds_off_queen(ending: &Ending) -> bool {
    let Ending { strong, weak, .. } = ending;
    let Some(pawn) = weak.only_pawn() else { return false };
    let goal = weak.queening_square(pawn);
    weak.pieces.is_empty()
        && matches!(pawn.file(), 0 | 2 | 5 | 7)
        && weak.rank_of(pawn) == 7
        && (weak.king.distance(goal) <= 1
            || weak.king.distance(pawn) <= 2 && weak.rank_of(weak.king) == 8)
        && strong.king.distance(pawn) > 3
        && !strong.pieces.contains(goal)
}
