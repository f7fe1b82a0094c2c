//! The context of a move's history: the moves before it, and the opponent's attacks.

use crate::chess::{Bitboard, Move, Piece, Position, Square};

/// A piece-to pair, or a man arriving on a square: what a move looks like from a position near by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// Stands for a pass, or for a move before the root: a white pawn arriving on a1, as none can.
    pub const NONE: Self = Self(0);
    pub const COUNT: usize = Piece::COUNT * 64;

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Self {
        Self(position.mover(mv) as u16 * 64 + mv.to().index() as u16)
    }

    #[inline(always)]
    pub fn ended_on(self, square: Square) -> bool {
        self != Self::NONE && Square::from_index(self.index()) == square
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// An index below half of [`PieceTo::COUNT`], which leaves out the man's colour.
    #[inline(always)]
    pub fn index_within_side(self) -> usize {
        self.index() / 128 * 64 + self.index() % 64
    }
}

/// What a quiet move's history is looked up by.
#[derive(Clone, Copy)]
pub struct Context {
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    /// The moves one, two and four plies ago.
    pub earlier: [PieceTo; 3],
}

impl Context {
    /// For a position that has no attack maps.
    #[inline(always)]
    pub fn new(position: &Position, earlier: [PieceTo; 3]) -> Self {
        Self { threats: position.threats(), earlier }
    }
}
