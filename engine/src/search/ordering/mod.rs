//! Move ordering. Alpha-beta cuts off soonest when the best move is tried first.

pub mod context;
pub mod history;
pub mod noisy_moves;
pub mod outlook;
pub mod picker;
pub mod policy;
mod queue;
pub mod quiet_moves;
