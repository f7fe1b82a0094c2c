//! The engine as an opponent and a coach.

use std::time::Duration;

use anyhow::Result;
use portcullis_engine::chess::{Color, Game, Move};
use portcullis_engine::eval::fullness;
use portcullis_engine::player::{Level, Player, Purpose};
use portcullis_engine::search::{Analysis, Clock, Control, Limits};

use super::sheet::Sheet;

const HASH_MEGABYTES: usize = 16;
/// Thinking time at full strength when there is no clock.
const UNTIMED_MOVE: Duration = Duration::from_secs(2);
/// Nodes for a hint, or to judge a draw.
const ADVICE_NODES: u64 = 200_000;
/// The opening is over after this move, or once the board is this empty.
const OPENING_MOVES: u16 = 12;
const OPENING_FULLNESS: f32 = 0.7;
/// Centipawns that are too few to count as standing better.
const LEVEL_MARGIN: i32 = 15;

pub struct Opponent(Player);

impl Opponent {
    pub fn new(level: Level) -> Result<Self> {
        let mut player = Player::new(HASH_MEGABYTES)?;
        player.level = Some(level);
        Ok(Self(player))
    }

    pub fn choose_move(&mut self, sheet: &Sheet) -> Option<Move> {
        let time = sheet.time_left(sheet.game().position().turn()).zip(sheet.time_control);
        let clock = time.map(|(remaining, control)| Clock {
            remaining,
            increment: control.increment,
            moves_to_go: None,
        });
        let mut limits = Limits::default();
        (limits.clock, limits.move_time) = (clock, clock.is_none().then_some(UNTIMED_MOVE));
        self.0
            .think(sheet.game(), &limits, Purpose::Play, &Control::default(), &mut |_| {})
            .best_move()
    }

    /// Its view at full strength.
    pub fn advice(&mut self, game: &Game) -> Analysis {
        let limits = Limits::to_nodes(ADVICE_NODES);
        self.0.think(game, &limits, Purpose::Analysis, &Control::default(), &mut |_| {})
    }

    pub fn stands_better(&mut self, game: &Game, side: Color) -> bool {
        let score = self.advice(game).score();
        if game.position().turn() == side { score } else { -score }.centipawns() > LEVEL_MARGIN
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
