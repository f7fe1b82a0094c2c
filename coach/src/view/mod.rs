//! Games as the JSON that Portcullis's pages draw. `web/board/types.ts` has its types.
//!
//! Every move comes with its name and the position after it, so the scripts need no rules of chess.

mod moves;
mod names;
mod review;

pub use moves::{choices, diagram, fen_of, played, step, steps, verdict};
pub use names::{details, heading, meaning, player};
pub use review::reviewed_game;
