//! Which of a player's games a report is to be about.

use serde::Deserialize;
use ts_rs::TS;

use super::player_game::PlayerGame;
use crate::players::{GameDate, Speed};
use crate::view::Side;
use portcullis_engine::chess::Color;

/// The games that are wanted. The default wants them all.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct Filter {
    /// The side that the player had.
    pub side: Option<Side>,
    /// If there are none, any speed will do.
    pub speeds: Vec<Speed>,
    /// The first day, month or year that counts.
    pub since: Option<GameDate>,
    /// The last day, month or year that counts.
    pub until: Option<GameDate>,
}

impl Filter {
    /// Why a game is not wanted, in words that follow "3 games".
    pub(super) fn objection(&self, game: &PlayerGame) -> Option<&'static str> {
        match (self.side.map(Color::from), game.sheet.speed) {
            (Some(side), _) if side != game.side => Some("with the other colour"),
            (_, None) if !self.speeds.is_empty() => Some("of unknown speed"),
            (_, Some(speed)) if !self.speeds.is_empty() && !self.speeds.contains(&speed) => {
                Some("at another speed")
            }
            _ => self.objection_to_date(game.sheet.date()),
        }
    }

    fn objection_to_date(&self, date: Option<GameDate>) -> Option<&'static str> {
        self.since.or(self.until)?;
        let is_early = |day| self.since.is_some_and(|since| day < since.span()[0]);
        let is_late = |day| self.until.is_some_and(|until| day > until.span()[1]);
        match date.map(GameDate::span) {
            Some([first, last]) if is_early(last) || is_late(first) => Some("from other dates"),
            Some([first, last]) if !is_early(first) && !is_late(last) => None,
            _ => Some("with no exact date"),
        }
    }
}
