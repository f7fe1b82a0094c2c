//! The drill. A deck is always passed as its PGN, since another tab may have changed it.

use chrono::Local;
use portcullis_coach::drill::{Date, Deck, Exercise, Puzzle};
use portcullis_coach::play::{COACH_NODES, read_move};
use portcullis_coach::view;
use portcullis_coach::{Coach, line_text};
use portcullis_engine::chess::Game;
use portcullis_engine::notation::decode;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

fn today() -> Date {
    Local::now().date_naive()
}

/// A deck with the new puzzles of a file added.
#[wasm_bindgen]
pub fn add_puzzles(deck: &str, file: &[u8]) -> Result<String, JsError> {
    let (mut deck, more) = (Deck::read(deck)?, Deck::read(&decode(file))?);
    let added = more.puzzles().filter(|&puzzle| deck.add(puzzle.clone())).count();
    let known = more.puzzles().count() - added;
    let pgn = deck.to_string();
    Ok(json!({ "pgn": pgn, "added": added, "known": known, "warnings": more.warnings }).to_string())
}

/// How many puzzles there are, and when they are due.
#[wasm_bindgen]
pub fn count_puzzles(deck: &str) -> Result<String, JsError> {
    let deck = Deck::read(deck)?;
    let counts = json!({
        "total": deck.puzzles().count(),
        "due": deck.due(today()).len(),
        "nextDue": deck.next_due().map(|date| date.to_string()),
    });
    Ok(counts.to_string())
}

/// A try at the first puzzle that is due.
#[wasm_bindgen]
pub struct Drill {
    puzzle: Puzzle,
    exercise: Exercise,
}

#[wasm_bindgen]
impl Drill {
    #[wasm_bindgen(constructor)]
    pub fn new(deck: &str) -> Result<Self, JsError> {
        let due = Deck::read(deck)?.due(today()).into_iter().next();
        let puzzle = due.ok_or_else(|| JsError::new("no puzzle is due"))?;
        Ok(Self { exercise: Exercise::new(puzzle.clone()), puzzle })
    }

    pub fn question(&self) -> String {
        let position = self.puzzle.position();
        let question = json!({
            "text": self.exercise.question(),
            "title": self.puzzle.title(),
            "fen": view::fen_of(position),
            "start": view::diagram(position),
            "choices": view::choices(position),
            "played": self.puzzle.played().map(|mv| view::step(position, Some(mv))),
        });
        question.to_string()
    }

    pub fn attempt(&mut self, text: &str) -> Result<String, JsError> {
        let position = self.puzzle.position();
        let mv = read_move(&Game::new(*position), text)?;
        let attempt = self.exercise.attempt(&mut Coach::new(COACH_NODES)?, mv);
        let mut step = json!(view::step(position, Some(mv)));
        step["refutation"] = json!(view::steps(&position.after(mv), &attempt.refutation));
        Ok(self.reply(&attempt.text, step, attempt.solves))
    }

    pub fn answer(&mut self) -> String {
        let text = self.exercise.answer();
        let step = view::step(self.puzzle.position(), self.puzzle.line().first().copied());
        self.reply(&text, json!(step), true)
    }

    /// The page has its own way to show the solution and the refutation, so the text goes without.
    fn reply(&self, text: &str, step: Value, is_over: bool) -> String {
        let (position, line) = (self.puzzle.position(), self.puzzle.line());
        let text = text.split("\nRefutation:").next().unwrap_or(text);
        let text = text.replacen(&line_text(position, line), &line_text(position, &line[..1]), 1);
        let solution = is_over.then(|| view::steps(position, line));
        json!({ "text": text, "move": step, "solution": solution }).to_string()
    }

    pub fn hint(&mut self) -> String {
        let square = self.puzzle.line().first().map(|mv| mv.from().to_string());
        json!({ "text": self.exercise.hint(), "square": square }).to_string()
    }

    /// The deck with this try recorded, and when the puzzle is due again.
    pub fn record(&self, deck: &str) -> Result<String, JsError> {
        let mut deck = Deck::read(deck)?;
        let due = deck.grade(&self.puzzle, self.exercise.grade(), today());
        Ok(json!({ "pgn": deck.to_string(), "due": due.map(|date| date.to_string()) }).to_string())
    }
}
