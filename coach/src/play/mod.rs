//! One game with a person: turns, clocks, take-backs, draw offers, hints and key moments.
//!
//! A [`CoachedGame`] takes [`Request`]s and returns [`Event`]s. It never prints and never waits, so the
//! terminal and the page only present it. What it does of its own accord, such as the engine's move
//! or the fall of a flag, happens in [`CoachedGame::proceed`], which a client calls when
//! [`CoachedGame::due_in`] says.
//!
//! ```
//! use portcullis_coach::play::{Awaiting, CoachedGame, Event, Preferences, Request, Setup};
//!
//! let setup = Setup { level: 1200, opening: "Italian Game".into(), ..Setup::default() };
//! let preferences = Preferences { warns_of_blunders: true, is_paced: false };
//! let (mut game, _) = CoachedGame::begin(setup.game()?.0, preferences)?;
//!
//! // The person has Black, and puts the queen where a knight takes it. The coach looks at the move.
//! game.request("Qh4".parse()?);
//! assert!(matches!(game.proceed()[..], [Event::Blunder(_)]));
//! assert_eq!(game.awaiting(), Awaiting::TakeBack);
//!
//! game.request(Request::Yes);
//! game.request("Bc5".parse()?);
//! while game.awaiting() == Awaiting::Engine {
//!     game.proceed().iter().for_each(|event| println!("{event}"));
//! }
//! assert!(game.saved().to_record().to_string().contains("3. Bc4 Bc5 4. "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This module has the turns. `endings` has the ways to end a game, `coaching` the help during it,
//! and `key_moments` what follows it.

mod coaching;
mod endings;
mod event;
mod key_moments;
mod opponent;
mod rating;
mod request;
mod result;
mod saved;
mod setup;
mod side;
mod sparring;
mod state;
mod status;
mod typed;

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use crate::HintStep;
pub use event::Event;
pub use rating::{Rating, RunningRating};
pub use request::{Refusal, Request, Whose, split_command};
pub use result::GameResult;
pub(crate) use saved::ENGINE;
pub use setup::{Setup, SetupError, SideChoice};
pub use sparring::Sparring;
pub(crate) use state::is_first_move;
pub use state::{GameState, Start};
pub use status::{Seat, Status};
pub use typed::read_move;

use crate::{Coach, Hint, Judged, Review};
use key_moments::Moment;
use opponent::Opponent;
use portcullis_engine::chess::{Color, Game, Move};
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::platform::Instant;
use portcullis_engine::player::Level;
use state::Question;

/// What the coach spends on a position.
pub const COACH_NODES: u64 = 150_000;
/// The rating points between one suggested level and the next.
const LEVEL_STEP: u16 = 100;

/// How the person wants to play, apart from what a saved game records.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, TS)]
pub struct Preferences {
    /// Whether the coach stops the game after a blunder.
    #[serde(rename = "coach")]
    pub warns_of_blunders: bool,
    /// Whether the engine takes a person's time.
    #[serde(rename = "pace")]
    pub is_paced: bool,
}

/// What a coached game needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub enum Awaiting {
    /// A person's move.
    Move,
    /// [`CoachedGame::proceed`], for the coach's look at a move or for the engine's turn.
    Engine,
    /// Yes or no: whether to take back a blunder. No clock runs.
    TakeBack,
    /// Yes or no: whether the other person accepts a draw.
    DrawAnswer,
    /// A better move at a key moment.
    Attempt,
    /// Nothing: the game is over.
    Nothing,
}

enum Phase {
    /// The state says whose turn it is, or how the game ended.
    Turn,
    /// The coach has yet to look at the move that was just played.
    Unchecked,
    Stopped(Box<Judged>),
    /// The engine has chosen a move, and plays it when its turn has lasted so long.
    Pausing(Move, Duration),
    /// To this side.
    DrawOffered(Color),
    Retrying(Box<Moment>),
}

/// A game between a person and the engine, or two people, with the coach beside them.
pub struct CoachedGame {
    state: GameState,
    preferences: Preferences,
    opponent: Opponent,
    coach: Coach,
    phase: Phase,
    /// `None` while the game is paused.
    turn_began: Option<Instant>,
    /// The hint for the position that is shown, and its last step that was given.
    hint: Option<(Hint, HintStep)>,
    /// The opening that was last named.
    opening: Option<Opening>,
    /// Whether the book has yet to be left.
    is_in_book: bool,
    /// The level for the next game, if the client has chosen one.
    next_level: Option<Level>,
    /// Of the game as it stands, once that is needed.
    review: Option<Review>,
    /// The key moment that a retry with no number goes to.
    next_moment: usize,
    /// What the client has yet to be told.
    events: Vec<Event>,
}

impl CoachedGame {
    /// Starts the clock. The events are those of the first turn, or of the question that was open
    /// when the game was saved.
    pub fn begin(state: GameState, preferences: Preferences) -> io::Result<(Self, Vec<Event>)> {
        let mut coached = Self {
            opponent: Opponent::new()?,
            coach: Coach::new(COACH_NODES)?,
            is_in_book: state.game().history().len() == state.set_plies,
            next_level: None,
            state,
            preferences,
            phase: Phase::Turn,
            turn_began: Some(Instant::now()),
            hint: None,
            opening: None,
            review: None,
            next_moment: 0,
            events: Vec::new(),
        };
        match coached.state.question {
            Some(Question::TakeBack) => {
                coached.opening = Opening::of(coached.state.game());
                coached.phase = Phase::Unchecked;
                coached.check_for_blunder();
            }
            Some(Question::Draw(side)) => {
                coached.begin_turn();
                coached.phase = Phase::DrawOffered(side);
                coached.events.push(Event::DrawOffered { side });
            }
            None => coached.begin_turn(),
        }
        let events = coached.take_events();
        Ok((coached, events))
    }

    /// The game, apart from the time that has passed since the turn began or was resumed.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// The game as it should be saved at this moment, to carry on exactly.
    pub fn saved(&self) -> GameState {
        let mut state = self.state.clone();
        state.spend(self.elapsed());
        state
    }

    /// Stops the clock and the engine, until [`CoachedGame::unpause`] or the next request.
    pub fn pause(&mut self) {
        self.state.spend(self.elapsed());
        self.turn_began = None;
    }

    /// Pauses at no cost in time, if a person has yet to make the game's first move.
    pub fn wait_for_first_move(&mut self) {
        if self.awaiting() == Awaiting::Move
            && self.state.game().history().len() == self.state.set_plies
        {
            self.turn_began = None;
        }
    }

    /// Lets a paused game go on.
    pub fn unpause(&mut self) {
        self.turn_began.get_or_insert_with(Instant::now);
    }

    /// The time since the turn began or was resumed.
    pub fn elapsed(&self) -> Duration {
        self.turn_began.map_or(Duration::ZERO, |began| began.elapsed())
    }

    /// Marks a game in progress as aided, for help that a client gives by itself.
    pub fn note_help(&mut self) {
        self.state.is_aided |= self.state.result.is_none();
    }

    /// The game that a hint or a threat is about. While the coach has stopped the game, it is the one
    /// before the blunder.
    pub fn asked_about(&self) -> Game {
        let mut game = self.shown().game().clone();
        if self.awaiting() == Awaiting::TakeBack {
            game.undo();
        }
        game
    }

    /// The game as it should be shown: at a key moment, as it stood then.
    pub fn shown(&self) -> &GameState {
        match &self.phase {
            Phase::Retrying(moment) => &moment.then,
            _ => &self.state,
        }
    }

    /// As they stand, after any request that changed them.
    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    /// What it needs next.
    pub fn awaiting(&self) -> Awaiting {
        match self.phase {
            Phase::Unchecked | Phase::Pausing(..) => Awaiting::Engine,
            Phase::Stopped(_) => Awaiting::TakeBack,
            Phase::DrawOffered(_) => Awaiting::DrawAnswer,
            Phase::Retrying(_) => Awaiting::Attempt,
            Phase::Turn if self.state.result.is_some() => Awaiting::Nothing,
            Phase::Turn if self.state.engine_side == Some(self.turn()) => Awaiting::Engine,
            Phase::Turn => Awaiting::Move,
        }
    }

    /// On the mover's clock, if it is running.
    pub fn time_left(&self) -> Option<Duration> {
        let at_start = self.state.time_left(self.turn())?;
        (self.state.is_clock_running() && self.turn_began.is_some())
            .then(|| at_start.saturating_sub(self.elapsed()))
    }

    /// The time until [`CoachedGame::proceed`] has something to do, if no request comes first.
    pub fn due_in(&self) -> Option<Duration> {
        match self.phase {
            _ if self.turn_began.is_none() => None,
            Phase::Pausing(_, length) => Some(length.saturating_sub(self.elapsed())),
            _ if self.awaiting() == Awaiting::Engine => Some(Duration::ZERO),
            _ => self.time_left(),
        }
    }

    /// Takes one step, if one is due.
    pub fn proceed(&mut self) -> Vec<Event> {
        if self.due_in() == Some(Duration::ZERO) && !self.flag_has_fallen() {
            match self.phase {
                Phase::Unchecked => self.check_for_blunder(),
                Phase::Pausing(mv, _) => self.engine_plays(mv),
                _ => self.engine_chooses(),
            }
        }
        self.take_events()
    }

    /// Carries out a request. One that cannot be ends its events with [`Event::Refused`]. One that
    /// comes after the fall of the flag only brings the news of that.
    pub fn request(&mut self, request: Request) -> Vec<Event> {
        self.unpause();
        if !self.flag_has_fallen() {
            let outcome = match self.awaiting() {
                Awaiting::DrawAnswer => self.answer_offer(&request),
                awaiting => self.obey(awaiting, request),
            };
            self.events.extend(outcome.err().map(Event::from));
        }
        self.take_events()
    }

    /// Ends every step, and brings the state up to date with it.
    fn take_events(&mut self) -> Vec<Event> {
        self.state.question = match self.phase {
            Phase::Unchecked | Phase::Stopped(_) => Some(Question::TakeBack),
            Phase::DrawOffered(side) => Some(Question::Draw(side)),
            _ => None,
        };
        if self.events.iter().any(Event::is_help) {
            self.note_help();
        }
        std::mem::take(&mut self.events)
    }

    fn obey(&mut self, awaiting: Awaiting, request: Request) -> Result<(), Refusal> {
        use Awaiting::{Attempt, Nothing, TakeBack};
        match (awaiting, request) {
            (
                TakeBack,
                answer @ (Request::Yes | Request::No | Request::Undo | Request::Why(None)),
            )
            | (TakeBack, answer @ (Request::Move(_) | Request::Draw(_))) => {
                self.answer_stop(&answer)?
            }
            (Attempt, Request::Move(text)) => self.attempt(&text)?,
            (Attempt, Request::Answer | Request::Why(None)) => self.give_answer(),
            (Attempt, Request::Skip) => self.leave_moment(),
            (_, Request::Undo) => self.undo()?,
            (_, Request::Why(whose)) => self.explain(whose)?,
            (_, Request::Judge(text)) => self.judge(&text)?,
            (_, Request::Standing) => self.evaluate(),
            (_, Request::Coach(setting)) => self.switch_coach(setting),
            (Attempt | Nothing, Request::Moments) => self.list_moments()?,
            (Attempt | Nothing, Request::Retry(number)) => self.retry(number)?,
            (Attempt | Nothing, Request::New(level)) => self.new_game(level.map(Level::new)),
            (Nothing, _) | (Attempt, Request::Draw(_) | Request::Resign) => {
                return Err(Refusal::GameOver);
            }
            (_, Request::Moments | Request::Retry(_) | Request::New(_)) => {
                return Err(Refusal::NotOver);
            }
            (_, Request::Yes | Request::No | Request::Answer | Request::Skip) => {
                return Err("There is no question to answer.".into());
            }
            (_, Request::Resign) => self.resign(self.person()),
            (Awaiting::Engine, _) => return Err("Wait for your turn.".into()),
            (_, Request::Hint) => self.give_hint()?,
            (_, Request::Threats) => self.show_threat(),
            (_, Request::Draw(intended)) => self.draw(intended.as_deref())?,
            (_, Request::Move(text)) => self.person_plays(read_move(self.state.game(), &text)?),
        }
        Ok(())
    }

    /// Counts the game in a person's rating, if it has just ended and is one that counts. The next
    /// game is then at that rating. Call it once for each [`Event::Ended`], but not for that of
    /// [`CoachedGame::begin`].
    pub fn count_in(&mut self, rating: &mut Rating) -> bool {
        let is_counted = rating.update(&self.state);
        self.next_level = is_counted.then(|| rating.level());
        is_counted
    }

    /// The level for the next game. An imitated player keeps theirs. Otherwise it is the person's new
    /// rating, or failing that a step up after a win without help, and a step down after a loss.
    pub fn suggested_level(&self) -> Level {
        let imitated = self.state.book_player.is_some().then_some(self.state.level);
        if let Some(level) = imitated.or(self.next_level) {
            return level;
        }
        let elo = self.state.level.elo();
        let winner = self.state.result.as_ref().and_then(|verdict| verdict.winner);
        Level::new(match winner.zip(self.state.engine_side) {
            Some((winner, engine)) if winner == engine => elo - LEVEL_STEP,
            Some(_) if !self.state.is_aided => elo + LEVEL_STEP,
            _ => elo,
        })
    }

    fn new_game(&mut self, level: Option<Level>) {
        self.state = self.state.rematch(level.unwrap_or(self.suggested_level()));
        self.opponent.new_game();
        self.is_in_book = true;
        self.next_level = None;
        self.events.push(Event::NewGame);
        self.begin_turn();
    }

    fn person_plays(&mut self, mv: Move) {
        if self.preferences.warns_of_blunders {
            self.state.play(mv, self.elapsed());
            self.phase = Phase::Unchecked;
        } else {
            self.play(mv);
        }
    }

    fn engine_chooses(&mut self) {
        if !self.engine_ends_game()
            && let Some((mv, pause)) = self.opponent.choose(&self.state, self.preferences.is_paced)
        {
            self.phase = Phase::Pausing(mv, pause);
        }
    }

    fn engine_plays(&mut self, mv: Move) {
        self.events.push(Event::EnginePlayed { before: *self.state.game().position(), mv });
        self.play(mv);
    }

    fn play(&mut self, mv: Move) {
        self.state.play(mv, self.elapsed());
        self.begin_turn();
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let was_over = self.state.result.is_some();
        if self.was_given_up() {
            self.state.result = None;
        } else {
            let ply = self.state.last_own_ply().ok_or("There is no move of yours to take back.")?;
            self.state.go_back_to(ply);
        }
        self.state.spent = Duration::ZERO;
        self.state.is_aided = true;
        self.next_level = None;
        self.events.extend(was_over.then_some(Event::Copied));
        self.begin_turn();
        Ok(())
    }

    /// Whether a person ended the game, as by resigning. That is then the last thing to take back.
    fn was_given_up(&self) -> bool {
        let Some(result) = &self.state.result else { return false };
        let engine = self.state.engine_side;
        GameResult::automatic(self.state.game()).is_none()
            && (engine != Some(self.turn()) || result.winner == engine)
    }

    /// Follows any change of the position.
    fn begin_turn(&mut self) {
        self.phase = Phase::Turn;
        self.hint = None;
        self.review = None;
        self.name_opening();
        let left_book = self.watch_book();
        self.events.extend(left_book);
        self.events.push(Event::Turn);
        self.events.extend(self.notices());
        self.turn_began = Some(Instant::now());
    }

    fn name_opening(&mut self) {
        let now = Opening::of(self.state.game());
        let before = std::mem::replace(&mut self.opening, now);
        let new = now.filter(|now| before.is_none_or(|before| before.name != now.name));
        self.events.extend(new.map(Event::Opening));
    }

    /// How the game has ended, or what the person to move must know.
    pub fn notices(&self) -> Vec<Event> {
        match self.awaiting() {
            Awaiting::Nothing => {
                self.state.result.iter().cloned().map(|result| Event::Ended { result }).collect()
            }
            Awaiting::Move => {
                let check = self.state.game().position().in_check().then(|| self.turn());
                let claim = self.claimable().map(Event::Claimable);
                check.map(|side| Event::Check { side }).into_iter().chain(claim).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The side of whoever is at the keyboard. A move that the coach still holds is that person's.
    fn person(&self) -> Color {
        match (self.state.engine_side, &self.phase) {
            (Some(engine), _) => !engine,
            (None, Phase::Unchecked | Phase::Stopped(_)) => !self.turn(),
            (None, _) => self.turn(),
        }
    }

    fn turn(&self) -> Color {
        self.state.game().position().turn()
    }
}
