//! Puzzles from a player's own errors, and their practice.
//!
//! [`candidates`] picks errors, and a search makes a [`Puzzle`] of each that has a clear answer. A
//! [`Deck`] is a PGN file of those, which knows when each is due. A [`Session`] asks them one after
//! another: `examiner` checks each answer before it is taught, `exercise` is one try at one puzzle,
//! and `messages` has what the solver is told.
//!
//! ```
//! use portcullis_coach::drill::{Attempt, Date, Deck, Selection, Session};
//!
//! let mut deck = Deck::read("[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra8# *")?;
//! let (all, today) = (Selection::default(), "2026-03-01".parse::<Date>().unwrap());
//! let mut session = Session::new(deck.select(&all, today), 1000)?;
//! assert_eq!(session.next_puzzle()?.unwrap().task, "White to move. Find the best move.");
//! assert!(matches!(session.attempt("Ra8"), Some(Ok(Attempt::Solved { .. }))));
//! session.store(&mut deck, today);
//! assert_eq!(deck.counts(&all, today).due, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod candidates;
mod deck;
mod examiner;
mod exercise;
mod messages;
mod progress;
mod puzzle;
mod session;
mod tags;

pub use candidates::{Candidate, candidates};
pub use chrono::NaiveDate as Date;
pub use deck::{Deck, DeckCounts, MergeCounts, Selection};
pub use messages::{Attempt, DrillTally, PlayedError, Question, Solution};
pub use progress::Grade;
pub use puzzle::{Content, Puzzle};
pub use session::Session;
