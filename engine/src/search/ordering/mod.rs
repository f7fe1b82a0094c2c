//! Move ordering. Alpha-beta cuts off soonest when the best move is tried first.

pub mod context;
pub mod history;
pub mod noisy_moves;
pub mod picker;
pub mod policy;
mod queue;
pub mod quiet_maps;
pub mod quiet_moves;

use context::Context;
use history::History;

use crate::chess::{AttackMaps, Position};

/// All that a node's moves are judged by.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub position: &'a Position,
    pub maps: &'a AttackMaps,
    pub history: &'a History,
    pub context: &'a Context,
}
