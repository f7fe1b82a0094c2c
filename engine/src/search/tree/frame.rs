//! The search stack: what a node leaves for the nodes below it.

use crate::chess::{Bitboard, Move};
use crate::search::Score;
use crate::search::ordering::context::PieceTo;
use crate::search::ordering::history::MainIndex;

#[derive(Clone, Copy)]
pub struct Frame {
    /// The static evaluation as the transposition table keeps it.
    pub raw_evaluation: i16,
    /// The same, scaled and corrected. `None` in check.
    pub evaluation: Option<Score>,
    /// The centipawns by which it was corrected, if it is of a kind that takes a correction.
    pub correction: Option<i32>,
    /// Whether the node is on the principal variation, or once was. A singular test, which has no
    /// entry to tell it that, leaves this as the first visit set it.
    pub was_principal: bool,
    /// The move being searched from here.
    pub piece_to: PieceTo,
    /// Its place in the main history, if it is quiet.
    pub quiet_index: Option<MainIndex>,
    /// Its place in the order, from 1.
    pub move_number: i32,
    /// The killer move: the last quiet one to cut off at this ply.
    pub killer: Option<Move>,
    /// How many nodes at this ply have failed high since their grandparent began. The root's
    /// children have none, so theirs are counted over the whole search.
    pub cutoffs: i32,
    /// The squares with a man on them, before that move.
    pub occupied: Bitboard,
    /// Plies since a capture, pawn move or pass: the furthest that a repetition can lie back.
    pub reversible_plies: usize,
}

impl Frame {
    pub const BLANK: Self = Self {
        raw_evaluation: 0,
        evaluation: None,
        correction: None,
        was_principal: false,
        piece_to: PieceTo::NONE,
        quiet_index: None,
        move_number: 0,
        killer: None,
        cutoffs: 0,
        occupied: Bitboard::EMPTY,
        reversible_plies: 0,
    };
}
