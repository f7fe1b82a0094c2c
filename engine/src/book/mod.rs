//! Opening books: a Polyglot file, or the games and variations of PGN.
//!
//! PGN is read into a [`Collection`], which makes a [`Book`] of all its moves, or of one player's.
//!
//! ```
//! use portcullis_engine::book::Collection;
//! use portcullis_engine::chess::Game;
//! use portcullis_engine::notation::san;
//!
//! let pgn = "1. e4 (1. d4) (1. g4? d5) e5 *\n\n1. e4 c5 *";
//! let mut collection = Collection::default();
//! collection.read(pgn.as_bytes(), &mut |warning| eprintln!("{warning}"))?;
//! let game = Game::default();
//! let moves = collection.book(None).moves(&game)?.into_iter();
//! let moves: Vec<_> = moves.map(|(mv, count)| (san::write(game.position(), mv), count)).collect();
//! assert_eq!(moves, [("e4".to_owned(), 2), ("d4".to_owned(), 1)]);
//! # Ok::<(), std::io::Error>(())
//! ```

mod collection;
mod index;
mod key;
mod polyglot;
mod stored_game;

use std::io;
use std::path::Path;
use std::sync::Arc;

pub use collection::Collection;
use index::Index;
use polyglot::Polyglot;

use crate::Random;
use crate::chess::{Game, Move};

/// A book. Its clones share their contents.
#[derive(Clone, Debug)]
pub struct Book(Arc<Contents>);

#[derive(Debug)]
enum Contents {
    Polyglot(Polyglot),
    Everybody(Index),
    Player { own: Index, opponents: Index },
}

/// How a player uses its book.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The number of the last move that it takes from the book.
    pub depth: Option<u16>,
    /// Whether it always takes the move of most weight.
    pub takes_best: bool,
}

/// Whether a book's path is for [`Collection::open`] rather than [`Book::open`]. It goes by the
/// name, and where that is neither `.pgn` nor `.bin`, by the contents.
pub fn is_pgn(path: &Path) -> bool {
    let ends_in = |wanted| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(wanted));
    let is_other_format = |error: io::Error| error.kind() == io::ErrorKind::InvalidData;
    path.is_dir()
        || ends_in("pgn")
        || !ends_in("bin") && Polyglot::open(path).is_err_and(is_other_format)
}

impl Book {
    fn new(contents: Contents) -> Self {
        Self(Arc::new(contents))
    }

    /// Opens a Polyglot book, and checks that it looks like one.
    pub fn open(path: &Path) -> io::Result<Self> {
        Polyglot::open(path).map(|book| Self::new(Contents::Polyglot(book)))
    }

    /// The legal moves that the book plays in the game's position, with their weights. Those of a
    /// Polyglot book are in its own order. Those from PGN are the commonest first, and their weights
    /// are how often they were played.
    pub fn moves(&self, game: &Game) -> io::Result<Vec<(Move, u32)>> {
        match &*self.0 {
            Contents::Polyglot(book) => book.moves(game.position()),
            Contents::Everybody(index) | Contents::Player { own: index, .. } => {
                Ok(index.moves(game.position()))
            }
        }
    }

    /// The moves that the book expects of its opponent. In one player's book, they are those that
    /// the player has met.
    pub fn expected(&self, game: &Game) -> io::Result<Vec<(Move, u32)>> {
        match &*self.0 {
            Contents::Player { opponents, .. } => Ok(opponents.moves(game.position())),
            _ => self.moves(game),
        }
    }

    /// One of the `allowed` book moves, and its share of their weight. That is also its chance of
    /// being chosen, unless the best is wanted.
    pub(crate) fn choose(
        &self,
        game: &Game,
        allowed: &[Move],
        usage: Usage,
        random: &mut Random,
    ) -> io::Result<Option<(Move, f64)>> {
        if usage.depth.is_some_and(|depth| game.position().move_number() > depth) {
            return Ok(None);
        }
        let mut moves = self.moves(game)?;
        moves.retain(|&(mv, weight)| weight > 0 && allowed.contains(&mv));
        let total = moves.iter().map(|&(_, weight)| weight as usize).sum();
        let mut ticket = random.below(total);
        let wins = |&(_, weight): &(Move, u32)| {
            ticket.checked_sub(weight as usize).map(|rest| ticket = rest).is_none()
        };
        let chosen = if usage.takes_best {
            moves.into_iter().rev().max_by_key(|&(_, weight)| weight)
        } else {
            moves.into_iter().find(wins)
        };
        Ok(chosen.map(|(mv, weight)| (mv, f64::from(weight) / total as f64)))
    }
}
