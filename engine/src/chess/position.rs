//! A playable position, and the questions that can be asked of it.

use super::{Bitboard, Color, Move, MoveKind, Piece, Role, Square, attacks};

/// A position that is known to be playable: one king each, no pawn on a back rank, and the side
/// that has just moved not in check. It may have any number of men.
///
/// Positions are values. [`Position::after`] makes a new one, so there is nothing to take back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Position {
    pub(super) by_role: [Bitboard; 6],
    pub(super) by_color: [Bitboard; 2],
    pub(super) board: [Option<Piece>; 64],
    /// The rooks that may still castle.
    pub(super) castling_rooks: Bitboard,
    pub(super) checkers: Bitboard,
    /// The mover's men that alone shield their king from a slider.
    pub(super) pinned: Bitboard,
    pub(super) key: u64,
    /// Short keys of parts of the position, sixteen bits each: the pawns, White's pieces, Black's
    /// pieces.
    pub(super) structure_keys: u64,
    pub(super) turn: Color,
    /// Set only when the capture is legal, so that equal positions have equal keys.
    pub(super) en_passant: Option<Square>,
    pub(super) passed: Passed,
    pub(super) halfmove_clock: u16,
    pub(super) move_number: u16,
}

/// The square that a pawn has just passed over, even if it cannot be taken there. Polyglot keys
/// need it; to the rules it makes no difference, so it never makes two positions unequal.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct Passed(pub Option<Square>);

impl PartialEq for Passed {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Position {
    /// The square that a pawn has just passed over, whether or not it can be taken there.
    pub(crate) fn passed_square(&self) -> Option<Square> {
        self.passed.0
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The man on a square.
    #[inline]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// Every man with its square, from a1 upwards.
    #[inline]
    pub fn men(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_on(square)?)))
    }

    /// The squares with a man on them.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The men of one side and role.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.role(role)
    }

    /// Where a king stands.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Role::King).lowest()
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// Plies since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number of the move about to be played, as a score sheet counts.
    pub fn move_number(&self) -> u16 {
        self.move_number
    }

    /// What a legal move captures.
    #[inline]
    pub fn victim(&self, mv: Move) -> Option<Role> {
        // The man on the target is the mover's own only in castling. A `match` on the kind would be
        // a slow jump.
        let standing =
            self.piece_on(mv.to()).filter(|piece| piece.color() != self.turn).map(Piece::role);
        if mv.kind() == MoveKind::EnPassant { Some(Role::Pawn) } else { standing }
    }

    /// Whether a legal move neither captures nor promotes.
    #[inline]
    pub fn is_quiet(&self, mv: Move) -> bool {
        matches!(mv.kind(), MoveKind::Normal | MoveKind::Castle)
            & !self.side(!self.turn).contains(mv.to())
    }

    /// The man that makes a legal move.
    #[inline]
    pub fn mover(&self, mv: Move) -> Piece {
        debug_assert!(
            self.side(self.turn).contains(mv.from()),
            "{mv:?} is a move of another position"
        );
        self.piece_on(mv.from()).expect("a legal move has a man to make it")
    }

    /// Where one side's pieces stand.
    #[inline]
    pub fn side(&self, color: Color) -> Bitboard {
        self.by_color[color as usize]
    }

    /// Where the pieces of one role stand, of both sides.
    #[inline]
    pub fn role(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    /// Rooks and queens of both sides.
    #[inline]
    pub fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// Bishops and queens of both sides.
    #[inline]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    /// Knights, bishops, rooks and queens of both sides.
    #[inline]
    pub(crate) fn minors_and_majors(&self) -> Bitboard {
        self.occupied() ^ self.role(Role::Pawn) ^ self.role(Role::King)
    }

    /// Whether a side has anything besides king and pawns.
    #[inline]
    pub fn has_pieces(&self, color: Color) -> bool {
        (self.side(color) & !self.role(Role::Pawn)).has_several()
    }

    /// The mover's pieces that are pinned to their king.
    #[inline]
    pub fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The rooks that may still castle.
    #[inline]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    #[inline]
    pub(crate) fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// A hash of everything that makes two positions the same under the repetition rule.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Short hashes of the pawns, of White's other men and of Black's.
    #[inline]
    pub(crate) fn structure_keys(&self) -> [u16; 3] {
        [
            self.structure_keys as u16,
            (self.structure_keys >> 16) as u16,
            (self.structure_keys >> 32) as u16,
        ]
    }

    /// The men of `color` that would attack `square` if exactly `occupied` stood in the way of
    /// sliders.
    #[inline(always)]
    pub fn attackers(&self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let attackers = attacks::pawn(!color, square) & self.role(Role::Pawn)
            | attacks::knight(square) & self.role(Role::Knight)
            | attacks::king(square) & self.role(Role::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders();
        attackers & self.side(color)
    }

    /// Whether the opponent of `us` would attack `square`. Sliders are looked up only if one is on
    /// a line with it.
    #[inline(always)]
    pub(super) fn is_attacked(&self, us: Color, square: Square, occupied: Bitboard) -> bool {
        let theirs = self.side(!us);
        let (diagonal, straight) =
            (self.diagonal_sliders() & theirs, self.straight_sliders() & theirs);
        let leapers = attacks::pawn(us, square) & self.role(Role::Pawn)
            | attacks::knight(square) & self.role(Role::Knight)
            | attacks::king(square) & self.role(Role::King);
        (leapers & theirs).any()
            || (attacks::bishop_rays(square) & diagonal).any()
                && (attacks::bishop(square, occupied) & diagonal).any()
            || (attacks::rook_rays(square) & straight).any()
                && (attacks::rook(square, occupied) & straight).any()
    }

    /// Every square that the waiting side attacks, looking through the mover's king.
    #[inline(always)]
    pub fn threats(&self) -> Bitboard {
        let enemy = !self.turn;
        let occupied = self.occupied() ^ self.pieces(self.turn, Role::King);
        let mut threats =
            attacks::pawns(enemy, self.pieces(enemy, Role::Pawn)) | attacks::king(self.king(enemy));
        for square in self.pieces(enemy, Role::Knight) {
            threats |= attacks::knight(square);
        }
        for square in self.diagonal_sliders() & self.side(enemy) {
            threats |= attacks::bishop(square, occupied);
        }
        for square in self.straight_sliders() & self.side(enemy) {
            threats |= attacks::rook(square, occupied);
        }
        threats
    }
}
