//! What a record says of the playing of a game: who played it and when, whether another record is
//! of the same game, what its clocks mean, and what rating its moves show.
//!
//! ```
//! use portcullis_coach::players::{GameIdentity, Speed};
//! use portcullis_engine::notation::pgn::Reader;
//!
//! let pgn = "[White \"Doe, John\"] [Date \"2026.03.01\"] [TimeControl \"180+2\"] 1. e4 e5 *
//!            [White \"john doe\"] [Date \"2026-3-1\"] 1. e4 {Best by test} e5 *";
//! let games: Vec<_> = Reader::new(pgn.as_bytes()).flatten().flatten().collect();
//! assert!(GameIdentity::of(&games[0]).is_same_game(&GameIdentity::of(&games[1])));
//! assert_eq!(Speed::of(&games[0]), Some(Speed::Blitz));
//! ```

mod clocks;
mod date;
mod identity;
mod names;
mod rating;
mod speed;
mod termination;
#[cfg(test)]
mod tests;

pub use clocks::{Clocks, MoveTime};
pub use date::{GameDate, time_of_day};
pub use identity::GameIdentity;
pub use names::player_names;
pub(crate) use names::{PUZZLE_SETTER, is_set_puzzle};
pub use rating::{RatingEstimate, RatingEvidence};
pub use speed::Speed;
pub use termination::{FlagFall, Termination};
