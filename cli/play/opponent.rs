//! The engine as an opponent.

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
/// The longest that a paced level takes when there is no clock.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// Nodes to judge a draw.
const ADVICE_NODES: u64 = 200_000;
/// The opening is over after this move, or once the board is this empty.
const OPENING_MOVES: u16 = 12;
const OPENING_FULLNESS: f32 = 0.7;
/// Centipawns that are too few to count as standing better.
const LEVEL_MARGIN: i32 = 15;

pub struct Opponent(Player);

impl Opponent {
    /// A paced opponent takes a person's time over its moves.
    pub fn new(sheet: &Sheet, is_paced: bool) -> Result<Self> {
        let mut player = Player::new(HASH_MEGABYTES)?;
        player.level = Some(sheet.level);
        player.style = sheet.style;
        player.human_pace = is_paced;
        Ok(Self(player))
    }

    pub fn choose_move(&mut self, sheet: &Sheet) -> Option<Move> {
        let position = sheet.game().position();
        let time = sheet.time_left(position.turn()).zip(sheet.time_control.as_ref());
        let mut limits = Limits::default();
        limits.clock = time.map(|(remaining, control)| Clock {
            remaining,
            increment: control.increment(position.move_number()),
            moves_to_go: control
                .moves_to_go(position.move_number())
                .map(|moves| u8::try_from(moves).unwrap_or(u8::MAX)),
        });
        if limits.clock.is_none() {
            let is_limited = sheet.level.elo() < Level::STRONGEST;
            limits.move_time =
                Some(if self.0.human_pace && is_limited { LONGEST_PAUSE } else { UNTIMED_MOVE });
        }
        self.0
            .think(sheet.game(), &limits, Purpose::Play, &Control::default(), &mut |_| {})
            .best_move()
    }

    pub fn resigns(&mut self, game: &Game) -> bool {
        self.0.resigns(game)
    }

    /// Its view at full strength.
    fn advice(&mut self, game: &Game) -> Analysis {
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
