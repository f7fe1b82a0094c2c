//! What happens at one node. `node` is the table of contents, and the other modules are its stages.

mod arithmetic;
mod candidate;
pub mod correction;
mod draws;
mod extensions;
mod frame;
mod known;
mod learning;
mod move_history;
mod move_loop;
mod move_pruning;
pub mod node;
mod node_pruning;
mod quiescence;
mod reductions;
pub mod static_evaluation;
pub mod tablebase_probe;
pub mod worker;
