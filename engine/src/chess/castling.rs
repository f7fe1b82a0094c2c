//! Castling, by the Chess960 rule, of which the standard one is a special case.

use super::{Bitboard, Color, Position, Square, attacks};

/// Which game is being played. The moves follow one rule; only the way to write castling differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variant {
    /// Kings castle from the e-file, with rooks from the corners.
    #[default]
    Standard,
    /// King and rooks may start anywhere on the back rank, and differently for the two sides.
    Chess960,
}

/// The side of the king on which it castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    /// Towards the h-file: `O-O`.
    King,
    /// Towards the a-file: `O-O-O`.
    Queen,
}

impl Wing {
    /// The wing of a rook that castles with this king.
    #[inline]
    pub fn of(king: Square, rook: Square) -> Self {
        if rook > king { Self::King } else { Self::Queen }
    }

    /// Where the king lands.
    #[inline]
    pub fn king_target(self, color: Color) -> Square {
        Square::new(if self == Self::King { 6 } else { 2 }, color.rank(0))
    }

    #[inline]
    pub(crate) fn rook_target(self, color: Color) -> Square {
        Square::new(if self == Self::King { 5 } else { 3 }, color.rank(0))
    }

    /// The squares of the back rank on this side of the king.
    pub(crate) fn squares(self, color: Color, king: Square) -> Bitboard {
        let back_rank = Bitboard::rank(color.rank(0)).into_iter();
        back_rank.filter(|&square| square != king && Self::of(king, square) == self).collect()
    }

    /// Whether king and rook stand where the standard game starts them.
    pub(crate) fn is_standard(king: Square, rook: Square) -> bool {
        king.file() == 4 && matches!(rook.file(), 0 | 7)
    }
}

impl Position {
    /// `Chess960` if some castling right here could not exist in the standard game.
    pub fn variant_needed(&self) -> Variant {
        let is_standard = |color| {
            let mut rooks = (self.castling_rooks & self.side(color)).into_iter();
            rooks.all(|rook| Wing::is_standard(self.king(color), rook))
        };
        if Color::ALL.into_iter().all(is_standard) { Variant::Standard } else { Variant::Chess960 }
    }

    /// The rook with which a side still has the right to castle on a wing.
    pub(crate) fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        (self.castling_rooks & wing.squares(color, self.king(color))).first()
    }

    /// The squares that the king crosses or lands on when it castles with `rook`.
    #[inline(always)]
    pub(crate) fn castling_walk(&self, rook: Square) -> Bitboard {
        let king = self.king(self.turn);
        let target = Wing::of(king, rook).king_target(self.turn);
        attacks::between(king, target) | target.bit()
    }

    /// The men that stand in the way of castling with `rook`.
    #[inline(always)]
    pub(crate) fn castling_obstacles(&self, rook: Square) -> Bitboard {
        let king = self.king(self.turn);
        let target = Wing::of(king, rook).rook_target(self.turn);
        let needed = self.castling_walk(rook) | attacks::between(rook, target) | target.bit();
        needed & self.occupied() & !(king.bit() | rook.bit())
    }

    /// Whether the mover, who has the right, may castle with `rook` now.
    ///
    /// In Chess960 the rook may be all that shields the king's target from along the rank: then it is pinned.
    #[inline(always)]
    pub(super) fn may_castle(&self, rook: Square) -> bool {
        // Nearly always a man stands between the two, which is the quickest thing to find out.
        let between = attacks::between(self.king(self.turn), rook) & self.occupied();
        if between.any() || (self.castling_obstacles(rook) | self.pinned & rook.bit() | self.checkers).any() {
            return false;
        }
        for square in self.castling_walk(rook) {
            if self.is_attacked(square, self.occupied()) {
                return false;
            }
        }
        true
    }
}
