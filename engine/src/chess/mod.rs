//! The rules: squares, men, positions, legal moves, and how a game ends.
//!
//! ```
//! use portcullis_engine::chess::Position;
//!
//! let start = Position::start();
//! let replies: usize = start.legal_moves().iter().map(|&first| start.after(first).count_moves()).sum();
//! assert_eq!(replies, 400);
//! ```

mod attack_maps;
pub mod attacks;
mod bitboard;
mod castling;
mod checks;
mod dead;
mod game;
mod generate;
mod legality;
mod moves;
mod opening;
mod perft;
mod piece;
mod play;
mod position;
mod setup;
mod square;
mod zobrist;

pub(crate) use attack_maps::{AttackMaps, Side};
pub use bitboard::{Bitboard, Squares};
pub use castling::{Variant, Wing};
pub use game::{Ending, Game, MAX_GAME_PLIES};
pub(crate) use generate::{MAX_MOVES, Select};
pub use moves::{Move, MoveKind};
pub use perft::perft;
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use setup::{Setup, Unplayable};
pub use square::Square;
