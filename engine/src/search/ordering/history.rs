//! Which moves have worked before. The bet: a move that cut off in one position will in its
//! neighbours too.

use crate::chess::{Bitboard, Move, Piece, Position, Role, Square};

/// No score grows beyond this, either way.
const LIMIT: i32 = 16_384;
const PIECE_TOS: usize = Piece::COUNT * 64;

/// A man arriving on a square: what a move looks like from a position near by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// Stands for a pass, or for a move before the root: a white pawn arriving on a1, as none can.
    pub const NONE: Self = Self(0);
    pub const COUNT: usize = PIECE_TOS;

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

/// What a quiet move is judged against.
#[derive(Clone, Copy)]
pub struct Context {
    /// The squares that the opponent attacks.
    threats: Bitboard,
    /// The moves one, two and four plies ago.
    pub earlier: [PieceTo; 3],
    /// For each role, the squares from which it would give check.
    checking_squares: [Bitboard; 6],
}

impl Context {
    #[inline(always)]
    pub fn new(position: &Position, earlier: [PieceTo; 3]) -> Self {
        Self { threats: position.threats(), earlier, checking_squares: position.checking_squares() }
    }

    /// For a node that will try no quiet move, and so need not pay for the rest.
    #[inline(always)]
    pub fn without_quiet_moves(earlier: [PieceTo; 3]) -> Self {
        Self { threats: Bitboard::EMPTY, earlier, checking_squares: [Bitboard::EMPTY; 6] }
    }

    /// Whether the man that moves could be taken: on its new square, or by a slider that follows it
    /// there.
    #[inline(always)]
    pub fn is_contested(&self, mv: Move) -> bool {
        (self.threats & (mv.from().bit() | mv.to().bit())).any()
    }

    /// Whether the man that moves gives check itself.
    #[inline(always)]
    pub fn is_direct_check(&self, position: &Position, mv: Move) -> bool {
        self.checking_squares[position.mover(mv).role() as usize].contains(mv.to())
    }
}

pub struct History {
    /// By side and whether each square is attacked, then by origin and target.
    quiet: Box<[[i16; 64 * 64]; 8]>,
    /// By an earlier move, then by this one.
    continuation: Box<[[i16; PIECE_TOS]; PIECE_TOS]>,
    /// By victim, then by move.
    noisy: Box<[[i16; PIECE_TOS]; 6]>,
}

impl Default for History {
    fn default() -> Self {
        Self { quiet: zeroed(), continuation: zeroed(), noisy: zeroed() }
    }
}

/// A table made on the heap, since some would not fit on the stack.
fn zeroed<const ROWS: usize, const COLUMNS: usize>() -> Box<[[i16; COLUMNS]; ROWS]> {
    vec![[0; COLUMNS]; ROWS].try_into().expect("the vector has that many rows")
}

impl History {
    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
    }

    /// The parts of the tables that judge one node's quiet moves.
    #[inline(always)]
    pub fn quiet_scores<'a>(
        &'a self,
        position: &'a Position,
        context: &'a Context,
    ) -> QuietScores<'a> {
        let [one, two, four] = context.earlier;
        let rows = &*self.continuation;
        QuietScores {
            position,
            context,
            quiet: &self.quiet.as_chunks().0[position.turn() as usize],
            after: [&rows[one.index()], &rows[two.index()], &rows[four.index()]],
        }
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        let (row, column) = quiet_index(context, mv);
        nudge(&mut self.quiet[4 * position.turn() as usize + row][column], bonus);
        for earlier in context.earlier {
            self.reward_reply(earlier, PieceTo::of(position, mv), bonus);
        }
    }

    /// Rewards `reply` as a move to play some time after `earlier`.
    #[inline(always)]
    pub fn reward_reply(&mut self, earlier: PieceTo, reply: PieceTo, bonus: i32) {
        if earlier != PieceTo::NONE {
            nudge(&mut self.continuation[earlier.index()][reply.index()], bonus);
        }
    }

    #[inline(always)]
    pub fn noisy_score(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[victim_index(position, mv)][PieceTo::of(position, mv).index()].into()
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(
            &mut self.noisy[victim_index(position, mv)][PieceTo::of(position, mv).index()],
            bonus,
        );
    }
}

pub struct QuietScores<'a> {
    position: &'a Position,
    context: &'a Context,
    quiet: &'a [[i16; 64 * 64]; 4],
    after: [&'a [i16; PIECE_TOS]; 3],
}

impl QuietScores<'_> {
    #[inline(always)]
    pub fn of(&self, mv: Move) -> i32 {
        let (row, column) = quiet_index(self.context, mv);
        let (piece_to, [one, two, four]) = (PieceTo::of(self.position, mv).index(), self.after);
        i32::from(self.quiet[row][column])
            + i32::from(one[piece_to])
            + i32::from(two[piece_to])
            + (i32::from(four[piece_to]) >> 1)
    }
}

/// The row among the mover's four, and the column.
#[inline(always)]
fn quiet_index(context: &Context, mv: Move) -> (usize, usize) {
    let attacked = |square| usize::from(context.threats.contains(square));
    (2 * attacked(mv.from()) + attacked(mv.to()), usize::from(mv.bits()) % (64 * 64))
}

/// No king is ever captured, so its row is free for promotions that capture nothing.
#[inline(always)]
fn victim_index(position: &Position, mv: Move) -> usize {
    position.victim(mv).unwrap_or(Role::King) as usize
}

/// Adds `bonus`, less of it the nearer the score already is to the limit on that side.
#[inline(always)]
fn nudge(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}
