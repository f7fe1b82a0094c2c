//! The one generator of legal moves, for the search, perft and everything else.
//!
//! It never tries a move to see whether it is legal. Checks narrow the squares worth moving to, a
//! pinned man keeps to its line, and the king avoids attacked squares. Moves are handed to a
//! [`Sink`] a whole set at a time, so a caller that only counts them never has to spell them out.

use std::hint::cold_path;

use super::{AttackMaps, Bitboard, Color, Move, MoveKind, Piece, Position, Role, Square, attacks};

/// More moves than any arrangement of men allows. A square can be reached from at most 16 others
/// and a man reaches at most 27, which caps them at 648, and promotions add at most 66.
pub const MAX_MOVES: usize = 768;

/// Which moves to generate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Select {
    All,
    /// Captures and promotions.
    Noisy,
    /// All the others.
    Quiet,
}

/// Receives the moves.
trait Sink {
    fn one(&mut self, mv: Move);

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::new(from, to, MoveKind::Normal));
        }
    }

    /// Pawn moves that each arrived by `step`, short of the last rank.
    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, step: i8) {
        for to in targets {
            self.one(Move::new(to.offset(-step), to, MoveKind::Normal));
        }
    }
}

struct Each<F>(F);

impl<F: FnMut(Move)> Sink for Each<F> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.0(mv);
    }
}

/// Passes on only the moves that end on one of their role's `squares`.
struct Aimed<'a, F> {
    position: &'a Position,
    squares: &'a [Bitboard; 6],
    each: Each<F>,
}

impl<F: FnMut(Move)> Sink for Aimed<'_, F> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        if self.squares[self.position.mover(mv).role() as usize].contains(mv.to()) {
            self.each.one(mv);
        }
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        let role = self.position.piece_on(from).map_or(Role::King, Piece::role);
        self.each.piece_moves(from, targets & self.squares[role as usize]);
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, step: i8) {
        self.each.pawn_moves(targets & self.squares[Role::Pawn as usize], step);
    }
}

struct Count(usize);

impl Sink for Count {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, _: i8) {
        self.0 += targets.len();
    }
}

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.for_each_move(Select::All, |mv| moves.push(mv));
        moves
    }

    /// The number of legal moves.
    #[inline(always)]
    pub fn count_moves(&self) -> usize {
        match self.turn {
            Color::White => self.count_moves_of(Color::White),
            Color::Black => self.count_moves_of(Color::Black),
        }
    }

    /// `us` is the side to move. Naming it makes pawn directions and the like into constants.
    #[inline(always)]
    pub(super) fn count_moves_of(&self, us: Color) -> usize {
        let mut count = Count(0);
        self.generate(us, Select::All, &mut count);
        count.0
    }

    /// Whether the side to move is mated.
    #[inline(always)]
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.count_moves() == 0
    }

    #[inline(always)]
    pub(crate) fn for_each_move(&self, select: Select, visit: impl FnMut(Move)) {
        self.generate(self.turn, select, &mut Each(visit));
    }

    /// The same moves, more quickly for a caller that has the position's attack maps.
    #[inline(always)]
    pub(crate) fn for_each_mapped_move(
        &self,
        maps: &AttackMaps,
        select: Select,
        visit: impl FnMut(Move),
    ) {
        let (us, sink) = (self.turn, &mut Each(visit));
        self.generate_all_but_king(us, select, Some(maps), sink);
        let steps = attacks::king(self.king(us)) & self.targets(us, select) & !maps.threats;
        self.generate_king_moves(us, select, steps, sink);
    }

    /// The quiet moves, the king's aside, that end on one of the `squares` given for their role.
    #[inline(always)]
    pub(crate) fn for_each_quiet_move_to(
        &self,
        maps: &AttackMaps,
        squares: &[Bitboard; 6],
        visit: impl FnMut(Move),
    ) {
        let sink = &mut Aimed { position: self, squares, each: Each(visit) };
        self.generate_all_but_king(self.turn, Select::Quiet, Some(maps), sink);
    }

    #[inline(always)]
    fn generate(&self, us: Color, select: Select, sink: &mut impl Sink) {
        self.generate_all_but_king(us, select, None, sink);
        let steps = self.safe_king_steps(us, self.targets(us, select));
        self.generate_king_moves(us, select, steps, sink);
    }

    /// Where the selected moves of any man but a pawn may end.
    #[inline(always)]
    fn targets(&self, us: Color, select: Select) -> Bitboard {
        match select {
            Select::All => !self.side(us),
            Select::Noisy => self.side(!us),
            Select::Quiet => !self.occupied(),
        }
    }

    #[inline(always)]
    fn generate_all_but_king(
        &self,
        us: Color,
        select: Select,
        maps: Option<&AttackMaps>,
        sink: &mut impl Sink,
    ) {
        let answers = self.answers_to_check(us);
        self.generate_pawn_moves(us, select, answers, sink);
        let targets = self.targets(us, select) & answers;
        self.generate_free_piece_moves(us, targets, maps, sink);
        if self.pinned.any() {
            self.generate_pinned_piece_moves(us, targets, sink);
        }
    }

    /// Where a man other than the king may go: anywhere, or in check, onto the checker or into its
    /// way.
    #[inline(always)]
    pub(super) fn answers_to_check(&self, us: Color) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers.has_several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(us), checker) | self.checkers,
        }
    }

    #[inline(always)]
    fn generate_pawn_moves(
        &self,
        us: Color,
        select: Select,
        answers: Bitboard,
        sink: &mut impl Sink,
    ) {
        let pawns = self.pieces(us, Role::Pawn);
        let forward = us.forward();
        let promoting = pawns & Bitboard::rank(us.rank(6));
        let [pushed, east, west] = self.pawn_steps(us, pawns ^ promoting);
        if select != Select::Noisy {
            let pushed_twice =
                (pushed & Bitboard::rank(us.rank(2))).offset(forward) & !self.occupied();
            sink.pawn_moves(pushed & answers, forward);
            sink.pawn_moves(pushed_twice & answers, 2 * forward);
        }
        if select == Select::Quiet {
            return;
        }
        sink.pawn_moves(east & answers, forward + 1);
        sink.pawn_moves(west & answers, forward - 1);
        if promoting.any() {
            cold_path();
            for (targets, step) in
                self.pawn_steps(us, promoting).into_iter().zip([forward, forward + 1, forward - 1])
            {
                for to in targets & answers {
                    for role in Role::PROMOTIONS {
                        sink.one(Move::promoting(to.offset(-step), to, role));
                    }
                }
            }
        }
        if let Some(target) = self.en_passant {
            cold_path();
            for from in self.en_passant_capturers(us, target) {
                sink.one(Move::new(from, target, MoveKind::EnPassant));
            }
        }
    }

    /// Where `pawns` land by a single push, by a capture to the east and by one to the west, as far
    /// as pins allow.
    #[inline(always)]
    fn pawn_steps(&self, us: Color, pawns: Bitboard) -> [Bitboard; 3] {
        let king = self.king(us);
        let forward = us.forward();
        let free_along = |line: Bitboard| pawns & (!self.pinned | line);
        let eastward = free_along(attacks::eastward_diagonal(us, king)) & !Bitboard::file(7);
        let westward = free_along(attacks::eastward_diagonal(!us, king)) & !Bitboard::file(0);
        [
            free_along(Bitboard::file(king.file())).offset(forward) & !self.occupied(),
            eastward.offset(forward + 1) & self.side(!us),
            westward.offset(forward - 1) & self.side(!us),
        ]
    }

    /// Without maps, a queen is served twice: once as a bishop and once as a rook.
    #[inline(always)]
    fn generate_free_piece_moves(
        &self,
        us: Color,
        targets: Bitboard,
        maps: Option<&AttackMaps>,
        sink: &mut impl Sink,
    ) {
        let occupied = self.occupied();
        let free = self.side(us) & !self.pinned;
        if let Some(maps) = maps {
            for from in self.minors_and_majors() & free {
                sink.piece_moves(from, maps.reach(from) & targets);
            }
            return;
        }
        for from in self.role(Role::Knight) & free {
            sink.piece_moves(from, attacks::knight(from) & targets);
        }
        for from in self.diagonal_sliders() & free {
            sink.piece_moves(from, attacks::bishop(from, occupied) & targets);
        }
        for from in self.straight_sliders() & free {
            sink.piece_moves(from, attacks::rook(from, occupied) & targets);
        }
    }

    #[inline(always)]
    fn generate_pinned_piece_moves(&self, us: Color, targets: Bitboard, sink: &mut impl Sink) {
        let (king, occupied) = (self.king(us), self.occupied());
        let along_pin = |from| targets & attacks::ray_through(king, from);
        for from in self.diagonal_sliders() & self.pinned & attacks::bishop_rays(king) {
            sink.piece_moves(from, attacks::bishop(from, occupied) & along_pin(from));
        }
        for from in self.straight_sliders() & self.pinned & attacks::rook_rays(king) {
            sink.piece_moves(from, attacks::rook(from, occupied) & along_pin(from));
        }
    }

    #[inline(always)]
    fn safe_king_steps(&self, us: Color, wanted: Bitboard) -> Bitboard {
        let king = self.king(us);
        let mut steps = attacks::king(king) & wanted;
        let without_king = self.occupied() ^ king.bit();
        for to in steps {
            if self.is_attacked(us, to, without_king) {
                steps ^= to.bit();
            }
        }
        steps
    }

    /// `steps` are known to be safe.
    #[inline(always)]
    fn generate_king_moves(
        &self,
        us: Color,
        select: Select,
        steps: Bitboard,
        sink: &mut impl Sink,
    ) {
        let king = self.king(us);
        sink.piece_moves(king, steps);
        if select != Select::Noisy {
            for rook in self.castling_rooks & self.side(us) {
                if self.may_castle(us, rook, steps) {
                    sink.one(Move::new(king, rook, MoveKind::Castle));
                }
            }
        }
    }

    /// The pawns that can legally capture en passant on `target`. Two pawns leave one rank at once,
    /// which the usual pins do not cover, so this looks at the board as it would be.
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, us: Color, target: Square) -> Bitboard {
        let victim = target.offset(-us.forward()).bit();
        let mut capturers = attacks::pawn(!us, target) & self.pieces(us, Role::Pawn);
        for from in capturers {
            let occupied = self.occupied() ^ from.bit() ^ victim ^ target.bit();
            if (self.attackers(!us, self.king(us), occupied) & !victim).any() {
                capturers ^= from.bit();
            }
        }
        capturers
    }
}
