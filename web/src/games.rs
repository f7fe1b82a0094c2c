//! Games as PGN: reading a file of them, and reviewing one.

use portcullis_coach::view;
use portcullis_coach::{Reviewer, Reviewing};
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::notation::pgn::{Reader, Record};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// A quick review takes this many times fewer nodes.
const HASTE: u64 = 8;

/// The game of a text that was written here.
pub fn read_record(pgn: &str) -> Result<Record, JsError> {
    Ok(Reader::new(pgn.as_bytes()).next().ok_or_else(|| JsError::new("there is no game"))???)
}

/// The games of a file, each as PGN of its own, and whatever was amiss.
#[wasm_bindgen]
pub fn read_games(file: &[u8]) -> String {
    let mut games = Vec::new();
    let mut warnings = Vec::new();
    let mut reader = Reader::new(file);
    while let Some(entry) = reader.next() {
        warnings.extend(reader.warnings().iter().map(ToString::to_string));
        let record = match entry {
            Ok(Ok(record)) => Some(record),
            Ok(Err(damaged)) => {
                let fate = if damaged.readable.is_some() { "read up to there" } else { "left out" };
                warnings.push(format!("{damaged}; the game is {fate}"));
                damaged.readable.map(|record| *record)
            }
            Err(error) => {
                warnings.push(error.to_string());
                None
            }
        };
        games.extend(record.map(|record| {
            json!({
                "pgn": record.to_string(),
                "heading": view::heading(&record),
                "details": view::details(&record, Opening::of(&record.game())),
            })
        }));
    }
    warnings.extend(reader.encoding_warning());
    json!({ "games": games, "warnings": warnings }).to_string()
}

/// The review of one game, in steps between which the page can cancel it.
#[wasm_bindgen]
pub struct GameReview {
    record: Record,
    reviewing: Reviewing,
}

#[wasm_bindgen]
impl GameReview {
    #[wasm_bindgen(constructor)]
    pub fn new(pgn: &str, is_quick: bool) -> Result<Self, JsError> {
        let record = read_record(pgn)?;
        let nodes = Reviewer::DEFAULT_NODES / if is_quick { HASTE } else { 1 };
        Ok(Self { reviewing: Reviewing::new(&record.game(), nodes)?, record })
    }

    /// Searches one position. After the last, it gives the annotated PGN and the game to show.
    pub fn step(&mut self) -> Option<String> {
        let mut review = self.reviewing.step()?;
        review.annotate(&mut self.record);
        let game = view::reviewed_game(&self.record, &review);
        Some(json!({ "pgn": self.record.to_string(), "game": game }).to_string())
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.reviewing.progress()
    }
}
