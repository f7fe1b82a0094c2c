//! The NNUE (efficiently updatable neural network) that gives the positional term.
//!
//! | Module | Job |
//! |---|---|
//! | `shape` | The inputs, buckets and scales |
//! | `file` | The file format |
//! | `kernel` | The vector arithmetic, and the SCReLU activation |
//! | `layers` | The weights in memory, and the output |
//! | `accumulator` | Incremental updates along a line of play |
//! | `refresh_cache` | Cheap refreshes, for when a king changes its bucket or its half |
//! | `motif_layer` | A small second network, which corrects the first |

mod accumulator;
mod file;
mod kernel;
mod layers;
mod motif_layer;
mod refresh_cache;
pub mod shape;
#[cfg(test)]
mod tests;

pub(crate) use accumulator::Accumulators;
pub use accumulator::MAX_LINE;
pub use file::{NetworkError, Weights};
pub use layers::Network;
