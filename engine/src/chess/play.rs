//! Making a move: from one position to the next.

use super::{Bitboard, Color, Move, MoveKind, Piece, Position, Role, Square, Wing, attacks, zobrist};

impl Position {
    /// The position after a move, which must be legal here.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.play(mv);
        next
    }

    /// The position after the mover passes, which it cannot do in check.
    #[inline(always)]
    pub fn after_pass(&self) -> Option<Self> {
        if self.in_check() {
            return None;
        }
        let mut next = *self;
        next.halfmove_clock = next.halfmove_clock.saturating_add(1);
        next.hand_over();
        Some(next)
    }

    /// The key after an ordinary move, soon enough to fetch its hash entry. Wrong after special moves.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        let mover = self.mover(mv);
        let victim = self.piece_on(mv.to()).map_or(0, |victim| zobrist::piece(victim, mv.to()));
        self.key ^ zobrist::BLACK_TO_MOVE ^ zobrist::piece(mover, mv.from()) ^ zobrist::piece(mover, mv.to()) ^ victim
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let (us, from, to, mover) = (self.turn, mv.from(), mv.to(), self.mover(mv));
        let is_pawn = mover.role() == Role::Pawn;
        self.halfmove_clock = if is_pawn { 0 } else { self.halfmove_clock.saturating_add(1) };
        match mv.kind() {
            MoveKind::Normal => {
                self.capture_on(to);
                (self.board[from.index()], self.board[to.index()]) = (None, Some(mover));
                self.toggle(mover, from.bit() | to.bit(), zobrist::piece(mover, from) ^ zobrist::piece(mover, to));
            }
            MoveKind::Castle => {
                let (rook, wing) = (Piece::new(us, Role::Rook), Wing::of(from, to));
                self.lift(mover, from);
                self.lift(rook, to);
                self.put(rook, wing.rook_target(us));
                self.put(mover, wing.king_target(us));
            }
            MoveKind::EnPassant | MoveKind::Promotion => {
                self.lift(mover, from);
                self.capture_on(mv.victim_square());
                self.put(Piece::new(us, mv.promotion().unwrap_or(Role::Pawn)), to);
            }
        }
        let disturbed = if mover.role() == Role::King { Bitboard::rank(us.rank(0)) } else { from.bit() } | to.bit();
        self.key ^= zobrist::castling(self.castling_rooks & disturbed);
        self.castling_rooks &= !disturbed;
        self.hand_over();
        if is_pawn && from.index() ^ to.index() == 16 {
            self.offer_en_passant(from.offset(us.forward()));
        }
    }

    /// Gives the move to the other side.
    #[inline(always)]
    fn hand_over(&mut self) {
        self.key ^= zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(self.en_passant.take());
        self.move_number = self.move_number.saturating_add(u16::from(self.turn == Color::Black));
        self.turn = !self.turn;
        self.find_checks_and_pins();
    }

    /// Records that a pawn has just passed over `target`, if it can legally be taken there.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, target: Square) {
        if self.en_passant_capturers(target).any() {
            self.en_passant = Some(target);
            self.key ^= zobrist::en_passant(self.en_passant);
        }
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let (king, theirs) = (self.king(self.turn), self.side(!self.turn));
        let leapers =
            attacks::knight(king) & self.role(Role::Knight) | attacks::pawn(self.turn, king) & self.role(Role::Pawn);
        let aimed_at_king =
            attacks::rook_rays(king) & self.straight_sliders() | attacks::bishop_rays(king) & self.diagonal_sliders();
        let (mut checkers, mut shields) = (leapers & theirs, Bitboard::EMPTY);
        for slider in aimed_at_king & theirs {
            let blockers = attacks::between(king, slider) & self.occupied();
            if blockers.is_empty() {
                checkers |= slider.bit();
            } else if !blockers.has_several() {
                shields |= blockers;
            }
        }
        self.checkers = checkers;
        self.pinned = shields & !theirs;
    }

    #[inline(always)]
    fn capture_on(&mut self, square: Square) {
        if let Some(victim) = self.piece_on(square) {
            self.lift(victim, square);
            self.halfmove_clock = 0;
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.board[square.index()] = Some(piece);
        self.toggle(piece, square.bit(), zobrist::piece(piece, square));
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.board[square.index()] = None;
        self.toggle(piece, square.bit(), zobrist::piece(piece, square));
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: Bitboard, key: u64) {
        self.by_role[piece.role() as usize] ^= squares;
        self.by_color[piece.color() as usize] ^= squares;
        self.key ^= key;
        self.structure_keys ^= key & STRUCTURE_LANES[piece as usize];
    }
}

/// Which sixteen bits of `structure_keys` each man belongs to.
const STRUCTURE_LANES: [u64; Piece::COUNT] = {
    let (pawns, white, black) = (0xffff, 0xffff << 16, 0xffff << 32);
    [pawns, pawns, white, black, white, black, white, black, white, black, white, black]
};
