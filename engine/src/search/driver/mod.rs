//! What happens around the tree: iterative deepening, the root's moves, time management, threads,
//! and the calls on the mate prover.

mod aspiration;
mod deepening;
mod go_mate;
mod prover_share;
mod reporting;
pub mod root;
pub mod threads;
pub mod time;
