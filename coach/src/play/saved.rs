//! A game as it is saved: PGN, with tags of its own for what the standard has no place for.
//!
//! Users keep these files, so the names and values of the tags never change.

use std::time::Duration;

use super::result::GameResult;
use super::state::{GameState, Question, Start};
use portcullis_engine::chess::{Color, Game};
use portcullis_engine::notation::clock::{self, TimeControl};
use portcullis_engine::notation::pgn::{Item, Record};
use portcullis_engine::player::{Level, Style};

/// The engine's name as a player.
pub const ENGINE: &str = "Portcullis";
const PERSON: &str = "Player";
/// The tag for a time control with fractions of a second, which `TimeControl` may not have.
const EXACT_CONTROL: &str = "ExactTimeControl";
/// Where the engine's book came from, and whose games it is made of.
const BOOK: &str = "Book";
const BOOK_PLAYER: &str = "BookPlayer";
/// The number of plies that were set as an opening.
const SET_PLIES: &str = "SetPlies";
/// It is `1` if the coach has helped, or a move was taken back.
const AIDED: &str = "Aided";
/// The seconds that the side to move has spent on its turn.
const TURN_TIME: &str = "TurnTime";
/// The question that is open.
const QUESTION: &str = "Question";
const QUESTIONS: [(Question, &str); 3] = [
    (Question::TakeBack, "takeback"),
    (Question::Draw(Color::White), "draw offered to White"),
    (Question::Draw(Color::Black), "draw offered to Black"),
];

impl GameState {
    /// As it is saved.
    pub fn to_record(&self) -> Record {
        let mut record = Record::of(self.game(), self.variant);
        record.set_tag("Event", "Casual game");
        record.set_tag("Date", &self.date);
        for color in Color::ALL {
            let name = match self.engine_side {
                Some(engine) if engine == color => ENGINE,
                Some(_) => self.name.as_deref().unwrap_or(PERSON),
                None => PERSON,
            };
            record.set_tag(&color.to_string(), name);
        }
        if let Some(color) = self.engine_side {
            record.set_tag(&format!("{color}Elo"), &self.level.elo().to_string());
            record.set_tag(&format!("{color}Style"), &self.style.to_string());
        }
        if let Some(control) = &self.time_control {
            record.set_tag("TimeControl", &control.to_tag());
            if control.to_exact_tag() != control.to_tag() {
                record.set_tag(EXACT_CONTROL, &control.to_exact_tag());
            }
            let timed = record.items.drain(..).zip(&self.times);
            record.items = timed
                .flat_map(|(mv, &time)| [mv, Item::Comment(clock::to_comment(time))])
                .collect();
        }
        if let Some(result) = self.settled_result() {
            record.items.push(Item::Comment(result.reason.clone()));
            record.finish(result.winner);
            record.set_tag("Termination", &result.termination);
        }
        self.write_progress(&mut record);
        record
    }

    /// What is needed to carry on, beyond the moves and clocks.
    fn write_progress(&self, record: &mut Record) {
        for (tag, value) in [(BOOK, &self.book_source), (BOOK_PLAYER, &self.book_player)] {
            value.iter().for_each(|value| record.set_tag(tag, value));
        }
        if self.set_plies > 0 {
            record.set_tag(SET_PLIES, &self.set_plies.to_string());
        }
        if self.is_aided {
            record.set_tag(AIDED, "1");
        }
        if self.is_clock_running() && self.spent.as_millis() > 0 {
            record.set_tag(TURN_TIME, &(self.spent.as_millis() as f64 / 1000.0).to_string());
        }
        if let Some((_, name)) = QUESTIONS.iter().find(|(known, _)| Some(*known) == self.question) {
            record.set_tag(QUESTION, name);
        }
    }

    fn read_progress(&mut self, record: &Record) {
        self.book_source = record.tag(BOOK).map(str::to_owned);
        self.book_player = record.tag(BOOK_PLAYER).map(str::to_owned);
        let set_plies = record.tag(SET_PLIES).and_then(|plies| plies.parse().ok());
        self.set_plies = set_plies.unwrap_or(0).min(self.times.len());
        self.is_aided |= record.tag(AIDED) == Some("1");
        let is_open = |question: &Question| match question {
            Question::TakeBack => {
                self.last_own_ply().is_some_and(|ply| ply + 1 == self.times.len())
            }
            Question::Draw(_) => self.engine_side.is_none() && self.result.is_none(),
        };
        let named = QUESTIONS.iter().find(|(_, name)| record.tag(QUESTION) == Some(name));
        self.question = named.map(|&(question, _)| question).filter(is_open);
        let seconds = record.tag(TURN_TIME).and_then(|seconds| seconds.parse::<f64>().ok());
        self.spend(Duration::from_millis((seconds.unwrap_or(0.0) * 1000.0).round() as u64));
    }

    /// Any game will do. In one that was not played here, the person takes the side to move.
    pub fn from_record(record: &Record) -> Self {
        let control = control_tag(record).and_then(TimeControl::from_tag);
        let mut state = Self::new(Start::After(Game::new(record.start)), control);
        state.variant = record.variant();
        state.date = record.tag("Date").map_or(state.date, str::to_owned);
        let mut last_remark = None;
        for item in &record.items {
            match item {
                Item::Move(Some(mv)) => state.play(*mv, Duration::ZERO),
                Item::Move(None) => state.pass(),
                Item::Comment(text) => match (clock::from_comment(text), state.times.last_mut()) {
                    (Some(time), Some(last)) => *last = time,
                    _ => last_remark = Some(text.as_str()),
                },
                _ => {}
            }
        }
        state.seat_players(record);
        state.result = state.result.or_else(|| GameResult::recorded(record, last_remark));
        state.read_progress(record);
        state
    }

    /// The record's time control, if it is one that [`GameState::from_record`] cannot keep.
    pub fn lost_control(record: &Record) -> Option<&str> {
        control_tag(record).filter(|tag| TimeControl::from_tag(tag).is_none())
    }

    /// A game that names no style was played in the only one that there used to be.
    fn seat_players(&mut self, record: &Record) {
        let is_named = |side: Color, name| record.tag(&side.to_string()) == Some(name);
        // A person may have taken the engine's name, but has no style.
        let engines = Color::ALL.into_iter().filter(|&side| is_named(side, ENGINE));
        let engine = engines.min_by_key(|side| record.tag(&format!("{side}Style")).is_none());
        let person = engine.and_then(|engine| record.known_tag(&(!engine).to_string()));
        self.name = person.filter(|&name| name != PERSON).map(str::to_owned);
        let engine_tag = |name| record.tag(&format!("{}{name}", engine?));
        self.level =
            engine_tag("Elo").and_then(|elo| elo.parse().ok()).map_or(self.level, Level::new);
        self.style =
            engine_tag("Style").and_then(|name| name.parse().ok()).unwrap_or(Style::Engine);
        self.engine_side = match engine {
            None if Color::ALL.into_iter().all(|side| is_named(side, PERSON)) => None,
            None => Some(!self.game().position().turn()),
            side => side,
        };
        // The moves of a game from elsewhere are not this person's.
        self.is_aided = engine != self.engine_side;
    }

    /// Whether saving it would lose nothing of the record that it was read from. The record may
    /// lack tags, as the saves of earlier releases do.
    pub fn keeps_all_of(&self, record: &Record) -> bool {
        let saved = self.to_record();
        let is_kept = |(name, value): &(String, String)| {
            saved.tag(name) == Some(value)
                || name == "TimeControl" && saved.tag(EXACT_CONTROL) == Some(value)
        };
        record.tags.iter().all(is_kept)
            && (&saved.items, saved.result) == (&record.items, record.result)
    }
}

fn control_tag(record: &Record) -> Option<&str> {
    let tag = record.tag(EXACT_CONTROL).or(record.tag("TimeControl"));
    tag.filter(|tag| !matches!(tag.trim(), "" | "-" | "?"))
}
