//! Perft, with a count for each first move, in the form that other engines print.

use portcullis_engine::chess::{self, Move, Position, Variant};
use portcullis_engine::notation::coordinate;
use rayon::ThreadPool;
use rayon::prelude::*;

/// Prints a line for each move, and then `Nodes searched: <n>`. The moves are shared out over
/// `pool`, if there is one.
pub fn perft(
    position: &Position,
    depth: u8,
    variant: Variant,
    pool: Option<&ThreadPool>,
    print: &mut dyn FnMut(String),
) {
    let moves = if depth == 0 { Vec::new() } else { position.legal_moves() };
    let count = |&mv: &Move| chess::perft(&position.after(mv), depth - 1);
    let counts: Vec<_> = match pool {
        Some(pool) => pool.install(|| moves.par_iter().with_max_len(1).map(count).collect()),
        None => moves.iter().map(count).collect(),
    };
    for (&mv, count) in moves.iter().zip(&counts) {
        print(format!("{}: {count}", coordinate::write(mv, variant)));
    }
    print(format!("Nodes searched: {}", if depth == 0 { 1 } else { counts.iter().sum::<u64>() }));
}
