//! The policy: a learned guess at each quiet move's *gain*, the centipawns that it would add to the
//! evaluation once the captures after it had been played out.
//!
//! History knows what has worked elsewhere; the policy looks at this board. A gain is a sum of
//! weights, of three kinds:
//!
//! | Kind | One weight for each |
//! |---|---|
//! | Pair | Man on the board, with the mover on its target; less that with it on its origin |
//! | Control | Role, with the attacks on its target; and with those on its origin |
//! | Attack | *Key man* that the move would attack or defend, or cease to |
//!
//! `terms` defines that sum, for the trainer. `gains` works it out for the whole board at once.

mod features;
mod gains;
mod terms;

pub(crate) use gains::Gains;
pub use terms::{Terms, WEIGHTS, pair_parts};
