//! Who attacks what: the one analysis of a board, which the evaluation, move generation, move
//! ordering and SEE all read. The search makes it at most once for a node.

use super::{Bitboard, Color, Move, Piece, Position, Role, Square, attacks};

/// The squares that one side attacks or defends.
#[derive(Clone, Copy)]
pub struct AttackMap {
    by_role: [Bitboard; 6],
    pub all: Bitboard,
    /// By two men or more.
    pub twice: Bitboard,
    /// The squares from which a bishop would check this side's king.
    pub king_diagonals: Bitboard,
    /// The same for a rook.
    pub king_lines: Bitboard,
}

impl AttackMap {
    const NONE: Self = Self {
        by_role: [Bitboard::EMPTY; 6],
        all: Bitboard::EMPTY,
        twice: Bitboard::EMPTY,
        king_diagonals: Bitboard::EMPTY,
        king_lines: Bitboard::EMPTY,
    };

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
#[derive(Clone)]
pub struct AttackMaps {
    /// The key of the position that they describe.
    key: Option<u64>,
    /// [`Position::threats`].
    pub threats: Bitboard,
    /// [`Position::checking_squares`].
    pub checking_squares: [Bitboard; 6],
    sides: [AttackMap; 2],
    /// By the square of a knight, bishop, rook or queen. The other entries mean nothing.
    reach: [Bitboard; 64],
}

impl AttackMaps {
    /// Room for the maps of any position.
    pub const BLANK: Self = Self {
        key: None,
        threats: Bitboard::EMPTY,
        checking_squares: [Bitboard::EMPTY; 6],
        sides: [AttackMap::NONE; 2],
        reach: [Bitboard::EMPTY; 64],
    };

    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut maps = Self::BLANK;
        maps.fill(position);
        maps
    }

    /// Makes them describe `position`. They are too large to return cheaply.
    #[inline(always)]
    pub fn fill(&mut self, position: &Position) {
        self.key = Some(position.key());
        self.fill_side(position, Color::White);
        self.fill_side(position, Color::Black);
        let waiting = !position.turn();
        let theirs = &self.sides[waiting as usize];
        // Only a slider that gives check can see through the king.
        self.threats = if position.in_check() { position.threats() } else { theirs.all };
        self.checking_squares =
            position.checking_squares_by(theirs.king_diagonals, theirs.king_lines);
    }

    #[inline(always)]
    fn fill_side(&mut self, position: &Position, color: Color) {
        let king = position.king(color);
        let mut map = AttackMap {
            king_diagonals: attacks::bishop(king, position.occupied()),
            king_lines: attacks::rook(king, position.occupied()),
            ..AttackMap::NONE
        };
        for captures in attacks::pawns_each_way(color, position.pieces(color, Role::Pawn)) {
            map.add(Role::Pawn, captures);
        }
        map.add(Role::King, attacks::king(king));
        self.add_pieces(position, Piece::new(color, Role::Knight), &mut map);
        self.add_pieces(position, Piece::new(color, Role::Bishop), &mut map);
        self.add_pieces(position, Piece::new(color, Role::Rook), &mut map);
        self.add_pieces(position, Piece::new(color, Role::Queen), &mut map);
        self.sides[color as usize] = map;
    }

    #[inline(always)]
    fn add_pieces(&mut self, position: &Position, piece: Piece, map: &mut AttackMap) {
        for square in position.pieces(piece.color(), piece.role()) {
            let reach = attacks::of(piece, square, position.occupied());
            self.reach[square.index()] = reach;
            map.add(piece.role(), reach);
        }
    }

    /// The squares that the knight, bishop, rook or queen on `square` attacks.
    #[inline(always)]
    pub fn reach(&self, square: Square) -> Bitboard {
        self.reach[square.index()]
    }

    /// Whether the man that moves gives check itself.
    #[inline(always)]
    pub fn is_direct_check(&self, position: &Position, mv: Move) -> bool {
        self.checking_squares[position.mover(mv).role() as usize].contains(mv.to())
    }

    #[inline(always)]
    pub fn side<'a>(&'a self, position: &'a Position, us: Color) -> Side<'a> {
        debug_assert_eq!(self.key, Some(position.key()));
        let [ours, theirs] = [&self.sides[us as usize], &self.sides[!us as usize]];
        Side { position, us, ours, theirs, maps: self }
    }
}

/// The board as one side sees it, whoever is to move.
pub struct Side<'a> {
    pub position: &'a Position,
    pub us: Color,
    pub ours: &'a AttackMap,
    pub theirs: &'a AttackMap,
    pub maps: &'a AttackMaps,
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
        self.position.minors_and_majors() & self.position.side(color)
    }

    /// Where a man worth less could take a knight, a bishop, a rook and a queen of ours.
    #[inline(always)]
    pub fn attacks_of_cheaper_men(&self) -> [Bitboard; 4] {
        let pawns = self.theirs.by(Role::Pawn);
        let minors = pawns | self.theirs.by_minors();
        [pawns, pawns, minors, minors | self.theirs.by(Role::Rook)]
    }

    /// Our pieces that could be won where they stand: by a cheaper man, or for want of a defender.
    #[inline(always)]
    pub fn endangered(&self) -> Bitboard {
        let [knight, bishop, rook, queen] = self.attacks_of_cheaper_men();
        self.pieces(self.us) & self.theirs.all & !self.ours.all
            | self.our(Role::Knight) & knight
            | self.our(Role::Bishop) & bishop
            | self.our(Role::Rook) & rook
            | self.our(Role::Queen) & queen
    }

    /// The squares on which a pawn of ours would be passed.
    #[inline(always)]
    pub fn passed_squares(&self) -> Bitboard {
        let blocked = self.position.role(Role::Pawn).offset(-self.us.forward());
        !(blocked | self.theirs.by(Role::Pawn)).fill_forward(!self.us)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use crate::chess::Select;

    #[test]
    fn reused_maps_give_the_threats_checks_and_moves_that_the_position_does() {
        let mut random = Random::new(1);
        let mut maps = AttackMaps::BLANK;
        for plies in 0..3000 {
            let start = Position::chess960(plies % 960, plies % 960);
            let Some(position) = &start.after_random_moves(plies % 150, &mut random) else {
                continue;
            };
            maps.fill(position);
            assert_eq!(maps.threats, position.threats());
            assert_eq!(maps.checking_squares, position.checking_squares());
            let mut moves = Vec::new();
            for select in [Select::Noisy, Select::Quiet] {
                position.for_each_mapped_move(&maps, select, |mv| moves.push(mv));
            }
            let mut legal = position.legal_moves();
            moves.sort_by_key(|mv| mv.bits());
            legal.sort_by_key(|mv| mv.bits());
            assert_eq!(moves, legal);
        }
    }
}
