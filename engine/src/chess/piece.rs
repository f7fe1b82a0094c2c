//! The two sides and their men.

use std::fmt;
use std::ops::Not;

/// A side. `!color` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Moves first, up the board.
    White,
    /// Moves second, down the board.
    Black,
}

impl Color {
    /// White, then Black: the order of any array indexed by `color as usize`.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// The change in square number when one of its pawns advances.
    #[inline]
    pub const fn forward(self) -> i8 {
        8 - 16 * self as i8
    }

    /// The rank that this side counts as number `rank`, from zero at its own end.
    #[inline]
    pub const fn rank(self, rank: u8) -> u8 {
        rank ^ (7 * self as u8)
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][*self as usize])
    }
}

/// What a man is, whichever side it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// Pawn to king: the order of any array indexed by `role as usize`.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// What a pawn may become.
    pub(crate) const PROMOTIONS: [Self; 4] = [Self::Knight, Self::Bishop, Self::Rook, Self::Queen];

    /// Its English capital letter.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self as usize] as char
    }

    /// Reads an English letter in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][*self as usize])
    }
}

/// A man of one side. It takes one byte, and so does an `Option` of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum Piece {
    WhitePawn, BlackPawn, WhiteKnight, BlackKnight, WhiteBishop, BlackBishop,
    WhiteRook, BlackRook, WhiteQueen, BlackQueen, WhiteKing, BlackKing,
}

impl Piece {
    pub(crate) const COUNT: usize = 12;

    /// The man of that side and role.
    #[inline]
    pub const fn new(color: Color, role: Role) -> Self {
        use Piece::*;
        let (white, black) = match role {
            Role::Pawn => (WhitePawn, BlackPawn),
            Role::Knight => (WhiteKnight, BlackKnight),
            Role::Bishop => (WhiteBishop, BlackBishop),
            Role::Rook => (WhiteRook, BlackRook),
            Role::Queen => (WhiteQueen, BlackQueen),
            Role::King => (WhiteKing, BlackKing),
        };
        if matches!(color, Color::White) { white } else { black }
    }

    /// Whose it is.
    #[inline]
    pub const fn color(self) -> Color {
        if self as u8 & 1 == 0 { Color::White } else { Color::Black }
    }

    /// What it is.
    #[inline]
    pub const fn role(self) -> Role {
        // A `match` here would become an unpredictable jump wherever the role is used as an index.
        Role::ALL[self as usize >> 1]
    }

    /// Its letter in FEN: a capital for White, lower case for Black.
    pub const fn letter(self) -> char {
        match self.color() {
            Color::White => self.role().letter(),
            Color::Black => self.role().letter().to_ascii_lowercase(),
        }
    }
}
