//! Material, and each piece's safety and threats.

use std::hint::select_unpredictable;

use super::any;
use super::families::{MATERIAL, PIECE_CONTACTS, PIECE_DUTIES, PIECE_SAFETY};
use crate::chess::{Bitboard, Role, Side, Square};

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
        for square in self.pieces(self.us) {
            for motif in self.piece(square) {
                visit(motif);
            }
        }
    }

    /// The motifs of one piece. It takes no branch, since none of them could be predicted.
    #[inline(always)]
    fn piece(&self, square: Square) -> [usize; 3] {
        let Self { position, us, ours, theirs, .. } = *self;
        let reach = self.maps.reach(square);
        let is_in = |squares: Bitboard| any(squares & square.bit());
        let meets = |squares: Bitboard| any(squares & reach);
        let [rooks, queens] = [Role::Rook, Role::Queen].map(|role| position.role(role));
        let majors = rooks | queens;
        let by_worth = |[minor, rook, queen]: [Bitboard; 3]| {
            let lesser = select_unpredictable(rooks.contains(square), rook, minor);
            select_unpredictable(queens.contains(square), queen, lesser)
        };
        // From knight to queen.
        let role = 2 * is_in(majors) + is_in(position.role(Role::Bishop) | queens);
        let [_, cheaper @ ..] = self.attacks_of_cheaper_men();
        let cheaper = by_worth(cheaper);
        let equal = by_worth([theirs.by_minors(), theirs.by(Role::Rook), theirs.by(Role::Queen)]);
        let dearer = by_worth([majors, queens, Bitboard::EMPTY]) | position.role(Role::King);
        // A piece that moves no longer counts as a defender of its new square.
        let open = !position.side(us) & (!theirs.all | ours.twice);
        let safe_moves = (reach & open & !cheaper).len();
        let safety = PIECE_SAFETY.motif([
            role,
            safe_moves,
            is_in(theirs.all) + is_in(theirs.twice),
            is_in(cheaper | equal) + is_in(cheaper),
            is_in(ours.all) + is_in(ours.twice),
        ]);
        let duties = PIECE_DUTIES.motif([
            role,
            meets(dearer & position.side(!us)),
            meets(self.pieces(!us) & !theirs.all),
            meets(self.their(Role::Pawn) & !theirs.all),
            meets(self.pieces(us) & theirs.all & !ours.twice),
            (reach & theirs.by(Role::King)).len(),
        ]);
        let contacts = PIECE_CONTACTS.motif([
            role,
            // The safety above tells apart up to three moves.
            safe_moves.saturating_sub(2) / 2,
            meets(self.their(Role::Pawn) & !theirs.by(Role::Pawn)),
            meets(self.their(Role::Knight)),
            meets(self.their(Role::Bishop)),
            meets(majors & position.side(!us)),
            meets(self.our(Role::Pawn)),
            meets(self.pieces(us) & !majors),
            meets(majors & position.side(us)),
        ]);
        [safety, duties, contacts]
    }
}
