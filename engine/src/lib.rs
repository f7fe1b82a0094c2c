//! The Portcullis chess engine as a library. It never prints and never reads standard input.

pub mod book;
pub mod chess;
mod cpu;
pub mod eval;
mod file;
mod mate;
pub mod notation;
pub mod player;
mod random;
pub mod search;
pub mod tablebase;
#[cfg(test)]
mod testing;

use random::Random;

/// What Portcullis's own front ends and trainer share. It is no part of the public interface, and
/// any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::cpu::instruction_set;
    pub use crate::eval::bare_king::is_judged_by_network;
    pub use crate::eval::exchange::exchange_gains;
    pub use crate::eval::material::fullness;
    pub use crate::eval::network::{
        CENTIPAWNS, HIDDEN_ONE, INPUTS, MAX_BUCKETS, MAX_WIDTH, OUTPUT_ONE, View, WIDTH_STEP,
        bucket,
    };
    pub use crate::eval::weights::Weights;
    pub use crate::file::{Replacement, append_to_regular, open_regular, write_atomically};
    pub use crate::random::Random;
    pub use crate::search::score::MATE;
    #[cfg(feature = "tune")]
    pub use crate::search::tunables::{TUNABLES, Tunable};
}
