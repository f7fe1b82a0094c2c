//! Everything about a game that is saved. `saved` turns it into PGN and back.

use std::time::Duration;

use portcullis_engine::book::Book;
use portcullis_engine::chess::{Color, Game, Move, Position, Variant};
use portcullis_engine::player::{Level, Style};
use portcullis_engine::random::Random;

use super::result::GameResult;
use portcullis_engine::notation::clock::TimeControl;

/// The level for a person of whom nothing is known.
pub(super) const DEFAULT_ELO: u16 = 1000;

/// What a game is waiting to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// Whether to take back the last move, if the coach finds it to be a blunder.
    TakeBack,
    /// Whether this side accepts a draw.
    Draw(Color),
}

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
    /// The engine's book. It is not saved: a client finds it again by the next two.
    pub book: Option<Book>,
    /// Where the book came from, such as a file's path.
    pub book_source: Option<String>,
    /// The names of the player whose games the book is made of, with `;` between them.
    pub book_player: Option<String>,
    /// The name of the person who plays the engine.
    pub name: Option<String>,
    /// Whether the coach has helped, or a move was taken back.
    pub is_aided: bool,
    pub(super) question: Option<Question>,
    /// The time that had been spent on the present turn when the game was saved.
    pub(super) spent: Duration,
    game: Game,
    /// For each ply, what the mover's clock showed after it.
    pub(super) times: Vec<Duration>,
    pub(super) variant: Variant,
    pub(super) date: String,
    /// How many of the plies were set, as an opening to practise.
    pub(super) set_plies: usize,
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
            book: None,
            book_source: None,
            book_player: None,
            name: None,
            is_aided: false,
            question: None,
            spent: Duration::ZERO,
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
        Self {
            engine_side: self.engine_side,
            level,
            style: self.style,
            book: opening.book,
            book_source: opening.book_source,
            book_player: opening.book_player,
            name: opening.name,
            ..fresh
        }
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

    /// What a side's clock showed after its last move, less what it has [spent](Self::spend) since.
    pub fn time_left(&self, color: Color) -> Option<Duration> {
        let mut plies = self.game.history().iter().zip(&self.times);
        let last = plies.rfind(|((before, _), _)| before.turn() == color);
        let time = last.map_or(self.time_control.as_ref()?.base(), |(_, &time)| time);
        let is_mover = color == self.game.position().turn();
        Some(if is_mover { time.saturating_sub(self.spent) } else { time })
    }

    /// The result, unless the move that brought it may yet be taken back.
    pub(super) fn settled_result(&self) -> Option<&GameResult> {
        self.result.as_ref().filter(|_| self.question != Some(Question::TakeBack))
    }

    pub(super) fn is_clock_running(&self) -> bool {
        self.time_control.is_some()
            && self.result.is_none()
            && self.question != Some(Question::TakeBack)
    }

    /// Takes time off the clock of the side to move, if that clock is running.
    pub fn spend(&mut self, time: Duration) {
        if self.is_clock_running() {
            self.spent = self.spent.saturating_add(time);
        }
    }

    /// The last ply that a person has chosen. The moves of a set opening are nobody's.
    pub(super) fn last_own_ply(&self) -> Option<usize> {
        let mut movers = self.game.history().iter().map(|(before, _)| before.turn());
        movers
            .rposition(|mover| Some(mover) != self.engine_side)
            .filter(|&ply| ply >= self.set_plies)
    }

    /// Plays a move that took `thought` to make.
    pub(super) fn play(&mut self, mv: Move, thought: Duration) {
        let left =
            self.time_left(self.game.position().turn()).unwrap_or_default().saturating_sub(thought);
        let number = self.game.position().move_number();
        let bonus = self.time_control.as_ref().map(|control| control.bonus(number));
        self.times.push(left + bonus.unwrap_or_default());
        self.game.play(mv);
        self.spent = Duration::ZERO;
        self.result = GameResult::automatic(&self.game);
    }

    pub(super) fn pass(&mut self) {
        let left = self.time_left(self.game.position().turn()).unwrap_or_default();
        if self.game.pass() {
            self.times.push(left);
        }
    }

    /// Takes back one ply, and with it any result.
    pub(super) fn undo(&mut self) {
        self.game.undo();
        self.times.pop();
        self.spent = Duration::ZERO;
        self.set_plies = self.set_plies.min(self.times.len());
        self.result = None;
    }

    /// Takes back all but the first `plies`.
    pub(super) fn go_back_to(&mut self, plies: usize) {
        (plies..self.game.history().len()).for_each(|_| self.undo());
    }
}

fn random_chess960() -> Position {
    let number = Random::unpredictable().below(960);
    Position::chess960(number, number)
}

/// Whether a game of chess or Chess960 could begin there.
pub fn is_first_move(position: &Position) -> bool {
    position.move_number() == 1 && position.occupied().len() == 32
}
