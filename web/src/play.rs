//! A coached game, with its events and state as JSON.

use portcullis_coach::play::{
    Awaiting, CoachedGame, Event, GameState, HintStep, Preferences, Start,
};
use portcullis_coach::view;
use portcullis_coach::{Hint, Judged, Threat};
use portcullis_engine::chess::{Color, Game, Move, Square, Variant};
use portcullis_engine::eval::material;
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::notation::{coordinate, fen};
use portcullis_engine::player::Level;
use portcullis_engine::random::Random;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::games::read_record;
use crate::given;

/// The choices for a new game, as a form has them. An empty text means none.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Setup {
    pub level: u16,
    /// `White`, `Black`, `Random` or `Both`.
    pub side: String,
    pub clock: String,
    pub opening: String,
    pub fen: String,
    pub chess960: bool,
}

#[wasm_bindgen]
impl Setup {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Tells of any repairs to the FEN in `notes`.
    fn start(&self, notes: &mut Vec<String>) -> Result<Start, JsError> {
        let variant = if self.chess960 { Variant::Chess960 } else { Variant::Standard };
        let reading = given(&self.fen).map(|text| fen::read(text, variant)).transpose()?;
        notes.extend(reading.iter().flat_map(|reading| &reading.repairs).map(ToString::to_string));
        match (given(&self.opening), reading.map(|reading| reading.position), variant) {
            (None, position, Variant::Chess960) => Ok(Start::Chess960(position)),
            (None, position, _) => Ok(Start::After(position.map(Game::new).unwrap_or_default())),
            (Some(name), None, Variant::Standard) => Ok(Start::After(Opening::game_named(name)?)),
            _ => Err(JsError::new("an opening cannot go with a FEN or with Chess960")),
        }
    }
}

#[wasm_bindgen]
pub fn opening_names() -> Vec<String> {
    Opening::names().into_iter().map(str::to_owned).collect()
}

#[wasm_bindgen]
pub struct Play {
    coached: CoachedGame,
    /// What has happened since the last report.
    news: Vec<Value>,
}

#[wasm_bindgen]
impl Play {
    pub fn begin(setup: Setup, coach: bool, pace: bool) -> Result<Self, JsError> {
        let mut notes = Vec::new();
        let clock = given(&setup.clock).map(str::parse).transpose().map_err(JsError::new)?;
        let mut state = GameState::new(setup.start(&mut notes)?, clock);
        state.level = Level::new(setup.level);
        state.engine_side = match setup.side.as_str() {
            "White" => Some(Color::Black),
            "Black" => Some(Color::White),
            "Random" => Random::unpredictable().choose(&Color::ALL).copied(),
            _ => None,
        };
        let mut play = Self::seat(state, coach, pace)?;
        play.news.extend(notes.iter().map(|note| json!({ "kind": "note", "text": note })));
        Ok(play)
    }

    pub fn resume(pgn: &str, coach: bool, pace: bool) -> Result<Self, JsError> {
        Self::seat(GameState::from_record(&read_record(pgn)?), coach, pace)
    }

    fn seat(state: GameState, warns_of_blunders: bool, is_paced: bool) -> Result<Self, JsError> {
        let (coached, events) =
            CoachedGame::begin(state, Preferences { warns_of_blunders, is_paced })?;
        Ok(Self { coached, news: events.iter().map(news).collect() })
    }

    /// A move or a command, as the terminal takes it.
    pub fn request(&mut self, line: &str) {
        let events = match line.parse() {
            Ok(request) => self.coached.request(request),
            Err(refusal) => vec![refusal.into()],
        };
        self.news.extend(events.iter().map(news));
    }

    pub fn proceed(&mut self) {
        self.news.extend(self.coached.proceed().iter().map(news));
    }

    /// The news, and how things stand.
    pub fn report(&mut self) -> String {
        let coached = &self.coached;
        let state = coached.shown();
        let game = state.game();
        let record = coached.state().to_record();
        let may_move = matches!(coached.awaiting(), Awaiting::Move | Awaiting::Attempt);
        let report = json!({
            "news": std::mem::take(&mut self.news),
            "awaiting": format!("{:?}", coached.awaiting()),
            "dueIn": coached.due_in().map(|time| time.as_micros().div_ceil(1000) as u64),
            "pgn": record.to_string(),
            "heading": view::heading(&record),
            "details": view::details(&record, Opening::of(coached.state().game())),
            "fen": view::fen_of(game.start()),
            "start": view::diagram(game.start()),
            "moves": view::played(game),
            "choices": may_move.then(|| view::choices(game.position())),
            "seats": Color::ALL.map(|side| self.seat_of(side)),
            "coach": coached.preferences().warns_of_blunders,
            "nextLevel": coached.suggested_level().elo(),
        });
        report.to_string()
    }

    fn seat_of(&self, side: Color) -> Value {
        let state = self.coached.shown();
        let position = state.game().position();
        let is_mover = position.turn() == side;
        let running = self.coached.time_left().filter(|_| is_mover);
        let has_flagged = is_mover && state.result.as_ref().is_some_and(|end| end.is_on_time());
        let time = if has_flagged { Some(Default::default()) } else { state.time_left(side) };
        json!({
            "level": (state.engine_side == Some(side)).then(|| state.level.elo()),
            "lead": material(position) / if is_mover { 100 } else { -100 },
            "time": running.or(time).map(|time| time.as_millis() as u64),
            "isRunning": running.is_some(),
        })
    }
}

/// An event's sentence, and what to draw for it.
fn news(event: &Event) -> Value {
    let text = event.to_string();
    match event {
        Event::NewGame | Event::Copied => json!({ "kind": "newGame" }),
        Event::Turn => json!({ "kind": "turn" }),
        Event::Refused { .. } => json!({ "kind": "refusal", "text": text }),
        Event::Ended { .. } => json!({ "kind": "ending", "text": text }),
        Event::Opening(_) => json!({ "kind": "aside", "text": text }),
        Event::Explained(judged) => {
            json!({ "kind": "verdict", "text": text.lines().next(), "move": view::verdict(judged) })
        }
        Event::Blunder(judged) | Event::Attempt { judged, .. } => {
            json!({ "kind": "verdict", "text": text, "move": without_answer(judged) })
        }
        Event::Hint { hint, step } => note(&text, hint_drawings(hint, *step)),
        Event::Threat { threat, .. } => {
            note(&text, threat.iter().flat_map(threat_drawings).collect())
        }
        Event::Moment { error, .. } => {
            note(&text, error.played.iter().map(|&mv| arrow("bad", mv)).collect())
        }
        _ => note(&text, Vec::new()),
    }
}

fn note(text: &str, drawings: Vec<Value>) -> Value {
    json!({ "kind": "note", "text": text, "drawings": drawings })
}

/// The person is still to find the better move.
fn without_answer(judged: &Judged) -> view::Verdict {
    view::verdict(&Judged { better: Vec::new(), advice: None, ..judged.clone() })
}

fn hint_drawings(hint: &Hint, step: HintStep) -> Vec<Value> {
    match step {
        HintStep::Idea => Vec::new(),
        HintStep::Piece => vec![ring("good", hint.mv.from())],
        HintStep::Answer => {
            let targets = hint.targets.iter().map(|&square| ring("note", square));
            let threat = hint.threat.iter().flat_map(threat_drawings);
            targets.chain(threat).chain([arrow("good", hint.mv)]).collect()
        }
    }
}

fn threat_drawings(threat: &Threat) -> Vec<Value> {
    let targets = threat.targets.iter().map(|&square| ring("bad", square));
    targets.chain([arrow("bad", threat.mv)]).collect()
}

fn arrow(kind: &str, mv: Move) -> Value {
    let to = coordinate::target(mv, Variant::Standard);
    json!({ "kind": kind, "from": mv.from().to_string(), "to": to.to_string() })
}

fn ring(kind: &str, square: Square) -> Value {
    json!({ "kind": kind, "to": square.to_string() })
}
