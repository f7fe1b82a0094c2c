//! Making a move: from one position to the next.

use std::hint::cold_path;

use super::{
    Bitboard, Color, Move, MoveKind, Piece, Position, Role, Square, Wing, attacks, zobrist,
};

impl Position {
    /// The position after a move, which must be legal here. That is not checked: any other move
    /// panics, or gives a position that is nonsense. [`Game::play`](super::Game::play) does check.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        self.after_move_by(self.turn, mv)
    }

    /// [`Position::after`], for a caller that can name the side to move as a constant.
    #[inline(always)]
    pub(super) fn after_move_by(&self, us: Color, mv: Move) -> Self {
        let mut next = *self;
        next.play(us, self.mover(mv), mv);
        next
    }

    /// The position after the mover passes, which it cannot do in check.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn after_pass(&self) -> Option<Self> {
        if self.in_check() {
            return None;
        }
        let mut next = *self;
        next.halfmove_clock = next.halfmove_clock.saturating_add(1);
        next.hand_over(self.turn);
        Some(next)
    }

    /// The key after an ordinary move, soon enough to fetch its hash entry. Wrong after special
    /// moves.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        let mover = self.mover(mv);
        let victim = self.piece_on(mv.to()).map_or(0, |victim| zobrist::piece(victim, mv.to()));
        self.key
            ^ zobrist::BLACK_TO_MOVE
            ^ zobrist::piece(mover, mv.from())
            ^ zobrist::piece(mover, mv.to())
            ^ victim
    }

    #[inline(always)]
    fn play(&mut self, us: Color, mover: Piece, mv: Move) {
        let (from, to) = (mv.from(), mv.to());
        let is_pawn = mover == Piece::new(us, Role::Pawn);
        self.halfmove_clock = if is_pawn { 0 } else { self.halfmove_clock.saturating_add(1) };
        if mv.kind() == MoveKind::Normal {
            self.capture_on(!us, to);
            self.board[from.index()] = None;
            self.board[to.index()] = Some(mover);
            self.toggle(
                us,
                mover,
                from.bit() | to.bit(),
                zobrist::piece(mover, from) ^ zobrist::piece(mover, to),
            );
        } else {
            cold_path();
            self.move_men_specially(us, mover, mv);
        }
        let is_king = mover == Piece::new(us, Role::King);
        let forfeited = self.castling_rooks
            & (if is_king { Bitboard::rank(us.rank(0)) } else { from.bit() } | to.bit());
        if forfeited.any() {
            cold_path();
            self.key ^= zobrist::castling(forfeited);
            self.castling_rooks ^= forfeited;
        }
        self.hand_over(us);
        if is_pawn && from.index() ^ to.index() == 16 {
            self.offer_en_passant(!us, from.offset(us.forward()));
        }
    }

    /// Castling, en passant or a promotion.
    #[inline(always)]
    fn move_men_specially(&mut self, us: Color, mover: Piece, mv: Move) {
        self.lift(mover, mv.from());
        if mv.kind() == MoveKind::Castle {
            let rook = Piece::new(us, Role::Rook);
            let wing = Wing::of(mv.from(), mv.to());
            self.lift(rook, mv.to());
            self.put(rook, wing.rook_target(us));
            self.put(mover, wing.king_target(us));
        } else {
            self.capture_on(!us, mv.victim_square());
            self.put(Piece::new(us, mv.promotion().unwrap_or(Role::Pawn)), mv.to());
        }
    }

    /// Takes the move from `us`, and gives it to the other side.
    #[inline(always)]
    fn hand_over(&mut self, us: Color) {
        self.key ^= zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(self.en_passant.take());
        self.passed.0 = None;
        self.move_number = self.move_number.saturating_add(u16::from(us == Color::Black));
        self.turn = !us;
        self.find_checks_and_pins();
    }

    /// Records that a pawn has just passed over `target`. It is the en-passant square only if
    /// `taker` can legally take it there.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, taker: Color, target: Square) {
        self.passed.0 = Some(target);
        if self.en_passant_capturers(taker, target).any() {
            cold_path();
            self.en_passant = Some(target);
            self.key ^= zobrist::en_passant(self.en_passant);
        }
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let king = self.king(self.turn);
        let theirs = self.side(!self.turn);
        let leapers = attacks::knight(king) & self.role(Role::Knight)
            | attacks::pawn(self.turn, king) & self.role(Role::Pawn);
        let aimed_at_king = attacks::rook_rays(king) & self.straight_sliders()
            | attacks::bishop_rays(king) & self.diagonal_sliders();
        let mut checkers = leapers & theirs;
        let mut shields = Bitboard::EMPTY;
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
    fn capture_on(&mut self, owner: Color, square: Square) {
        if let Some(victim) = self.piece_on(square) {
            self.board[square.index()] = None;
            self.toggle(owner, victim, square.bit(), zobrist::piece(victim, square));
            self.halfmove_clock = 0;
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.board[square.index()] = Some(piece);
        self.toggle(piece.color(), piece, square.bit(), zobrist::piece(piece, square));
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.board[square.index()] = None;
        self.toggle(piece.color(), piece, square.bit(), zobrist::piece(piece, square));
    }

    #[inline(always)]
    fn toggle(&mut self, owner: Color, piece: Piece, squares: Bitboard, key: u64) {
        self.by_role[piece.role() as usize] ^= squares;
        self.by_color[owner as usize] ^= squares;
        self.key ^= key;
        self.structure_keys ^= key & STRUCTURE_LANES[piece as usize];
    }
}

/// Which sixteen bits of `structure_keys` each man belongs to.
const STRUCTURE_LANES: [u64; Piece::COUNT] = {
    let pawns = 0xffff;
    let white = 0xffff << 16;
    let black = 0xffff << 32;
    [pawns, pawns, white, black, white, black, white, black, white, black, white, black]
};
