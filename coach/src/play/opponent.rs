//! The engine as an opponent.

use std::io;
use std::time::Duration;

use super::state::GameState;
use portcullis_engine::chess::{Color, Game, Move};
use portcullis_engine::eval::{fullness, material};
use portcullis_engine::player::{Level, Player, Purpose};
use portcullis_engine::search::{Clock, Control, Limits};

const HASH_MEGABYTES: usize = 16;
/// Thinking time at full strength when there is no clock.
const UNTIMED_MOVE: Duration = Duration::from_secs(2);
/// The longest that a paced level takes when there is no clock.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// Nodes to judge a draw.
const ADVICE_NODES: u64 = 200_000;
/// A level score with more material may be only what a rule says of the ending, so a search of so
/// many nodes must fail to find a win too.
const SECOND_LOOK_NODES: u64 = 2_000_000;
/// The opening is over after this move, or once the board is this empty.
const OPENING_MOVES: u16 = 12;
const OPENING_FULLNESS: f32 = 0.7;
/// Centipawns that are too few to count as standing better.
const LEVEL_MARGIN: i32 = 15;

pub struct Opponent(Player);

impl Opponent {
    pub fn new() -> io::Result<Self> {
        Player::new(HASH_MEGABYTES).map(Self)
    }

    pub fn new_game(&mut self) {
        self.0.new_game();
    }

    fn seated_at(&mut self, state: &GameState) -> &mut Player {
        self.0.level = Some(state.level);
        self.0.style = state.style;
        self.0.book.clone_from(&state.book);
        self.0.uses_book = true;
        &mut self.0
    }

    /// Its move, and how long its turn should last in all. If `is_paced`, that is a person's time.
    pub fn choose(&mut self, state: &GameState, is_paced: bool) -> Option<(Move, Duration)> {
        let game = state.game();
        let limits = limits(state, is_paced);
        let player = self.seated_at(state);
        let analysis = player.think(game, &limits, Purpose::Play, &Control::default(), &mut |_| {});
        let mv = analysis.best_move()?;
        Some((mv, if is_paced { player.thinking_time(game, mv, &limits) } else { Duration::ZERO }))
    }

    pub fn resigns(&mut self, state: &GameState) -> bool {
        self.seated_at(state).resigns(state.game())
    }

    /// By a search at full strength, whatever its level.
    pub fn stands_better(&mut self, game: &Game, side: Color) -> bool {
        let sign = if game.position().turn() == side { 1 } else { -1 };
        let mut is_ahead_after = |nodes| {
            let limits = Limits::to_nodes(nodes);
            let control = Control::default();
            let analysis = self.0.think(game, &limits, Purpose::Analysis, &control, &mut |_| {});
            sign * analysis.score().centipawns() > LEVEL_MARGIN
        };
        is_ahead_after(ADVICE_NODES)
            || sign * material(game.position()) > 0 && is_ahead_after(SECOND_LOOK_NODES)
    }

    /// Why it declines a draw, if it does.
    pub fn objection_to_draw(&mut self, game: &Game, side: Color) -> Option<&'static str> {
        let position = game.position();
        if position.move_number() <= OPENING_MOVES && fullness(position) > OPENING_FULLNESS {
            return Some("the opening is not over yet");
        }
        self.stands_better(game, side).then_some("it thinks that it stands better")
    }
}

fn limits(state: &GameState, is_paced: bool) -> Limits {
    let position = state.game().position();
    let time = state.time_left(position.turn()).zip(state.time_control.as_ref());
    let clock = time.map(|(remaining, control)| Clock {
        remaining,
        increment: control.increment(position.move_number()),
        moves_to_go: control
            .moves_to_go(position.move_number())
            .map(|moves| u8::try_from(moves).unwrap_or(u8::MAX)),
    });
    let is_limited = state.level.elo() < Level::STRONGEST;
    let untimed = if is_paced && is_limited { LONGEST_PAUSE } else { UNTIMED_MOVE };
    let mut limits = Limits::default();
    limits.clock = clock;
    limits.move_time = clock.is_none().then_some(untimed);
    limits
}
