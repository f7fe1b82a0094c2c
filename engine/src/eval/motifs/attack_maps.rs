//! The squares that each side attacks, worked out once for all the motifs.

use crate::chess::{Bitboard, Color, Piece, Position, Role, attacks};
use crate::eval::endings;

/// The squares that one side attacks or defends.
#[derive(Clone, Copy)]
pub struct AttackMap {
    by_role: [Bitboard; 6],
    pub all: Bitboard,
    /// By two men or more.
    pub twice: Bitboard,
}

impl AttackMap {
    const NONE: Self =
        Self { by_role: [Bitboard::EMPTY; 6], all: Bitboard::EMPTY, twice: Bitboard::EMPTY };

    #[inline(always)]
    pub fn by(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    #[inline(always)]
    pub fn by_minors(&self) -> Bitboard {
        self.by(Role::Knight) | self.by(Role::Bishop)
    }

    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role as usize] |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }
}

/// The attacks of both sides.
pub struct AttackMaps {
    sides: [AttackMap; 2],
    /// By the square of a knight, bishop, rook or queen.
    reach: [Bitboard; 64],
}

impl AttackMaps {
    pub const EMPTY: Self = Self { sides: [AttackMap::NONE; 2], reach: [Bitboard::EMPTY; 64] };

    /// Fills empty maps. They are too large to return cheaply.
    #[inline(always)]
    pub fn fill(&mut self, position: &Position) {
        for color in Color::ALL {
            let mut map = AttackMap::NONE;
            let pawns = position.pieces(color, Role::Pawn);
            for captures in attacks::pawns_each_way(color, pawns) {
                map.add(Role::Pawn, captures);
            }
            map.add(Role::King, attacks::king(position.king(color)));
            self.add_pieces(position, Piece::new(color, Role::Knight), &mut map);
            self.add_pieces(position, Piece::new(color, Role::Bishop), &mut map);
            self.add_pieces(position, Piece::new(color, Role::Rook), &mut map);
            self.add_pieces(position, Piece::new(color, Role::Queen), &mut map);
            self.sides[color as usize] = map;
        }
    }

    #[inline(always)]
    fn add_pieces(&mut self, position: &Position, piece: Piece, map: &mut AttackMap) {
        for square in position.pieces(piece.color(), piece.role()) {
            let reach = attacks::of(piece, square, position.occupied());
            self.reach[square.index()] = reach;
            map.add(piece.role(), reach);
        }
    }

    #[inline(always)]
    pub fn side<'a>(&'a self, position: &'a Position, us: Color) -> Side<'a> {
        let [ours, theirs] = [&self.sides[us as usize], &self.sides[!us as usize]];
        Side { position, us, ours, theirs, reach: &self.reach }
    }
}

/// The board as one side sees it, whoever is to move.
pub struct Side<'a> {
    pub position: &'a Position,
    pub us: Color,
    pub ours: &'a AttackMap,
    pub theirs: &'a AttackMap,
    pub reach: &'a [Bitboard; 64],
}

impl Side<'_> {
    #[inline(always)]
    pub fn our(&self, role: Role) -> Bitboard {
        self.position.pieces(self.us, role)
    }

    #[inline(always)]
    pub fn their(&self, role: Role) -> Bitboard {
        self.position.pieces(!self.us, role)
    }

    /// One side's knights, bishops, rooks and queens.
    #[inline(always)]
    pub fn pieces(&self, color: Color) -> Bitboard {
        endings::pieces(self.position) & self.position.side(color)
    }
}

/// A trait that is 1 if there is any such square.
#[inline(always)]
pub fn any(squares: Bitboard) -> usize {
    squares.any().into()
}
