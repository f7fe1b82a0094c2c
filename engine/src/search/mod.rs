//! Alpha-beta search.
//!
//! | Module | Job |
//! |---|---|
//! | `driver` | Iterative deepening, the root, time management, threads (Lazy SMP) |
//! | `tree` | One node: pruning, the move loop, reductions, extensions, quiescence |
//! | `ordering` | The move picker, the histories and the policy |
//! | `table` | The transposition table |
//! | `kept` | The analysis file, which keeps deep results from one day to the next |
//! | `tunables` | The margins, depths and weights of all those |
//!
//! Read `driver/deepening.rs` for the outer loop, then `tree/node.rs` for what happens at each
//! position. On one thread, the same limits in nodes or depth always give the same result.
//!
//! ```
//! use portcullis_engine::chess::Game;
//! use portcullis_engine::search::{Control, Limits, Searcher, Settings};
//!
//! let limits = Limits::to_depth(5);
//! let mut searcher = Searcher::new(1)?;
//! let analysis = searcher.search(&Game::default(), &Settings::default(), &limits, &Control::default(), &mut |_| {});
//! assert!(analysis.best_move().is_some());
//! # Ok::<(), std::io::Error>(())
//! ```

mod control;
mod driver;
mod handicap;
mod kept;
mod limits;
mod ordering;
mod report;
mod scale;
mod score;
mod searcher;
mod state;
mod table;
mod tree;
pub mod tunables;
pub mod wdl;

pub use control::Control;
pub(crate) use driver::time::TimeManager;
pub(crate) use handicap::Handicap;
pub use kept::AnalysisFile;
pub use limits::{Clock, Limits};
pub use ordering::policy;
pub use report::{Analysis, Line, Report};
pub use score::MATE;
pub use score::{Bound, Score};
pub use searcher::{STACK_BYTES, Searcher, Settings};
pub use tree::static_evaluation::unscaled;

/// Plies left to search. It goes negative when reductions overshoot the horizon.
type Depth = i32;

/// The longest line that is followed from the root.
const MAX_PLY: usize = crate::eval::MAX_LINE - 1;
const MAX_DEPTH: Depth = MAX_PLY as Depth;
