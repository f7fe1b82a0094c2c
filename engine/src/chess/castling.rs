//! Castling, by the Chess960 rule, of which the standard one is a special case.

use super::{Bitboard, Color, Position, Square};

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
    pub const fn of(king: Square, rook: Square) -> Self {
        if rook.index() > king.index() { Self::King } else { Self::Queen }
    }

    /// Where the king lands.
    #[inline]
    pub const fn king_target(self, color: Color) -> Square {
        Square::new(if matches!(self, Self::King) { 6 } else { 2 }, color.rank(0))
    }

    /// Where castling leaves the rook.
    #[inline]
    pub const fn rook_target(self, color: Color) -> Square {
        Square::new(if matches!(self, Self::King) { 5 } else { 3 }, color.rank(0))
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
    pub(crate) fn castling_walk(&self, us: Color, rook: Square) -> Bitboard {
        on_back_rank(us, self.castling_route(us, rook).walk)
    }

    /// The men that stand in the way of castling with `rook`.
    #[inline(always)]
    pub(crate) fn castling_obstacles(&self, us: Color, rook: Square) -> Bitboard {
        on_back_rank(us, self.castling_route(us, rook).must_be_empty) & self.occupied()
    }

    /// Whether `us`, who is to move and has the right, may castle with `rook` now. No square in
    /// `safe` is attacked.
    ///
    /// In Chess960 the rook may be all that shields the king's target from along the rank: then it
    /// is pinned.
    #[inline(always)]
    pub(super) fn may_castle(&self, us: Color, rook: Square, safe: Bitboard) -> bool {
        if self.castling_obstacles(us, rook).any() || self.pinned.contains(rook) || self.in_check()
        {
            return false;
        }
        for square in self.castling_walk(us, rook) & !safe {
            if self.is_attacked(us, square, self.occupied()) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn castling_route(&self, us: Color, rook: Square) -> Route {
        ROUTES[usize::from(self.king(us).file())][usize::from(rook.file())]
    }
}

#[inline(always)]
fn on_back_rank(color: Color, files: u8) -> Bitboard {
    Bitboard(u64::from(files) << (8 * color.rank(0)))
}

/// The files that castling involves, a bit for each.
#[derive(Clone, Copy)]
struct Route {
    /// Those that the king crosses or lands on.
    walk: u8,
    /// Those that king or rook crosses or lands on, but for the two that they start from.
    must_be_empty: u8,
}

/// By the king's file, then the rook's.
const ROUTES: [[Route; 8]; 8] = {
    /// The files after `from`, up to and including `to`.
    const fn path(from: u8, to: u8) -> u8 {
        (1u8 << from).abs_diff(1 << to) & !(1 << from) | 1 << to
    }
    let (mut routes, mut index) = ([[Route { walk: 0, must_be_empty: 0 }; 8]; 8], 0);
    while index < 64 {
        let king = index / 8;
        let rook = index % 8;
        let wing = Wing::of(Square::new(king, 0), Square::new(rook, 0));
        let walk = path(king, wing.king_target(Color::White).file());
        let must_be_empty =
            (walk | path(rook, wing.rook_target(Color::White).file())) & !(1 << king | 1 << rook);
        routes[king as usize][rook as usize] = Route { walk, must_be_empty };
        index += 1;
    }
    routes
};
