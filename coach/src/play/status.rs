//! How a coached game stands, as plain data for a page.

use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;

use super::{Awaiting, CoachedGame, GameResult, Preferences};
use portcullis_engine::chess::{Color, Role};
use portcullis_engine::eval::{material, value};

/// How a coached game stands, apart from its moves.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// What it needs next.
    pub awaiting: Awaiting,
    /// The milliseconds until it should be told to proceed.
    pub due_in: Option<u32>,
    /// White's, then Black's.
    pub seats: [Seat; 2],
    /// How the game came out, once it is over.
    pub result: Option<GameResult>,
    /// As they stand, after any request that changed them.
    pub preferences: Preferences,
    /// The level to offer for the next game.
    pub next_level: u16,
    /// Whether the coach has helped, or a move was taken back.
    pub is_aided: bool,
}

/// One side of the board.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Seat {
    /// The engine's level. A person has none.
    pub level: Option<u16>,
    /// The side's lead in material, in pawns.
    pub lead: i32,
    /// The milliseconds on its clock.
    pub time: Option<u32>,
    /// Whether that clock is running.
    pub is_running: bool,
}

impl CoachedGame {
    /// How it stands at this moment.
    pub fn status(&self) -> Status {
        Status {
            awaiting: self.awaiting(),
            due_in: self.due_in().map(milliseconds),
            seats: Color::ALL.map(|side| self.seat(side)),
            result: self.state.settled_result().cloned(),
            preferences: self.preferences,
            next_level: self.suggested_level().elo(),
            is_aided: self.state.is_aided,
        }
    }

    fn seat(&self, side: Color) -> Seat {
        let state = self.shown();
        let position = state.game().position();
        let is_mover = position.turn() == side;
        let running = self.time_left().filter(|_| is_mover);
        let has_flagged = is_mover && state.result.as_ref().is_some_and(GameResult::is_on_time);
        let stopped = if has_flagged { Some(Duration::ZERO) } else { state.time_left(side) };
        let lead = material(position) / value(Role::Pawn);
        Seat {
            level: (state.engine_side == Some(side)).then(|| state.level.elo()),
            lead: if is_mover { lead } else { -lead },
            time: running.or(stopped).map(milliseconds),
            is_running: running.is_some(),
        }
    }
}

/// Rounded up, so that a timer that is set to it never comes too soon.
fn milliseconds(time: Duration) -> u32 {
    time.as_micros().div_ceil(1000).try_into().unwrap_or(u32::MAX)
}
