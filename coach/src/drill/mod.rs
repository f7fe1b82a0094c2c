//! Puzzles from a player's own errors, and their practice.
//!
//! [`candidates`] picks errors, and a search makes a [`Puzzle`] of each that has a clear answer. A
//! [`Deck`] is a PGN file of those, which knows when each is due. An [`Exercise`] is one try at one.
//!
//! ```
//! use portcullis_coach::drill::{Date, Deck, Exercise};
//! use portcullis_coach::Coach;
//! use portcullis_engine::notation::san;
//!
//! let mut deck = Deck::read("[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra8# *")?;
//! let today: Date = "2026-03-01".parse().unwrap();
//! let puzzle = deck.due(today).remove(0);
//! let mut exercise = Exercise::new(puzzle.clone());
//! assert!(exercise.attempt(&mut Coach::new(1000)?, san::read(puzzle.position(), "Ra8")?).solves);
//! deck.grade(&puzzle, exercise.grade(), today);
//! assert!(deck.due(today).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod candidates;
mod deck;
mod exercise;
mod progress;
mod puzzle;

pub use candidates::{Candidate, candidates};
pub use chrono::NaiveDate as Date;
pub use deck::Deck;
pub use exercise::{Attempt, Exercise};
pub use progress::Grade;
pub use puzzle::Puzzle;
