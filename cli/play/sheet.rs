//! The score sheet: everything about a game that is saved, to and from PGN.

use std::time::Duration;

use portcullis_engine::chess::{Color, Ending, Game, Move, Position, Variant};
use portcullis_engine::notation::pgn::{Item, Outcome, Record};
use portcullis_engine::player::Level;

use super::DEFAULT_ELO;
use super::clock::{self, TimeControl};

const ENGINE: &str = "Portcullis";
const PERSON: &str = "Player";

/// How a game was decided.
#[derive(Clone)]
pub struct Verdict {
    pub winner: Option<Color>,
    pub reason: String,
}

impl From<Ending> for Verdict {
    fn from(ending: Ending) -> Self {
        Self { winner: ending.winner(), reason: ending.to_string() }
    }
}

pub struct Sheet {
    /// `None` when two people play.
    pub engine_side: Option<Color>,
    pub level: Level,
    pub verdict: Option<Verdict>,
    pub time_control: Option<TimeControl>,
    game: Game,
    /// For each ply, what the mover's clock showed after it.
    times: Vec<Duration>,
    variant: Variant,
    date: String,
}

impl Sheet {
    /// The person has the first move.
    pub fn new(start: Position, variant: Variant, time_control: Option<TimeControl>) -> Self {
        let (game, date) = (Game::new(start), chrono::Local::now().format("%Y.%m.%d").to_string());
        let (engine_side, level, verdict) =
            (Some(!start.turn()), Level::new(DEFAULT_ELO), automatic_verdict(&game));
        Self { engine_side, level, verdict, time_control, game, times: Vec::new(), variant, date }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What a side's clock showed after its last move.
    pub fn time_left(&self, color: Color) -> Option<Duration> {
        let mut plies = self.game.history().iter().zip(&self.times);
        let last = plies.rfind(|((before, _), _)| before.turn() == color);
        self.time_control.map(|control| last.map_or(control.base, |(_, &time)| time))
    }

    /// Plays a move that took `thought` to make.
    pub fn play(&mut self, mv: Move, thought: Duration) {
        let left =
            self.time_left(self.game.position().turn()).unwrap_or_default().saturating_sub(thought);
        self.times
            .push(left + self.time_control.map_or(Duration::ZERO, |control| control.increment));
        self.game.play(mv);
        self.verdict = automatic_verdict(&self.game);
    }

    fn pass(&mut self) {
        let left = self.time_left(self.game.position().turn()).unwrap_or_default();
        if self.game.pass() {
            self.times.push(left);
        }
    }

    /// Takes back one ply, and with it any verdict.
    pub fn undo(&mut self) {
        self.game.undo();
        self.times.pop();
        self.verdict = None;
    }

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
        }
        if let Some(control) = self.time_control {
            record.set_tag("TimeControl", &control.to_tag());
            let timed = record.items.drain(..).zip(&self.times);
            record.items = timed
                .flat_map(|(mv, &time)| [mv, Item::Comment(clock::to_comment(time))])
                .collect();
        }
        if let Some(verdict) = &self.verdict {
            record.items.push(Item::Comment(verdict.reason.clone()));
            record.finish(verdict.winner);
        }
        record
    }

    /// Any game will do. In one that was not played here, the person takes the side to move.
    pub fn from_record(record: &Record) -> Self {
        let is_960 = record.tag("Variant").is_some_and(|name| name.contains("960"));
        let variant = if is_960 { Variant::Chess960 } else { record.start.variant_needed() };
        let mut sheet = Self::new(
            record.start,
            variant,
            record.tag("TimeControl").and_then(TimeControl::from_tag),
        );
        sheet.date = record.tag("Date").map_or(sheet.date, str::to_owned);
        let mut last_remark = None;
        for item in &record.items {
            match item {
                Item::Move(Some(mv)) => sheet.play(*mv, Duration::ZERO),
                Item::Move(None) => sheet.pass(),
                Item::Comment(text) => match (clock::from_comment(text), sheet.times.last_mut()) {
                    (Some(time), Some(last)) => *last = time,
                    _ => last_remark = Some(text.clone()),
                },
                _ => {}
            }
        }
        let named = |name| {
            Color::ALL.into_iter().filter(move |color| record.tag(&color.to_string()) == Some(name))
        };
        let stand_in = Some(!sheet.game.position().turn()).filter(|_| named(PERSON).count() < 2);
        sheet.engine_side = named(ENGINE).next().or(stand_in);
        let elo = named(ENGINE).find_map(|color| record.tag(&format!("{color}Elo"))?.parse().ok());
        sheet.level = elo.map_or(sheet.level, Level::new);
        if record.result != Outcome::Unknown && sheet.verdict.is_none() {
            let winner = Color::ALL.into_iter().find(|&color| record.result == Outcome::Win(color));
            let reason = last_remark
                .unwrap_or_else(|| "The game is over".into())
                .replace(char::is_control, " ");
            sheet.verdict = Some(Verdict { winner, reason });
        }
        sheet
    }
}

fn automatic_verdict(game: &Game) -> Option<Verdict> {
    game.ending().filter(|ending| !ending.needs_claim()).map(Verdict::from)
}
