//! Games as Portcullis's pages draw them. The pages' TypeScript is generated from these types.
//!
//! Every move comes with its name and the position after it, so the scripts need no rules of chess.

mod markup;
mod moves;
mod names;
mod review;
mod tree;
mod verdict;

pub use markup::{MARK_COLOURS, PIECES, escaped};
pub(crate) use moves::after;
pub use moves::{
    Choice, Diagram, Premoves, Side, Step, choices, diagram, fen_of, premoves, step, steps,
};
pub use names::{details, heading, meaning, player};
pub use review::{
    KeyMoment, MarkTally, ReviewPage, ReviewView, ReviewedGame, ReviewedPlayer, reviewed_game,
};
pub use tree::{Badge, TreeNode, TreeView, tree};
pub use verdict::{Reproach, Verdict, verdict};
