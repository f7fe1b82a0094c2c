//! The ways in which the side to move can give check, or mate at once.

use arrayvec::ArrayVec;

use super::{Bitboard, MAX_MOVES, Move, MoveKind, Position, Select, attacks};

impl Position {
    /// For each role, the squares from which one of the mover's men would give check.
    #[inline(always)]
    pub(crate) fn checking_squares(&self) -> [Bitboard; 6] {
        let king = self.king(!self.turn);
        let occupied = self.occupied();
        self.checking_squares_by(attacks::bishop(king, occupied), attacks::rook(king, occupied))
    }

    /// The same, given those of a bishop and of a rook.
    #[inline(always)]
    pub(super) fn checking_squares_by(
        &self,
        diagonal: Bitboard,
        straight: Bitboard,
    ) -> [Bitboard; 6] {
        let king = self.king(!self.turn);
        [
            attacks::pawn(!self.turn, king),
            attacks::knight(king),
            diagonal,
            straight,
            diagonal | straight,
            Bitboard::EMPTY,
        ]
    }

    /// Only moves that could be checks are played out.
    #[inline(always)]
    pub(crate) fn has_mate_in_one(&self) -> bool {
        let checking = self.checking_squares();
        let screens = self.screens();
        let mut checks = ArrayVec::<Move, MAX_MOVES>::new();
        self.for_each_move(
            Select::All,
            #[inline(always)]
            |mv| {
                let is_direct = checking[self.mover(mv).role() as usize].contains(mv.to());
                if is_direct || screens.contains(mv.from()) || mv.kind() != MoveKind::Normal {
                    checks.push(mv);
                }
            },
        );
        for &mv in &checks {
            if self.after(mv).is_checkmate() {
                return true;
            }
        }
        false
    }

    /// The squares from which a man could uncover a check by moving away.
    #[inline(always)]
    fn screens(&self) -> Bitboard {
        let king = self.king(!self.turn);
        let aimed = attacks::bishop_rays(king) & self.diagonal_sliders()
            | attacks::rook_rays(king) & self.straight_sliders();
        let mut screens = Bitboard::EMPTY;
        for slider in aimed & self.side(self.turn) {
            let blockers = attacks::between(king, slider) & self.occupied();
            if !blockers.has_several() {
                screens |= blockers;
            }
        }
        screens
    }
}
