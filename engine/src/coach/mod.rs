//! The coach: judges a move, says why, and reviews a game. `play` and `annotate` only present what
//! it finds.
//!
//! A [`Reviewer`] searches whole games and a [`Coach`] one position at a time. From their searches,
//! `chances` says what a move gave away, `mark` grades it, and `explanation` puts into words what
//! `tactics` and `principles` see in the lines. `notes` writes all that into PGN.

mod analyst;
mod chances;
mod explanation;
mod judgement;
mod live;
mod mark;
mod notes;
mod principles;
mod purpose;
mod review;
mod reviewer;
mod tactics;
mod words;

pub use judgement::Judged;
pub use live::{Coach, Hint};
pub use mark::Mark;
pub use review::Review;
pub use reviewer::Reviewer;
pub use words::{line_text, move_text};
