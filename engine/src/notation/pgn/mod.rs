//! Portable Game Notation.
//!
//! The [`Reader`] streams a file one game at a time: `source` decodes it, `lexer` cuts the text
//! into tokens, `boundary` finds where each game begins and ends, and `parse` plays it on a board.
//! So a damaged game costs only itself. Every byte of the input is part of one [`Entry`]: a game,
//! text between games, or an error with its line.
//!
//! ```
//! use portcullis_engine::notation::pgn::Reader;
//!
//! let text = "[White \"Morphy\"]\n\n1.e4 {Best by test} e5 (1...c5!) 2. ng1-f3 *";
//! let record = Reader::new(text.as_bytes()).next().unwrap()?.unwrap();
//! assert_eq!(record.tag("White"), Some("Morphy"));
//! assert!(record.to_string().ends_with("1. e4 {Best by test} 1... e5 (1... c5 $1) 2. Nf3 *\n\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod boundary;
mod dialect;
mod edit;
mod entry;
mod languages;
mod lexer;
mod movetext;
mod parse;
mod portable;
mod prose;
mod reader;
mod record;
mod results;
mod signs;
mod source;
mod spacing;
mod tags;
mod token;
mod unread;
mod verbatim;
mod write;

pub use edit::with_tag;
pub use entry::{Damaged, Entry, Warning};
pub use reader::Reader;
pub use record::{Item, Record};
pub use results::Outcome;
