//! The game on the Play screen.

use std::time::Duration;

use anyhow::{Context, Result};
use portcullis_coach::Explanation;
use portcullis_coach::play::{
    Awaiting, CoachedGame, Event, GameState, Preferences, Request, Setup, SideChoice, Status,
};
use portcullis_coach::tree::Tree;
use portcullis_coach::view::{self, Badge, Choice, Premoves, Step, TreeView};
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::player::Level;
use serde::Serialize;
use ts_rs::TS;

use crate::border::{Bytes, Calls};
use crate::input::read_record;
use crate::opponent::{BookChoice, BookSummary, OpenBook};

pub fn offer(calls: &mut Calls) {
    calls.function("openingNames", opening_names);
    calls.function("firstVisit", first_visit);
    calls.method("openBook", Play::open_book);
    calls.method("begin", Play::begin);
    calls.method("resume", Play::resume);
    calls.method("request", Play::request);
    calls.method("typed", Play::typed);
    calls.method("proceed", Play::proceed);
    calls.method("setPaused", Play::set_paused);
    calls.method("noteHelp", Play::note_help);
}

fn opening_names() -> Result<Vec<&'static str>> {
    Ok(Opening::names().into_iter().collect())
}

/// What has happened in the game, and how it stands.
#[derive(Serialize, TS)]
struct GameReport {
    news: Vec<News>,
    status: Status,
    /// The game as it is saved.
    pgn: String,
    /// How many of its plies lead to the position on the board. At a key moment, that is not all.
    ply: usize,
    details: Vec<String>,
    /// What the person could move next, while the engine has the turn.
    premoves: Vec<Premoves>,
}

/// An event, with its words and what to draw for it.
#[derive(Serialize, TS)]
struct News {
    event: Event,
    text: String,
    explanation: Option<Explanation>,
    /// How many of the game's plies lead to the position that it is about.
    ply: usize,
    /// The move in that position that it judges, which need not have been played.
    judged: Option<Step>,
    mark: Option<Badge>,
}

/// The game that a first visit shows, so that the board takes a move before the engine has arrived.
#[derive(Serialize, TS)]
struct FirstVisit {
    setup: Setup,
    /// The weakest and the strongest.
    levels: [u16; 2],
    status: Status,
    tree: TreeView,
    choices: Vec<Choice>,
}

fn first_visit() -> Result<FirstVisit> {
    let setup = Setup { side: Some(SideChoice::White), ..Setup::default() };
    let preferences = Preferences { warns_of_blunders: true, is_paced: true };
    let (coached, _) = CoachedGame::begin(setup.game()?.0, preferences)?;
    Ok(FirstVisit {
        setup,
        levels: [Level::WEAKEST, Level::STRONGEST],
        status: coached.status(),
        tree: view::tree(&Tree::read(&coached.state().to_record())),
        choices: view::choices(coached.state().game().position()),
    })
}

#[derive(Default)]
struct Play {
    coached: Option<CoachedGame>,
    /// The last that was opened.
    book: Option<OpenBook>,
}

impl Play {
    fn open_book(&mut self, choice: BookChoice, files: Vec<Bytes>) -> Result<BookSummary> {
        self.book = None;
        let (book, summary) = OpenBook::read(choice, &files)?;
        self.book = Some(book);
        Ok(summary)
    }

    /// A set-up that fails leaves the last game as it was.
    fn begin(
        &mut self,
        setup: Setup,
        preferences: Preferences,
        uses_book: bool,
    ) -> Result<GameReport> {
        let (state, repairs) = setup.game()?;
        let mut report = self.seat(state, preferences, uses_book)?;
        report.details.extend(repairs);
        Ok(report)
    }

    /// `spent` is the milliseconds that the mover's clock has run since the game was saved.
    fn resume(
        &mut self,
        pgn: String,
        preferences: Preferences,
        spent: u32,
        uses_book: bool,
    ) -> Result<GameReport> {
        let mut state = GameState::from_record(&read_record(&pgn)?);
        state.spend(Duration::from_millis(spent.into()));
        self.seat(state, preferences, uses_book)
    }

    fn seat(
        &mut self,
        mut state: GameState,
        preferences: Preferences,
        uses_book: bool,
    ) -> Result<GameReport> {
        self.book.iter().filter(|_| uses_book).for_each(|book| book.seat_in(&mut state));
        let (coached, events) = CoachedGame::begin(state, preferences)?;
        self.coached = Some(coached);
        self.step(|_| events)
    }

    fn step(&mut self, step: impl FnOnce(&mut CoachedGame) -> Vec<Event>) -> Result<GameReport> {
        let coached = self.coached.as_mut().context("no game has begun")?;
        let events = step(coached);
        coached.wait_for_first_move();
        Ok(report(coached, events))
    }

    fn request(&mut self, request: Request) -> Result<GameReport> {
        self.step(|coached| coached.request(request))
    }

    /// A move or a command, as the terminal takes it.
    fn typed(&mut self, line: String) -> Result<GameReport> {
        match line.parse() {
            Ok(request) => self.request(request),
            Err(refusal) => self.step(|_| vec![refusal.into()]),
        }
    }

    fn proceed(&mut self) -> Result<GameReport> {
        self.step(CoachedGame::proceed)
    }

    fn set_paused(&mut self, is_paused: bool) -> Result<GameReport> {
        self.change(if is_paused { CoachedGame::pause } else { CoachedGame::unpause })
    }

    fn note_help(&mut self) -> Result<GameReport> {
        self.change(CoachedGame::note_help)
    }

    fn change(&mut self, change: fn(&mut CoachedGame)) -> Result<GameReport> {
        self.step(|coached| {
            change(coached);
            Vec::new()
        })
    }
}

fn report(coached: &CoachedGame, events: Vec<Event>) -> GameReport {
    let (record, game) = (coached.saved().to_record(), coached.shown().game());
    let is_engines_turn = coached.awaiting() == Awaiting::Engine
        && coached.state().engine_side == Some(game.position().turn());
    GameReport {
        news: events.into_iter().map(|event| news(coached, event)).collect(),
        status: coached.status(),
        pgn: record.to_string(),
        ply: game.history().len(),
        details: view::details(&record, Opening::of(coached.state().game())),
        premoves: if is_engines_turn { view::premoves(game.position()) } else { Vec::new() },
    }
}

fn news(coached: &CoachedGame, event: Event) -> News {
    let game = coached.shown().game();
    let explanation = event.explanation(game.position());
    let about = explanation.as_ref().map_or(game.position(), |explanation| &explanation.position);
    let earlier = game.history().iter().rposition(|(before, _)| before == about);
    let judged = match &event {
        Event::Explained(judged) | Event::Blunder(judged) | Event::Attempt { judged, .. } => {
            Some(judged)
        }
        _ => None,
    };
    News {
        text: event.to_string(),
        ply: earlier.filter(|_| about != game.position()).unwrap_or(game.history().len()),
        judged: judged.map(|judged| view::step(&judged.before, judged.played)),
        mark: judged.and_then(|judged| judged.shown_mark()).map(Badge::from),
        explanation,
        event,
    }
}
