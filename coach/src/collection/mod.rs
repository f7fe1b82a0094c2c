//! A user's stored games, each of which is one PGN text with its review and its notes.
//!
//! The caller does the storing. This module says what to show of a game in a list, what comes of
//! two copies of it, and what a file holds. It also writes the backup.
//!
//! ```
//! use portcullis_coach::collection::{Expected, Import, Listed, StoredGame, merge};
//!
//! let file = "[White \"Ann\"]\n\n1. e4 {Best by test} e5 *\n\n[White \"ann\"]\n\n1. e4 e5 {Solid} *";
//! let games = Import::new(file.into(), Expected::Games).next().unwrap().games;
//! let stored = StoredGame { id: "first".into(), pgn: games[0].game.pgn.clone() };
//! let merged = merge(&games[1].game.pgn, None, &[stored])?.unwrap();
//! assert!(merged.game.pgn.contains("1. e4 {Best by test} 1... e5 {Solid}"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod backup;
mod copies;
mod import;
mod listing;
mod subject;

use portcullis_engine::notation::pgn::{Reader, Record};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use copies::{Merged, Revised, Revision, merge, revise};
pub use import::{Arrival, Batch, Expected, Import};
pub use listing::{Listed, ListedPlayer, Listing};
pub use subject::{ReportRequest, ReportedGame};

/// A game as it is stored.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
pub struct StoredGame {
    /// It stays the same while the game is played on, reviewed or restored.
    pub id: String,
    /// All that is known of it.
    pub pgn: String,
}

/// A stored text is not a game.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the stored game cannot be read")]
pub struct Unreadable;

/// The game of a stored text.
pub fn read(pgn: &str) -> Result<Record, Unreadable> {
    let entry = Reader::new(pgn.as_bytes()).flatten().next().ok_or(Unreadable)?;
    entry.or_else(|damaged| damaged.readable.map(|record| *record).ok_or(Unreadable))
}
