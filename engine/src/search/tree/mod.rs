//! What happens at one node. `node` is the table of contents, and the other modules are its stages.

pub mod correction;
mod draws;
mod frame;
mod learning;
mod move_loop;
pub mod node;
mod node_pruning;
mod quiescence;
mod selectivity;
mod static_evaluation;
pub mod tablebase_probe;
pub mod worker;
