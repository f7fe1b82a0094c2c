//! Checks one move without generating the rest: for moves remembered from other positions or read
//! from files.

use std::hint::cold_path;

use super::{Bitboard, Move, MoveKind, Position, Role, Square, attacks};

impl Position {
    /// Whether `mv` is among [`Position::legal_moves`]. Any sixteen bits may be asked about.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        let us = self.turn;
        let from = mv.from();
        let to = mv.to();
        let Some(mover) = self.piece_on(from).filter(|piece| piece.color() == us) else {
            return false;
        };
        let promotes = mover.role() == Role::Pawn && Bitboard::BACK_RANKS.contains(to);
        match mv.kind() {
            MoveKind::Promotion if !promotes => return false,
            MoveKind::Promotion => {}
            kind if promotes || mv != Move::new(from, to, kind) => return false,
            MoveKind::Castle => {
                cold_path();
                let has_right = mover.role() == Role::King
                    && (self.castling_rooks & self.side(us)).contains(to);
                return has_right && self.may_castle(us, to, Bitboard::EMPTY);
            }
            MoveKind::EnPassant => {
                cold_path();
                return self.en_passant == Some(to)
                    && self.en_passant_capturers(us, to).contains(from);
            }
            MoveKind::Normal => {}
        }
        let reach = match mover.role() {
            Role::Pawn => self.pawn_reach(from),
            _ => attacks::of(mover, from, self.occupied()) & !self.side(us),
        };
        reach.contains(to) && self.keeps_king_safe(from, to)
    }

    #[inline(always)]
    fn pawn_reach(&self, from: Square) -> Bitboard {
        let us = self.turn;
        let empty = !self.occupied();
        let pushed = from.bit().offset(us.forward()) & empty;
        let pushed_twice = (pushed & Bitboard::rank(us.rank(2))).offset(us.forward()) & empty;
        pushed | pushed_twice | attacks::pawn(us, from) & self.side(!us)
    }

    #[inline(always)]
    fn keeps_king_safe(&self, from: Square, to: Square) -> bool {
        let king = self.king(self.turn);
        if from == king {
            return !self.is_attacked(self.turn, to, self.occupied() ^ king.bit());
        }
        self.answers_to_check(self.turn).contains(to)
            && (!self.pinned.contains(from) || attacks::ray_through(king, from).contains(to))
    }
}
