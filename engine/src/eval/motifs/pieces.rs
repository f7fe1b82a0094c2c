//! Material, and each piece's safety and threats.

use super::any;
use super::families::{MATERIAL, PIECE_DUTIES, PIECE_SAFETY};
use crate::chess::{Bitboard, Role, Side};

impl Side<'_> {
    #[inline(always)]
    pub(super) fn material(&self) -> usize {
        MATERIAL.motif([
            self.our(Role::Pawn).len(),
            self.our(Role::Knight).len(),
            self.our(Role::Bishop).len(),
            self.our(Role::Rook).len(),
            self.our(Role::Queen).len(),
        ])
    }

    #[inline(always)]
    pub(super) fn each_piece(&self, visit: &mut impl FnMut(usize)) {
        let Self { position, us, ours, theirs, .. } = *self;
        let cheaper = self.attacks_of_cheaper_men();
        let equal =
            [theirs.by_minors(), theirs.by_minors(), theirs.by(Role::Rook), theirs.by(Role::Queen)];
        let dearer = self.dearer_men();
        // A piece that moves no longer counts as a defender of its new square.
        let open = !position.side(us) & (!theirs.all | ours.twice);
        let loose_pieces = self.pieces(!us) & !theirs.all;
        let loose_pawns = self.their(Role::Pawn) & !theirs.all;
        let dependants = self.pieces(us) & theirs.all & !ours.twice;
        for square in self.pieces(us) {
            // From knight to queen. The remainder changes nothing, but spares the bounds checks.
            let role = position.piece_on(square).map_or(0, |piece| (piece.role() as usize - 1) % 4);
            let reach = self.maps.reach(square);
            let is_in = |squares: Bitboard| usize::from(squares.contains(square));
            visit(PIECE_SAFETY.motif([
                role,
                (reach & open & !cheaper[role]).len(),
                is_in(theirs.all) + is_in(theirs.twice),
                is_in(cheaper[role] | equal[role]) + is_in(cheaper[role]),
                is_in(ours.all) + is_in(ours.twice),
            ]));
            visit(PIECE_DUTIES.motif([
                role,
                any(reach & dearer[role]),
                any(reach & loose_pieces),
                any(reach & loose_pawns),
                any(reach & dependants),
                (reach & theirs.by(Role::King)).len(),
            ]));
        }
    }

    /// Their men that are worth more than a knight, a bishop, a rook and a queen.
    #[inline(always)]
    fn dearer_men(&self) -> [Bitboard; 4] {
        let royal = self.their(Role::Queen) | self.their(Role::King);
        let major = royal | self.their(Role::Rook);
        [major, major, royal, self.their(Role::King)]
    }
}
