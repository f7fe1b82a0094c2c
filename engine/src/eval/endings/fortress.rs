//! The textbooks' drawn endings, each a named rule.

use super::Ending;
use crate::chess::{Bitboard, Role, attacks};
use crate::eval::value;

const MINOR: i32 = value(Role::Bishop);

#[inline(always)]
pub fn is_book_draw(ending: &Ending) -> bool {
    if ending.strong.pawns.is_empty() {
        ending.strong.worth <= MINOR || rook_holds_off_queen(ending) || pawn_holds_off_queen(ending)
    } else {
        rook_pawn_cannot_pass(ending)
    }
}

#[inline(always)]
pub fn is_likely_draw(ending: &Ending) -> bool {
    lead_is_too_small_without_pawns(ending) || king_stands_before_the_pawn(ending)
}

/// With no pawn left, it takes more than two knights or an extra minor piece to win: a rook does
/// not beat a bishop, nor rook and knight a rook. The exceptions are two bishops against a knight,
/// and a queen against two minor pieces.
#[inline(always)]
fn lead_is_too_small_without_pawns(Ending { position, strong, weak }: &Ending) -> bool {
    let bishops_beat_knight = position.pieces(strong.color, Role::Bishop).has_several()
        && position.role(Role::Knight).any();
    let queen_beats_minors = strong.worth == value(Role::Queen) && weak.worth == 2 * MINOR;
    let has_two_knights =
        strong.worth == 2 * MINOR && position.pieces(strong.color, Role::Knight).has_several();
    strong.pawns.is_empty()
        && (strong.worth - weak.worth <= MINOR || has_two_knights)
        && !bishops_beat_knight
        && !queen_beats_minors
}

/// Philidor's position, and its like with other pieces: the defending king stands in the way of the
/// only pawn, and has a piece as good as the attacker's to keep the other king off.
#[inline(always)]
fn king_stands_before_the_pawn(Ending { strong, weak, .. }: &Ending) -> bool {
    let Some(pawn) = strong.only_pawn() else { return false };
    let is_in_front =
        weak.king.file() == pawn.file() && strong.rank_of(weak.king) > strong.rank_of(pawn);
    let is_at_home = weak.king.distance(strong.queening_square(pawn)) <= 1;
    strong.pieces.len() == 1 && weak.worth >= strong.worth && (is_in_front || is_at_home)
}

/// A king in the corner stops any number of rook pawns, unless a piece can drive it out. The wrong
/// bishop cannot, being of the other colour; nor can a knight that must guard a pawn on the
/// seventh.
#[inline(always)]
fn rook_pawn_cannot_pass(ending: &Ending) -> bool {
    let Ending { position, strong, weak } = ending;
    let pawn = strong.pawns.lowest();
    let corner = strong.queening_square(pawn);
    let other_colour = if corner.is_light() { !Bitboard::LIGHT } else { Bitboard::LIGHT };
    let wrong_bishops = position.role(Role::Bishop) & other_colour;
    let knight_is_tied = ending.has_only(strong, Role::Knight)
        && strong.only_pawn().is_some()
        && strong.rank_of(pawn) == 7
        && weak.pawns.is_empty();
    matches!(pawn.file(), 0 | 7)
        && (strong.pawns & !Bitboard::file(pawn.file())).is_empty()
        && weak.king.distance(corner) <= 1
        && ((strong.pieces & !wrong_bishops).is_empty() || knight_is_tied)
}

/// Rook and pawn against queen. The pawn guards the rook, the king guards the pawn from beside or
/// behind, and the rook shuts the other king out. It holds with a pawn at home, or a knight's pawn
/// anywhere, but not with a rook's pawn.
#[inline(always)]
fn rook_holds_off_queen(ending: &Ending) -> bool {
    let Ending { strong, weak, .. } = ending;
    if !ending.has_only(strong, Role::Queen) || !ending.has_only(weak, Role::Rook) {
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
    ending.has_only(strong, Role::Queen)
        && weak.pieces.is_empty()
        && matches!(pawn.file(), 0 | 2 | 5 | 7)
        && weak.rank_of(pawn) == 7
        && (weak.king.distance(goal) <= 1
            || weak.king.distance(pawn) <= 2 && weak.rank_of(weak.king) == 8)
        && strong.king.distance(pawn) > 3
        && !strong.pieces.contains(goal)
}
