//! Positions that no series of legal moves can win.
//!
//! These tests may miss a dead position, but never call a live one dead.

use super::{Bitboard, Color, Position, Role, Square, attacks};

/// How far a forced line is followed.
const FORCED_PLIES: u8 = 8;

impl Position {
    /// Whether neither side can ever mate: too little material, or a wall of pawns that nothing can
    /// pass.
    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        self.straight_sliders().is_empty()
            && (self.has_insufficient_material() || self.is_walled_off())
    }

    /// Whether `color` could mate with the opponent's help. This decides a game whose other side
    /// resigns or runs out of time. It sees through forced moves, such as a king's only reply being
    /// to take the last piece.
    pub fn could_mate(&self, color: Color) -> bool {
        self.keeps_mating_chances(color, FORCED_PLIES)
    }

    /// Whether some series of so many legal moves ends in mate by `color`, or leaves it the men to
    /// mate with. Outside forced lines, the first series that is tried does.
    fn keeps_mating_chances(&self, color: Color, plies: u8) -> bool {
        let moves = self.legal_moves();
        if moves.is_empty() {
            return self.in_check() && self.turn != color;
        }
        self.has_mating_material(color)
            && (plies == 0
                || moves.iter().any(|&mv| self.after(mv).keeps_mating_chances(color, plies - 1)))
    }

    fn has_mating_material(&self, color: Color) -> bool {
        let ours = self.side(color) & !self.role(Role::King);
        let theirs = self.side(!color) & !self.role(Role::King);
        if ours.is_empty() || self.is_dead() {
            false
        } else if ours == self.pieces(color, Role::Knight) && !ours.has_several() {
            // The king must be hemmed in by a man of its own, and a queen there could always take
            // the knight.
            (theirs & !self.role(Role::Queen)).any()
        } else if ours == self.pieces(color, Role::Bishop) {
            // A rook or queen beside the king could always take the bishop or step between.
            !self.bishops_share_a_color() || (self.role(Role::Pawn) | self.role(Role::Knight)).any()
        } else {
            true
        }
    }

    /// Bare kings, a lone knight, or nothing but bishops that all stand on one colour.
    #[inline(always)]
    pub(crate) fn has_insufficient_material(&self) -> bool {
        let men = self.occupied() ^ self.role(Role::King);
        men == self.role(Role::Knight) && !men.has_several()
            || men == self.role(Role::Bishop) && self.bishops_share_a_color()
    }

    #[inline(always)]
    fn bishops_share_a_color(&self) -> bool {
        let bishops = self.role(Role::Bishop);
        (bishops & Bitboard::LIGHT).is_empty() || (bishops & !Bitboard::LIGHT).is_empty()
    }

    /// With only kings, bishops and pawns that can never move or be taken, no check can ever be
    /// given.
    ///
    /// ```text
    /// k . . . . . . .
    /// p . p . p . p .
    /// P . P . P . P .
    /// K . . . . . . .
    /// ```
    #[inline(always)]
    fn is_walled_off(&self) -> bool {
        let ahead = |color: Color| self.pieces(color, Role::Pawn).offset(color.forward());
        let can_advance = (ahead(Color::White) | ahead(Color::Black)) & !self.role(Role::Pawn);
        (can_advance | self.role(Role::Knight) | self.checkers).is_empty()
            && self.en_passant.is_none()
            && self.is_shut_out(Color::White)
            && self.is_shut_out(Color::Black)
    }

    /// Whether, while the pawns stay put, `color` can never take a pawn, be taken by one, or give
    /// check.
    #[cold]
    fn is_shut_out(&self, color: Color) -> bool {
        let pawns = self.role(Role::Pawn);
        let their_pawns = self.pieces(!color, Role::Pawn);
        let guarded_by = |side: Color| attacks::pawns(side, self.pieces(side, Role::Pawn));
        let king_range = |side: Color| {
            let barred = self.pieces(side, Role::Pawn) | guarded_by(!side);
            flood(self.pieces(side, Role::King), |square| attacks::king(square) & !barred)
        };
        let bishop_range = flood(self.pieces(color, Role::Bishop), |square| {
            attacks::bishop(square, pawns) & !self.pieces(color, Role::Pawn)
        });
        ((guarded_by(color) | king_range(color) | bishop_range) & their_pawns).is_empty()
            && (bishop_range & (guarded_by(!color) | king_range(!color))).is_empty()
    }
}

/// Every square that can be reached from `start` in any number of moves.
fn flood(start: Bitboard, moves_from: impl Fn(Square) -> Bitboard) -> Bitboard {
    start.flood(|squares| squares.union_of(&moves_from))
}
