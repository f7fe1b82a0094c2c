//! The Portcullis chess engine as a library. It never prints and never reads standard input.
//!
//! Items that are hidden from the documentation serve Portcullis's own front ends and trainer, and
//! any release may change them.

pub mod book;
pub mod chess;
#[doc(hidden)]
pub mod coach;
#[doc(hidden)]
pub mod cpu;
pub mod eval;
#[doc(hidden)]
pub mod file;
#[doc(hidden)]
pub mod human;
mod mate;
pub mod notation;
mod pages;
pub mod player;
#[doc(hidden)]
pub mod random;
pub mod search;
pub mod tablebase;
#[cfg(test)]
mod testing;

use random::Random;
