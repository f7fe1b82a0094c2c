//! Replacing a file whole.

pub use portcullis_engine::file::{Replacement, write_atomically};
