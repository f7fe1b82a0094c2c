//! Sets of squares, one bit each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, Square};

/// A set of squares: bit 0 is a1 and bit 63 is h8. Iterating gives them in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    pub(crate) const FULL: Self = Self(u64::MAX);
    /// The light squares.
    pub const LIGHT: Self = Self(0x55aa_55aa_55aa_55aa);
    pub(crate) const BACK_RANKS: Self = Self(Self::rank(0).0 | Self::rank(7).0);

    /// A whole file, from a = 0.
    #[inline]
    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    /// A whole rank, from White's first = 0.
    #[inline]
    pub const fn rank(rank: u8) -> Self {
        Self(0xff << (8 * rank))
    }

    /// Whether `square` is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit().0 != 0
    }

    /// Whether the set has no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of squares.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has a square.
    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether it has two squares or more.
    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Its lowest square.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.0 == 0 { None } else { Some(self.lowest()) }
    }

    /// The first square of a set that is known to have one.
    #[inline]
    pub(crate) const fn lowest(self) -> Square {
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    /// Every square with `step` added to its index. The caller masks out those that would leave the
    /// board.
    #[inline]
    pub const fn offset(self, step: i8) -> Self {
        Self(self.0.rotate_left(step as u32 & 63))
    }

    /// These squares, and all that can be reached from them in any number of steps. `step` gives
    /// those that are one step from a set.
    pub(crate) fn flood(self, step: impl Fn(Self) -> Self) -> Self {
        let (mut reached, mut frontier) = (self, self);
        while frontier.any() {
            frontier = step(frontier) & !reached;
            reached |= frontier;
        }
        reached
    }

    /// The union of the sets that `each` gives for these squares.
    pub(crate) fn union_of(self, each: impl Fn(Square) -> Self) -> Self {
        self.into_iter().fold(Self::EMPTY, |all, square| all | each(square))
    }

    /// These squares, and all that lie ahead of them for `color`.
    #[inline(always)]
    pub fn fill_forward(self, color: Color) -> Self {
        Self([8, 16, 32].into_iter().fold(self.0, |filled, shift| match color {
            Color::White => filled | filled << shift,
            Color::Black => filled | filled >> shift,
        }))
    }
}

/// The squares of a [`Bitboard`], from a1 upwards.
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bit())
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operator {
    ($Operator:ident, $method:ident, $Assign:ident, $assign:ident) => {
        impl $Operator for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $Assign for Bitboard {
            #[inline]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
set_operator!(BitOr, bitor, BitOrAssign, bitor_assign);
set_operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);
