//! What happens around the tree: iterative deepening, the root's moves and time management.

mod aspiration;
mod deepening;
mod reporting;
pub mod root;
pub mod threads;
pub mod time;
