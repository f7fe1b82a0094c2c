//! Whatever the coach says, in the form in which a client shows it: sentences, drawings and lines.

mod answers;
mod parts;

pub use parts::{Drawing, Explanation, Line, LineKind, Tone};
