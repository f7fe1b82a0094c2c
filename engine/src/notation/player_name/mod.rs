//! Players' names, which one file may spell in many ways.
//!
//! A [`Roster`] counts the names in some games, and finds the [`Player`] whom a user means. Letter
//! case, accents, punctuation and the order of the words never matter. A shorter or a fuller name,
//! such as `Doe, J.` for John Doe, counts only where nobody else in the games could be meant.
//!
//! ```
//! use portcullis_engine::notation::player_name::Roster;
//!
//! let mut roster = Roster::default();
//! roster.add_game(["Doe, John", "Roe, Kim"]);
//! roster.add_game(["Roe, Kim", "DOE,J"]);
//! roster.add_game(["Doe, Jon", "Poe, Al"]);
//! let player = roster.find(&["John Doe"])?;
//! assert!(player.side_in(["Roe, Kim", "DOE,J"]).is_none(), "J could be Jon");
//! assert_eq!(player.near_names[0].name, "DOE,J");
//! assert_eq!(roster.find(&["kim"])?.name, "Roe, Kim");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod affixes;
mod name;
mod roster;

pub use name::{PlayerName, without_accents};
pub use roster::{Entrant, Player, Roster, UnknownPlayer};
