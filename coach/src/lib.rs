//! The coach: judges a move, says why, and reviews a game. `play` and `annotate` only present what
//! it finds.
//!
//! A [`Reviewer`] searches whole games and a [`Coach`] one position at a time. All that follows
//! depends only on their [`Findings`]: `chances` says what a move gave away, `mark` grades it, and
//! `reasons` says why, from what `tactics` and `strategy` see in the lines. The result is a
//! [`Judged`] move, which is data. `english` puts it into words, an [`Explanation`] adds what to
//! draw, and `notes` writes it into PGN.

mod analyst;
mod chances;
pub mod collection;
pub mod drill;
mod english;
mod explanation;
mod fault;
mod findings;
mod judgement;
mod live;
mod mark;
mod notes;
pub mod play;
pub mod players;
mod ply;
mod purpose;
mod reasons;
pub mod report;
mod review;
mod review_parts;
mod reviewer;
mod segment;
mod standing;
mod strategy;
mod tactics;
pub mod tree;
pub mod view;
mod words;

pub use chances::chances;
pub use explanation::{Drawing, Explanation, Line, LineKind, Tone};
pub use fault::FaultKind;
pub use findings::Findings;
pub use judgement::{Advice, Judged};
pub use live::{Coach, Hint, HintStep, Threat, Threats};
pub use mark::Mark;
pub use notes::{Edition, NotedMove, NotedScore, Notes, Thoroughness, keeps_notes_of, merge_games};
pub use reasons::Fault;
pub use review::{RecordReview, Review};
pub use review_parts::{ReviewPart, SentFindings};
pub use reviewer::{Reviewer, Reviewing};
pub use standing::{Lead, Standing};
pub use words::{line_text, move_text, score_text};
