//! The coach: judges moves and reviews games. `play` and `annotate` only present what it finds.

mod judgement;
mod notes;
mod reviewer;

pub use judgement::{Judged, Mark, Review, chances, summary};
pub use reviewer::Reviewer;
