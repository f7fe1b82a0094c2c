//! What happens around the tree: iterative deepening, the root's moves and time management.

mod aspiration;
mod deepening;
pub mod root;
pub mod time;
