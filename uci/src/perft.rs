//! Perft, with a count for each first move, in the form that other engines print.

use portcullis_engine::chess::{self, Move, Position, Variant};
use portcullis_engine::notation::coordinate;
use portcullis_engine::search::Control;
use rayon::ThreadPool;
use rayon::prelude::*;

/// A count of this depth takes milliseconds, so it need not look for a request to stop.
const UNINTERRUPTED_DEPTH: u8 = 4;

/// Prints a line for each move, and then `Nodes searched: <n>`; or nothing, if `control` stops it.
/// The moves are shared out over `pool`, if there is one.
pub fn perft(
    position: &Position,
    depth: u8,
    variant: Variant,
    pool: Option<&ThreadPool>,
    control: &Control,
    print: &mut dyn FnMut(String),
) {
    let moves = if depth == 0 { Vec::new() } else { position.legal_moves() };
    let count = |&mv: &Move| count_leaves(&position.after(mv), depth - 1, control);
    let counts: Option<Vec<_>> = match pool {
        Some(pool) => pool.install(|| moves.par_iter().with_max_len(1).map(count).collect()),
        None => moves.iter().map(count).collect(),
    };
    let Some(counts) = counts else { return };
    for (&mv, count) in moves.iter().zip(&counts) {
        print(format!("{}: {count}", coordinate::write(mv, variant)));
    }
    print(format!("Nodes searched: {}", if depth == 0 { 1 } else { counts.iter().sum::<u64>() }));
}

fn count_leaves(position: &Position, depth: u8, control: &Control) -> Option<u64> {
    if control.is_stopped() {
        return None;
    }
    if depth <= UNINTERRUPTED_DEPTH {
        return Some(chess::perft(position, depth));
    }
    let moves = position.legal_moves();
    moves.iter().map(|&mv| count_leaves(&position.after(mv), depth - 1, control)).sum()
}
