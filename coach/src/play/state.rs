//! The score state: everything about a game that is saved, to and from PGN.

use std::time::Duration;

use portcullis_engine::chess::{Color, Game, Move, Position, Variant};
use portcullis_engine::notation::pgn::{Item, Record};
use portcullis_engine::player::{Level, Style};
use portcullis_engine::random::Random;

use super::result::GameResult;
use portcullis_engine::notation::clock::{self, TimeControl};

const DEFAULT_ELO: u16 = 1000;
const ENGINE: &str = "Portcullis";
const PERSON: &str = "Player";
/// The tag for a time control with fractions of a second, which `TimeControl` may not have.
const EXACT_CONTROL: &str = "ExactTimeControl";

/// Where a new game begins.
#[derive(Clone, Debug)]
pub enum Start {
    /// After these moves, if any.
    After(Game),
    /// From this position by the rules of Chess960, or else from a random start.
    Chess960(Option<Position>),
}

/// A game with its players, clocks and result.
#[derive(Clone)]
pub struct GameState {
    /// `None` when two people play.
    pub engine_side: Option<Color>,
    /// The engine's strength.
    pub level: Level,
    /// How it plays at that level.
    pub style: Style,
    /// `None` while the game goes on.
    pub result: Option<GameResult>,
    /// `None` for no clock.
    pub time_control: Option<TimeControl>,
    game: Game,
    /// For each ply, what the mover's clock showed after it.
    times: Vec<Duration>,
    variant: Variant,
    date: String,
    /// How many of the plies were set, as an opening to practise.
    set_plies: usize,
}

impl GameState {
    /// A new game, in which the person is to move.
    pub fn new(start: Start, time_control: Option<TimeControl>) -> Self {
        let (game, variant) = match start {
            Start::After(game) => (game.clone(), game.start().variant_needed()),
            Start::Chess960(position) => {
                (Game::new(position.unwrap_or_else(random_chess960)), Variant::Chess960)
            }
        };
        let base = time_control.as_ref().map_or(Duration::ZERO, TimeControl::base);
        let set_plies = game.history().len();
        Self {
            engine_side: Some(!game.position().turn()),
            level: Level::new(DEFAULT_ELO),
            style: Style::Human,
            result: GameResult::automatic(&game),
            time_control,
            game,
            times: vec![base; set_plies],
            set_plies,
            variant,
            date: chrono::Local::now().format("%Y.%m.%d").to_string(),
        }
    }

    /// Another game between the same sides, from the same position or a new Chess960 start.
    pub(super) fn rematch(&self, level: Level) -> Self {
        let mut opening = self.clone();
        opening.go_back_to(self.set_plies);
        let first = *self.game.start();
        let start = match self.variant {
            Variant::Chess960 => Start::Chess960((!is_first_move(&first)).then_some(first)),
            Variant::Standard => Start::After(opening.game),
        };
        let fresh = Self::new(start, self.time_control.clone());
        Self { engine_side: self.engine_side, level, style: self.style, ..fresh }
    }

    /// The sides that people play.
    pub fn people(&self) -> Vec<Color> {
        Color::ALL.into_iter().filter(|&side| Some(side) != self.engine_side).collect()
    }

    /// FIDE's article 5.2.3 asks this before a draw is agreed. A position that was set up with men
    /// missing has moves behind it.
    pub(super) fn have_both_moved(&self) -> bool {
        self.game.history().len() >= 2 || !is_first_move(self.game.start())
    }

    /// The moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What a side's clock showed after its last move.
    pub fn time_left(&self, color: Color) -> Option<Duration> {
        let mut plies = self.game.history().iter().zip(&self.times);
        let last = plies.rfind(|((before, _), _)| before.turn() == color);
        self.time_control.as_ref().map(|control| last.map_or(control.base(), |(_, &time)| time))
    }

    /// Plays a move that took `thought` to make.
    pub(super) fn play(&mut self, mv: Move, thought: Duration) {
        let left =
            self.time_left(self.game.position().turn()).unwrap_or_default().saturating_sub(thought);
        let number = self.game.position().move_number();
        let bonus = self.time_control.as_ref().map(|control| control.bonus(number));
        self.times.push(left + bonus.unwrap_or_default());
        self.game.play(mv);
        self.result = GameResult::automatic(&self.game);
    }

    fn pass(&mut self) {
        let left = self.time_left(self.game.position().turn()).unwrap_or_default();
        if self.game.pass() {
            self.times.push(left);
        }
    }

    /// Takes back one ply, and with it any result.
    pub(super) fn undo(&mut self) {
        self.game.undo();
        self.times.pop();
        self.set_plies = self.set_plies.min(self.times.len());
        self.result = None;
    }

    /// Takes back all but the first `plies`.
    pub(super) fn go_back_to(&mut self, plies: usize) {
        (plies..self.game.history().len()).for_each(|_| self.undo());
    }

    /// As it is saved.
    pub fn to_record(&self) -> Record {
        let mut record = Record::of(&self.game, self.variant);
        record.set_tag("Event", "Casual game");
        record.set_tag("Date", &self.date);
        for color in Color::ALL {
            record.set_tag(
                &color.to_string(),
                if Some(color) == self.engine_side { ENGINE } else { PERSON },
            );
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
        if let Some(result) = &self.result {
            record.items.push(Item::Comment(result.reason.clone()));
            record.finish(result.winner);
            record.set_tag("Termination", &result.termination);
        }
        record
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
        state
    }

    /// The record's time control, if it is one that [`GameState::from_record`] cannot keep.
    pub fn lost_control(record: &Record) -> Option<&str> {
        control_tag(record).filter(|tag| TimeControl::from_tag(tag).is_none())
    }

    /// A game that names no style was played in the only one that there used to be.
    fn seat_players(&mut self, record: &Record) {
        let is_named = |side: Color, name| record.tag(&side.to_string()) == Some(name);
        let engine = Color::ALL.into_iter().find(|&side| is_named(side, ENGINE));
        let engine_tag = |name| record.tag(&format!("{}{name}", engine?));
        self.level =
            engine_tag("Elo").and_then(|elo| elo.parse().ok()).map_or(self.level, Level::new);
        self.style =
            engine_tag("Style").and_then(|name| name.parse().ok()).unwrap_or(Style::Engine);
        self.engine_side = match engine {
            None if Color::ALL.into_iter().all(|side| is_named(side, PERSON)) => None,
            None => Some(!self.game.position().turn()),
            side => side,
        };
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

fn random_chess960() -> Position {
    let number = Random::unpredictable().below(960);
    Position::chess960(number, number)
}

fn is_first_move(position: &Position) -> bool {
    position.move_number() == 1 && position.occupied().len() == 32
}

fn control_tag(record: &Record) -> Option<&str> {
    let tag = record.tag(EXACT_CONTROL).or(record.tag("TimeControl"));
    tag.filter(|tag| !matches!(tag.trim(), "" | "-" | "?"))
}
