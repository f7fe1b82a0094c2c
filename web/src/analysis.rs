//! Any position: its legal moves, the coach's verdict on one, and a search that goes on meanwhile.

use std::rc::Rc;
use std::time::Duration;

use portcullis_coach::play::{COACH_NODES, read_move};
use portcullis_coach::view;
use portcullis_coach::{Coach, chances, rescaled, score_text};
use portcullis_engine::chess::{Game, Position, Variant};
use portcullis_engine::notation::fen;
use portcullis_engine::search::{Analysis, Control, Limits, Line, Report, Searcher, Settings};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{emit, given};

const HASH_MEGABYTES: usize = 32;
const LINES: usize = 3;
/// Of each line.
const SHOWN_PLIES: usize = 8;
/// A page that is left open should not drain a battery.
const LONGEST_SEARCH: Duration = Duration::from_secs(30);
/// Shallower iterations come too fast to be read.
const LEAST_SHOWN_DEPTH: u8 = 6;

/// A position, and moves from it in any spelling.
#[wasm_bindgen]
pub struct Variation {
    game: Game,
    repairs: Vec<String>,
}

#[wasm_bindgen]
impl Variation {
    /// With no FEN, it begins at the usual start.
    #[wasm_bindgen(constructor)]
    pub fn new(fen: &str, moves: Vec<String>) -> Result<Self, JsError> {
        let mut variation = Self { game: Game::default(), repairs: Vec::new() };
        if let Some(fen) = given(fen) {
            let reading = fen::read(fen, Variant::Standard)?;
            variation.game = Game::new(reading.position);
            variation.repairs.extend(reading.repairs.iter().map(ToString::to_string));
        }
        for text in &moves {
            if text != "--" || !variation.game.pass() {
                variation.game.play(read_move(&variation.game, text)?);
            }
        }
        Ok(variation)
    }

    pub fn describe(&self) -> String {
        let game = &self.game;
        let description = json!({
            "fen": view::fen_of(game.start()),
            "lastFen": view::fen_of(game.position()),
            "start": view::diagram(game.start()),
            "moves": view::played(game),
            "choices": view::choices(game.position()),
            "ending": game.ending().map(|ending| ending.to_string()),
            "repairs": self.repairs,
        });
        description.to_string()
    }

    /// The verdict on its last move.
    pub fn judge(&self) -> Result<String, JsError> {
        let judged = Coach::new(COACH_NODES)?.judge_last(&self.game);
        let judged = judged.ok_or_else(|| JsError::new("there is no move to judge"))?;
        let mut verdict = view::verdict(&judged);
        verdict["remark"] = judged.why().lines().next().into();
        Ok(verdict.to_string())
    }
}

/// Ends a search, while that is paused.
#[wasm_bindgen]
pub struct StopHandle(Rc<Control>);

#[wasm_bindgen]
impl StopHandle {
    pub fn stop(&self) {
        self.0.stop();
    }
}

#[wasm_bindgen]
pub struct Analyser {
    searcher: Searcher,
    game: Game,
    control: Rc<Control>,
}

#[wasm_bindgen]
impl Analyser {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        let searcher = Searcher::new(HASH_MEGABYTES)?;
        Ok(Self { searcher, game: Game::default(), control: Rc::default() })
    }

    /// Chooses what [`Analyser::search`] looks at.
    pub fn prepare(&mut self, variation: Variation) -> StopHandle {
        self.game = variation.game;
        self.control = Rc::default();
        StopHandle(Rc::clone(&self.control))
    }

    /// Emits the best lines after each iteration. It pauses.
    pub fn search(&mut self) {
        let mut settings = Settings::default();
        settings.lines = LINES;
        let mut limits = Limits::default();
        limits.move_time = Some(LONGEST_SEARCH);
        let root = self.game.position();
        let mut listener = |report| match report {
            Report::Progress(found) if found.depth >= LEAST_SHOWN_DEPTH => tell(root, &found),
            _ => {}
        };
        let found =
            self.searcher.search(&self.game, &settings, &limits, &self.control, &mut listener);
        if found.best_move().is_some() {
            tell(root, &found);
        }
    }
}

fn tell(root: &Position, found: &Analysis) {
    let describe = |line: &Line| {
        let score = rescaled(line.score, root);
        json!({
            "evaluation": score_text(score, root.turn()),
            "chances": chances(score).round(),
            "moves": view::steps(root, &line.moves[..line.moves.len().min(SHOWN_PLIES)]),
        })
    };
    let lines: Value = found.lines.iter().map(describe).collect();
    emit(&json!({ "fen": view::fen_of(root), "depth": found.depth, "lines": lines }).to_string());
}
