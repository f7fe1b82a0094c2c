//! The coach beside a game in progress: verdicts, hints and threats.
//!
//! A review judges all by winning chances. A beginner's game is mostly decided, and there a queen
//! is worth few chances, so here the coach also counts material: see `material`.

mod coach;
mod hint;
mod material;
mod threats;

pub use coach::Coach;
pub use hint::{Hint, HintStep};
pub use threats::{Bait, Check, Danger, Threat, Threats};
