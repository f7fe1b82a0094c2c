//! Checks and mating patterns.

use super::any;
use super::families::{CHECKS, MATING_NET};
use crate::chess::{Bitboard, Role, Side, attacks};

impl Side<'_> {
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
