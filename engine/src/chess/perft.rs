//! Counts the lines of play of a given length: the standard test of a move generator, and of its
//! speed.

use arrayvec::ArrayVec;
use fearless_simd::{Simd, dispatch};

use super::{Color, MAX_MOVES, Move, Position, Select};
use crate::cpu;

/// The number of legal sequences of `depth` plies. The last ply is counted, not played; nothing is
/// cached.
///
/// ```
/// use portcullis_engine::chess::{Position, perft};
///
/// assert_eq!(perft(&Position::start(), 3), 8902);
/// ```
pub fn perft(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        _ => dispatch!(cpu::level(), simd => count_leaves(simd, position, depth)),
    }
}

fn count_leaves<S: Simd>(simd: S, position: &Position, depth: u8) -> u64 {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut moves = ArrayVec::<Move, MAX_MOVES>::new();
            position.for_each_move(Select::All, |mv| moves.push(mv));
            match position.turn() {
                _ if depth > 2 => {
                    moves.iter().map(|&mv| count_leaves(simd, &position.after(mv), depth - 1)).sum()
                }
                Color::White => count_replies(position, Color::White, &moves),
                Color::Black => count_replies(position, Color::Black, &moves),
            }
        },
    )
}

#[inline(always)]
fn count_replies(position: &Position, us: Color, moves: &[Move]) -> u64 {
    let mut replies = 0;
    for &mv in moves {
        replies += position.after_move_by(us, mv).count_moves_of(!us) as u64;
    }
    replies
}
