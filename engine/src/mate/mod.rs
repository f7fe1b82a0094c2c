//! The mate prover: a proof that one side can force mate within so many moves, or that it cannot.
//!
//! `prover` is the proof-number search. `question` puts it to `go mate` and the coach, and `short`
//! to the mates that an ordinary search prunes away.

mod estimate;
mod line;
mod prover;
mod question;
mod short;
mod table;
pub(crate) mod two_knights;

pub use line::Mate;
pub(crate) use prover::{Interrupted, Prover};
pub(crate) use question::Question;
pub use question::forced_mate;
pub(crate) use short::ShortMates;
