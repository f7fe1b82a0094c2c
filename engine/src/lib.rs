//! The Portcullis chess engine as a library. It never prints and never reads standard input.
//!
//! A position is a value, and a move makes a new one:
//!
//! ```
//! use portcullis_engine::chess::Variant;
//! use portcullis_engine::notation::{fen, san};
//!
//! let position = fen::read("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", Variant::Standard)?.position;
//! let mv = san::read(&position, "Ra8")?;
//! assert_eq!(san::write(&position, mv), "Ra8#");
//! assert!(position.after(mv).legal_moves().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search runs on the caller's thread, within limits:
//!
//! ```
//! use portcullis_engine::chess::{Game, Variant};
//! use portcullis_engine::notation::fen;
//! use portcullis_engine::search::{Control, Limits, Searcher, Settings};
//!
//! let game = Game::new(fen::read("6k1/5ppp/8/8/8/8/8/R3K3 w", Variant::Standard)?.position);
//! let (settings, limits) = (Settings::default(), Limits::to_depth(6));
//! let analysis = Searcher::new(16)?.search(&game, &settings, &limits, &Control::default(), &mut |_| {});
//! assert_eq!(analysis.score().mate_in_moves(), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A player at a level moves as people of that rating do:
//!
//! ```
//! use portcullis_engine::chess::Game;
//! use portcullis_engine::player::{Level, Player, Purpose};
//! use portcullis_engine::search::{Control, Limits};
//!
//! let mut player = Player::new(16)?;
//! player.level = Some(Level::new(1200));
//! let mut game = Game::default();
//! let analysis = player.think(&game, &Limits::default(), Purpose::Play, &Control::default(), &mut |_| {});
//! game.play(analysis.best_move().expect("the game is not over"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! [`notation::pgn`] reads and writes games.
//!
//! The names in these examples, and the PGN reader, are kept from release to release. The other
//! public items serve Portcullis's own coach, front ends and trainer, and may change.

pub mod book;
pub mod chess;
pub mod cpu;
pub mod eval;
pub mod file;
pub mod human;
pub mod mate;
mod memory;
pub mod notation;
pub mod platform;
pub mod player;
pub mod random;
pub mod search;
pub mod tablebase;
#[cfg(test)]
mod testing;

use random::Random;
