//! A move, in sixteen bits.

use std::fmt;
use std::num::NonZeroU16;

use super::{Role, Square};

/// What a move does besides taking a man from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// A plain move or capture.
    Normal,
    /// A pawn takes one that has just passed it.
    EnPassant,
    /// Castling. The move's target is the rook's square, which is unambiguous in Chess960 too.
    Castle,
    /// A pawn reaches the last rank.
    Promotion,
}

/// A move. It means something only beside the position that it came from.
///
/// Bits 0-5 are the origin, 6-11 the target, 12-13 the promotion and 14-15 the kind. The promotion
/// is 0 for a queen, up to 3 for a knight or none; so the compiler can see that no move is all
/// zeros, and need not check.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    #[inline]
    pub(crate) const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        Self::pack(from, to, (kind as u16) << 2 | 3)
    }

    /// A pawn's promotion to `role`.
    #[inline]
    pub const fn promoting(from: Square, to: Square, role: Role) -> Self {
        Self::pack(from, to, (MoveKind::Promotion as u16) << 2 | (Role::Queen as u16 - role as u16))
    }

    #[inline]
    const fn pack(from: Square, to: Square, flags: u16) -> Self {
        Self(
            NonZeroU16::new(from.index() as u16 | (to.index() as u16) << 6 | flags << 12)
                .expect("a flag is set"),
        )
    }

    /// Undoes [`Move::bits`]. The result may be any nonsense: check it with
    /// [`super::Position::is_legal`].
    #[inline]
    pub fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    /// The sixteen bits, which are never all zero.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0.get()
    }

    /// The square that the man leaves.
    #[inline]
    pub const fn from(self) -> Square {
        Square::from_index(self.bits() as usize)
    }

    /// The square that it goes to; in castling, the rook's square.
    #[inline]
    pub const fn to(self) -> Square {
        Square::from_index(self.bits() as usize >> 6)
    }

    /// What else it does.
    #[inline]
    pub const fn kind(self) -> MoveKind {
        match self.bits() >> 14 {
            0 => MoveKind::Normal,
            1 => MoveKind::EnPassant,
            2 => MoveKind::Castle,
            _ => MoveKind::Promotion,
        }
    }

    /// What the pawn becomes, if it promotes.
    #[inline]
    pub const fn promotion(self) -> Option<Role> {
        match self.kind() {
            MoveKind::Promotion => Some(Role::PROMOTIONS[3 - ((self.bits() as usize >> 12) & 3)]),
            _ => None,
        }
    }

    /// Where a man captured by this move stands.
    #[inline]
    pub const fn victim_square(self) -> Square {
        match self.kind() {
            MoveKind::EnPassant => Square::new(self.to().file(), self.from().rank()),
            _ => self.to(),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |role| write!(f, "={}", role.letter()))
    }
}
