//! A review as notes in PGN.
//!
//! ```text
//! 3... Nf6 $4 {[%eval #1] A blunder. It allows mate in one: Qxf7#. g6 was better. [%pc ...]}
//! (3... g6 4. Qf3) 4. d3 (4. Qxf7# {The refutation.})
//! ```
//!
//! A refutation stands beside the reply, since a variation that repeated the error would be merged
//! into the game by Lichess. Where there is no room for it there, it ends the remark.
//!
//! `writing` adds the commands of `seal`, which hold checksums of all that it wrote. By them
//! `reading` and `remarks` find it again, whatever its wording, so that `recall` can show it and a
//! later review can replace it. What anyone has changed no longer matches, and is theirs.
//! `migrate_unsealed` recognises the reviews that were written before there were seals.

mod comments;
mod keeping;
mod lichess;
mod merging;
mod migrate_unsealed;
mod noted;
mod reading;
mod recall;
mod remarks;
mod score;
mod seal;
mod stored_names;
mod variations;
mod writing;

pub(crate) use comments::{pieces as comment_pieces, words as comment_words};
pub use keeping::keeps_notes_of;
pub use merging::merge_games;
pub(crate) use merging::{merge_lines, merge_tags};
pub use noted::NotedMove;
pub(crate) use noted::mark_of;
pub use reading::{Edition, Notes};
pub use recall::Thoroughness;
pub use score::NotedScore;
pub(crate) use score::review_from;
pub(crate) use variations::{play, visit_variations, without_review};
