//! Whom the user plays: the opponent's book, and the running rating that suggests its level.

use anyhow::{Result, ensure};
use portcullis_coach::play::{GameState, Rating, Sparring};
use portcullis_engine::book::Collection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::border::{Bytes, Calls};
use crate::input::read_record;

pub fn offer(calls: &mut Calls) {
    calls.function("bookPlayers", book_players);
    calls.function("bookOfGame", book_of_game);
    calls.function("rateGame", rate_game);
    calls.function("summariseRating", summarise_rating);
}

/// What a book is made of.
#[derive(Serialize, Deserialize, TS)]
pub struct BookChoice {
    /// The page's name for its games.
    source: String,
    /// With a name, only that player's moves count.
    player: Option<String>,
}

#[derive(Serialize, TS)]
pub struct BookSummary {
    text: String,
    /// The rating that the player's moves show.
    rating: Option<u16>,
    warnings: Vec<String>,
}

/// A book that has been read.
pub struct OpenBook {
    source: String,
    sparring: Sparring,
}

impl OpenBook {
    pub fn read(choice: BookChoice, files: &[Bytes]) -> Result<(Self, BookSummary)> {
        let (collection, warnings) = collect(files)?;
        let sparring = Sparring::of(&collection, choice.player.as_deref())?;
        ensure!(sparring.games > 0, "there is no game in {}", choice.source);
        let summary = BookSummary { text: sparring.to_string(), rating: sparring.rating, warnings };
        Ok((Self { source: choice.source, sparring }, summary))
    }

    pub fn seat_in(&self, state: &mut GameState) {
        self.sparring.seat_in(state);
        state.book_source = Some(self.source.clone());
    }
}

fn collect(files: &[Bytes]) -> Result<(Collection, Vec<String>)> {
    let (mut collection, mut warnings) = (Collection::default(), Vec::new());
    for file in files {
        collection.read(&file.0[..], &mut |warning| warnings.push(warning))?;
    }
    Ok((collection, warnings))
}

/// The commonest first.
fn book_players(files: Vec<Bytes>) -> Result<Vec<String>> {
    Ok(collect(&files)?.0.players().into_iter().map(|player| player.name).collect())
}

fn book_of_game(pgn: String) -> Result<Option<BookChoice>> {
    let state = GameState::from_record(&read_record(&pgn)?);
    Ok(state.book_source.map(|source| BookChoice { source, player: state.book_player }))
}

/// The rating with a game that has just ended, if that game counts.
fn rate_game(rating: Option<Rating>, pgn: String) -> Result<Option<Rating>> {
    let mut rating = rating.unwrap_or_default();
    Ok(rating.update(&GameState::from_record(&read_record(&pgn)?)).then_some(rating))
}

#[derive(Serialize, TS)]
struct RatingSummary {
    text: String,
    /// The level that gives an even game.
    level: u16,
}

fn summarise_rating(rating: Rating) -> Result<Option<RatingSummary>> {
    let level = rating.level().elo();
    Ok(rating.estimate().map(|estimate| RatingSummary { text: estimate.to_string(), level }))
}
