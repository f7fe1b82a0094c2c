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

pub use cpu::instruction_set;
pub use file::{Replacement, write_atomically};
pub use random::Random;
