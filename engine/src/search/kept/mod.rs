//! Analysis that is kept from one day to the next, in a file of EPD.
//!
//! | Module | Job |
//! |---|---|
//! | `file` | Appends to the file, and notices what others have written |
//! | `opcodes` | One result as a line of EPD |
//! | `index` | Finds a position's lines, without reading the rest |
//! | `recall` | Decides which results still hold, now that later positions have been analysed |
//! | `keeper` | Shows the root's stored result until the search passes it, and stores new ones |
//!
//! Below the root, `tree/known.rs` takes a stored result in place of a search.

mod file;
mod index;
mod keeper;
mod opcodes;
mod recall;

pub use file::AnalysisFile;
pub use recall::Recall;

/// A shallower result is quicker to find again than it is worth keeping.
const LEAST_DEPTH: u8 = 18;
