//! An opponent who opens from a repertoire, or as one person does.

use std::fmt;

use super::rating::is_blitz;
use super::{Awaiting, CoachedGame, Event, GameState};
use crate::players::{RatingEvidence, Speed};
use portcullis_engine::book::{Book, Collection};
use portcullis_engine::chess::{Game, Move};
use portcullis_engine::notation::player_name::{Player, UnknownPlayer};
use portcullis_engine::notation::san;

/// A rating is judged from at most so many of a player's games, spread over all of them.
const GAMES_JUDGED: usize = 40;
/// The most moves of the book that are named.
const MOVES_NAMED: usize = 5;

/// A book, and whom it imitates. Displaying it gives a sentence or two that say what it holds.
#[derive(Clone, Debug)]
pub struct Sparring {
    /// Its moves.
    pub book: Book,
    /// The player whose moves they are, if they are one player's.
    pub player: Option<Player>,
    /// The rating that this player's moves show, if they are enough to show one.
    pub rating: Option<u16>,
    /// How many games it is made of.
    pub games: usize,
}

impl Sparring {
    /// From every game and variation, or from the games of the player with this name.
    pub fn of(collection: &Collection, name: Option<&str>) -> Result<Self, UnknownPlayer> {
        let player = name.map(|name| collection.find(name)).transpose()?;
        let games = collection.count(player.as_ref());
        let rating = player.as_ref().and_then(|player| {
            let judged = collection.games_of(player).step_by(games.div_ceil(GAMES_JUDGED).max(1));
            let evidence = judged.map(|(record, side)| {
                RatingEvidence::of(&record.game(), side, is_blitz(Speed::of(&record)))
            });
            Some(evidence.sum::<RatingEvidence>().estimate()?.rating)
        });
        Ok(Self { book: collection.book(player.as_ref()), player, rating, games })
    }

    /// Gives a game this book. The level is left to the caller.
    pub fn seat_in(&self, state: &mut GameState) {
        state.book = Some(self.book.clone());
        state.book_player = self.player.as_ref().map(all_names);
    }
}

/// The names by which [`Collection::find`] gives this player again, the commonest first.
fn all_names(player: &Player) -> String {
    let others = player.other_names.iter().map(|other| other.name.as_str());
    [player.name.as_str()].into_iter().chain(others).collect::<Vec<_>>().join("; ")
}

impl GameState {
    /// The commonest name of the player whom the engine imitates.
    pub fn imitated(&self) -> Option<&str> {
        self.book_player.as_deref()?.split(';').next()
    }
}

impl fmt::Display for Sparring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = format!("{} game{}", self.games, if self.games == 1 { "" } else { "s" });
        let Some(player) = &self.player else { return write!(f, "The book is made of {games}.") };
        write!(f, "Portcullis opens as {} does in {games}.", player.name)?;
        player.other_names.iter().try_for_each(|name| write!(f, " That includes {name}."))?;
        let rating = |rating| write!(f, " Those moves show a rating of about {rating}.");
        self.rating.map_or(Ok(()), rating)
    }
}

impl CoachedGame {
    /// Tells when the book first has no answer to a person's move.
    pub(super) fn watch_book(&mut self) -> Option<Event> {
        let (book, game) = (self.state.book.as_ref()?, self.state.game());
        let expected = |game: &Game| playable(book.expected(game));
        if self.awaiting() == Awaiting::Move && self.state.engine_side.is_some() {
            self.is_in_book |= !expected(game).is_empty();
            return None;
        }
        let has_moves = !playable(book.moves(game)).is_empty();
        let was_in_book = std::mem::replace(&mut self.is_in_book, has_moves);
        if has_moves || !was_in_book || self.state.result.is_some() {
            return None;
        }
        let mut before = game.clone();
        let mut had = Vec::new();
        if game.history().len() > self.state.set_plies && before.undo() {
            had = expected(&before);
            had.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
        }
        let played = game.history().last().and_then(|&(_, mv)| mv);
        if had.iter().any(|&(mv, _)| Some(mv) == played) {
            had.clear();
        }
        let names = had.iter().take(MOVES_NAMED).map(|&(mv, _)| san::write(before.position(), mv));
        Some(Event::LeftBook {
            had: names.collect(),
            player: self.state.imitated().map(str::to_owned),
        })
    }
}

/// A book that cannot be read has no moves.
fn playable(moves: std::io::Result<Vec<(Move, u32)>>) -> Vec<(Move, u32)> {
    moves.into_iter().flatten().filter(|&(_, weight)| weight > 0).collect()
}
