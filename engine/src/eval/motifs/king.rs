//! Checks, mating patterns, and the squares round the king.

use super::any;
use super::families::{CHECKS, KING_RING, MATING_NET};
use crate::chess::{Bitboard, Role, Side, attacks};

/// Three rows of three squares, as nine bits, to the eight round the middle as the king's
/// perspective sees them. There is a table for each colour and each half of the board.
static RING_PATTERNS: [[u8; 512]; 4] = {
    let mut patterns = [[0; 512]; 4];
    let mut index = 0;
    while index < 4 * 512 * 9 {
        let (view, squares, bit) = (index / (512 * 9), index / 9 % 512, index % 9);
        let row = if view / 2 == 1 { 2 - bit / 3 } else { bit / 3 };
        let column = if view % 2 == 1 { 2 - bit % 3 } else { bit % 3 };
        let seen = 3 * row + column;
        if squares >> bit & 1 == 1 && seen != 4 {
            patterns[view][squares] |= 1 << (seen - seen / 5);
        }
        index += 1;
    }
    patterns
};

impl Side<'_> {
    /// A square is weak if they attack it and only our king defends it.
    #[inline(always)]
    pub(super) fn king_ring(&self, visit: &mut impl FnMut(usize)) {
        let Self { position, us, ours, theirs, .. } = *self;
        let king = position.king(us);
        let patterns = &RING_PATTERNS[2 * us as usize + usize::from(king.file() / 4)];
        let sets = [theirs.all & !ours.twice, theirs.twice, position.side(us)];
        for (set, squares) in sets.into_iter().enumerate() {
            // This puts the king on b2.
            let near = (squares & ours.by(Role::King)).offset(9 - king.index() as i8).0 as usize;
            let pattern = patterns[near & 0o7 | near >> 5 & 0o70 | near >> 10 & 0o700];
            visit(KING_RING.motif([set, 0, 0, 0, 0, 0, 0, 0, 0]) + usize::from(pattern));
        }
    }

    #[inline(always)]
    pub(super) fn king_dangers(&self, visit: &mut impl FnMut(usize)) {
        let Self { position, us, ours, theirs, .. } = *self;
        let king = position.king(us);
        let vacant = !position.side(!us);
        let diagonal = ours.king_diagonals & vacant;
        let straight = ours.king_lines & vacant;
        let knight = attacks::knight(king) & vacant & theirs.by(Role::Knight);
        let bishop = diagonal & theirs.by(Role::Bishop);
        let rook = straight & theirs.by(Role::Rook);
        let queen = (diagonal | straight) & theirs.by(Role::Queen);

        // Our king cannot take a checker that is backed up.
        let ring = ours.by(Role::King);
        let safe = !ours.all | ring & !ours.twice & theirs.twice;
        let kind = |checks: Bitboard| any(checks) + any(checks & safe);
        visit(CHECKS.motif([kind(knight), kind(bishop), kind(rook), kind(queen)]));

        let flights = ring & !position.side(us) & !theirs.all;
        let rank = Bitboard::rank(king.rank());
        let is_shut_in = (flights & !rank).is_empty();
        visit(MATING_NET.motif([
            flights.len(),
            any(queen & ring & safe),
            any((rook | queen) & rank & safe) & usize::from(is_shut_in),
            any(knight & safe),
            any((bishop | rook | queen) & safe),
        ]));
    }
}
