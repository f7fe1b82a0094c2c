//! Gives the opponent its book, before any clock runs.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use portcullis_coach::play::{GameState, Sparring};
use portcullis_engine::book::{Book, Collection, is_pgn};

use super::console::Console;

/// Loads a book for a game, and says what it holds. It returns the rating that the moves of the player
/// of that `name` show.
pub fn load(
    state: &mut GameState,
    path: &Path,
    name: Option<&str>,
    console: &Console,
) -> Result<Option<u16>> {
    let unreadable = || format!("cannot read the book {}", path.display());
    let source = Some(std::path::absolute(path)?.display().to_string());
    if !is_pgn(path) {
        state.book = Some(Book::open(path).with_context(unreadable)?);
        ensure!(
            name.is_none(),
            "--as needs a book of PGN games, since a Polyglot book names nobody"
        );
        (state.book_source, state.book_player) = (source, None);
        return Ok(None);
    }
    let collection =
        Collection::open(path, &mut |warning| crate::warn(warning)).with_context(unreadable)?;
    let sparring = Sparring::of(&collection, name).or_else(|error| {
        crate::warn(format_args!("{error}; so the book has everybody's moves"));
        Sparring::of(&collection, None)
    })?;
    for name in sparring.player.iter().flat_map(|player| &player.near_names) {
        crate::warn(format_args!("{name} may be someone else, and is left out of the book"));
    }
    console.say(&sparring)?;
    sparring.seat_in(state);
    state.book_source = source;
    Ok(sparring.rating)
}
