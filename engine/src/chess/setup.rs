//! The door between a described position, which may be anything, and a playable one.

use super::{Bitboard, Color, Piece, Position, Role, Square, Wing, zobrist};

/// A description of a position. Nothing about it has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The man on each square, by [`Square::index`].
    pub board: [Option<Piece>; 64],
    /// The side to move.
    pub turn: Color,
    /// The rooks that may still castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just passed over.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u16,
    /// The number of the move about to be played.
    pub move_number: u16,
}

/// Why a [`Setup`] cannot be played from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unplayable {
    /// A side has no king, or several.
    #[error("{0} has {1} kings and needs exactly one")]
    Kings(Color, usize),
    /// A pawn stands on the first or last rank.
    #[error("a pawn cannot stand on {0}")]
    PawnOnBackRank(Square),
    /// The side that is not to move is in check.
    #[error("{0} is in check but is not to move")]
    WaitingSideInCheck(Color),
}

impl Default for Setup {
    /// An empty board, with White to play the first move.
    fn default() -> Self {
        let (board, castling_rooks) = ([None; 64], Bitboard::EMPTY);
        Self {
            board,
            turn: Color::White,
            castling_rooks,
            en_passant: None,
            halfmove_clock: 0,
            move_number: 1,
        }
    }
}

impl Setup {
    /// Checks the description. Castling and en-passant rights that cannot be used are dropped.
    pub fn position(&self) -> Result<Position, Unplayable> {
        let mut position = self.place_men();
        position.check_playable()?;
        position.find_checks_and_pins();
        position.castling_rooks = position.usable_castling_rooks(self.castling_rooks);
        position.key ^= zobrist::castling(position.castling_rooks);
        if let Some(target) =
            self.en_passant.filter(|&target| position.pawn_can_have_passed(target))
        {
            position.offer_en_passant(self.turn, target);
        }
        Ok(position)
    }

    fn place_men(&self) -> Position {
        let mut position = Position {
            by_role: Default::default(),
            by_color: Default::default(),
            board: [None; 64],
            castling_rooks: Bitboard::EMPTY,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            key: if self.turn == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 },
            structure_keys: 0,
            turn: self.turn,
            en_passant: None,
            passed: Default::default(),
            halfmove_clock: self.halfmove_clock,
            move_number: self.move_number.max(1),
        };
        for square in Bitboard::FULL {
            if let Some(piece) = self.board[square.index()] {
                position.put(piece, square);
            }
        }
        position
    }
}

impl Position {
    /// The standard starting position.
    pub fn start() -> Self {
        Self::chess960(518, 518)
    }

    /// A Chess960 start, from each side's back rank in the usual numbering, taken modulo 960.
    pub fn chess960(white: usize, black: usize) -> Self {
        let mut setup = Setup::default();
        for (color, number) in [(Color::White, white), (Color::Black, black)] {
            for (file, role) in (0..).zip(back_rank(number % 960)) {
                let square = Square::new(file, color.rank(0));
                setup.board[square.index()] = Some(Piece::new(color, role));
                setup.board[square.offset(color.forward()).index()] =
                    Some(Piece::new(color, Role::Pawn));
            }
        }
        setup.castling_rooks = Bitboard::BACK_RANKS;
        setup.position().expect("every Chess960 start is playable")
    }

    /// Its description, from which [`Setup::position`] makes it again.
    pub fn setup(&self) -> Setup {
        let Self { board, turn, castling_rooks, en_passant, halfmove_clock, move_number, .. } =
            *self;
        Setup { board, turn, castling_rooks, en_passant, halfmove_clock, move_number }
    }

    /// Whether the board fits the claim that the waiting side has just moved a pawn over `target`.
    pub(crate) fn pawn_can_have_passed(&self, target: Square) -> bool {
        let them = !self.turn;
        let forward = (!self.turn).forward();
        target.rank() == them.rank(2)
            && self.pieces(them, Role::Pawn).contains(target.offset(forward))
            && (self.occupied() & (target.bit() | target.offset(-forward).bit())).is_empty()
    }

    fn check_playable(&self) -> Result<(), Unplayable> {
        for color in Color::ALL {
            let kings = self.pieces(color, Role::King).len();
            if kings != 1 {
                return Err(Unplayable::Kings(color, kings));
            }
        }
        if let Some(square) = (self.role(Role::Pawn) & Bitboard::BACK_RANKS).first() {
            return Err(Unplayable::PawnOnBackRank(square));
        }
        if self.attackers(self.turn, self.king(!self.turn), self.occupied()).any() {
            return Err(Unplayable::WaitingSideInCheck(!self.turn));
        }
        Ok(())
    }

    /// At most one claimed rook on each side of each king that is still on its back rank.
    fn usable_castling_rooks(&self, claimed: Bitboard) -> Bitboard {
        let at_home =
            Color::ALL.into_iter().filter(|&color| self.king(color).rank() == color.rank(0));
        let wings = at_home.flat_map(|color| [(color, Wing::King), (color, Wing::Queen)]);
        let rooks = |(color, wing): (Color, Wing)| {
            self.pieces(color, Role::Rook) & wing.squares(color, self.king(color))
        };
        wings.filter_map(|wing| (rooks(wing) & claimed).first()).collect()
    }
}

/// The digits of `number` place the bishops, the queen and the knights; rook, king and rook fill
/// what is left.
fn back_rank(number: usize) -> Vec<Role> {
    let light = number % 4 * 2 + 1;
    let dark = number / 4 % 4 * 2;
    let queen = number / 16 % 6;
    let knights = number / 96;
    let knight_pairs: Vec<_> =
        (0..5).flat_map(|left| (left + 1..5).map(move |right| (left, right))).collect();
    let mut rank = vec![Role::Rook, Role::King, Role::Rook];
    rank.insert(knight_pairs[knights].0, Role::Knight);
    rank.insert(knight_pairs[knights].1, Role::Knight);
    rank.insert(queen, Role::Queen);
    rank.insert(light.min(dark), Role::Bishop);
    rank.insert(light.max(dark), Role::Bishop);
    rank
}
