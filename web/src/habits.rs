//! The report across games, and the puzzles that are set from it.

use portcullis_coach::Coach;
use portcullis_coach::drill::{Deck, candidates};
use portcullis_coach::play::COACH_NODES;
use portcullis_coach::report::{Filter, PlayerGame, Report, Subject};
use portcullis_engine::notation::pgn::Reader;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{emit, given};

/// With no name, the player who is in most games.
fn subject(games: &str, name: &str) -> Result<Subject, JsError> {
    let records: Vec<_> = Reader::new(games.as_bytes()).flatten().flatten().collect();
    let names = Vec::from_iter(given(name).map(str::to_owned));
    let mut subject = Subject::choose(&records, &names, &Filter::default())?;
    subject.games.iter_mut().for_each(PlayerGame::trust);
    Ok(subject)
}

/// A whole page. It searches nothing, and leaves out the games that have no review.
#[wasm_bindgen]
pub fn report(games: &str, name: &str) -> Result<String, JsError> {
    Ok(Report::new(&subject(games, name)?).to_html())
}

/// Tries the player's errors that are not in `deck`. After each it emits the share that is done, and
/// as PGN any puzzle that the error makes.
#[wasm_bindgen]
pub fn set_puzzles(games: &str, name: &str, deck: &str) -> Result<(), JsError> {
    let (subject, deck) = (subject(games, name)?, Deck::read(deck)?);
    let mut candidates = candidates(&subject, &Report::new(&subject), None);
    candidates.retain(|candidate| !deck.has(candidate.position()));
    let mut coach = Coach::new(COACH_NODES)?;
    for (done, candidate) in (1..).zip(&candidates) {
        let mut found = Deck::default();
        if let Some(puzzle) = candidate.verify(&mut coach) {
            found.add(puzzle);
        }
        let share = f64::from(done) / candidates.len() as f64;
        emit(&json!({ "share": share, "pgn": found.to_string() }).to_string());
    }
    Ok(())
}
