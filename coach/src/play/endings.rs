//! The ways that a game ends off the board, as the FIDE Laws have them.

use std::time::Duration;

use super::{CoachedGame, Event, GameResult, Phase, Refusal, Request, read_move};
use portcullis_engine::chess::{Color, Ending};

impl CoachedGame {
    pub(super) fn resign(&mut self, side: Color) {
        self.end(GameResult::resignation(self.state.game().position(), side));
    }

    /// Ends the game if the mover's time has run out.
    pub(super) fn flag_has_fallen(&mut self) -> bool {
        let has_fallen = self.time_left() == Some(Duration::ZERO);
        if has_fallen {
            self.end(GameResult::flag_fall(self.state.game().position()));
        }
        has_fallen
    }

    /// Lets the engine claim a draw or resign instead of moving, and says whether it did.
    pub(super) fn engine_ends_game(&mut self) -> bool {
        let side = self.turn();
        if let Some(claim) = self.claimable()
            && !self.opponent.stands_better(self.state.game(), side)
        {
            self.end(claim.into());
        } else if self.opponent.resigns(&self.state) {
            self.resign(side);
        }
        self.state.result.is_some()
    }

    /// As under the rules, a move that is named with a claim is played whether or not the claim
    /// holds.
    pub(super) fn draw(&mut self, intended: Option<&str>) -> Result<(), Refusal> {
        let other = !self.turn();
        if let Some(text) = intended {
            self.play(read_move(self.state.game(), text)?);
        }
        if self.state.result.is_some() {
            return Ok(());
        }
        if let Some(claim) = self.claimable() {
            self.end(claim.into());
        } else if self.state.engine_side.is_some() {
            match self.opponent.objection_to_draw(self.state.game(), other) {
                None => self.end(GameResult::agreement()),
                why => self.events.push(Event::DrawDeclined { side: other, why }),
            }
        } else if self.state.have_both_moved() {
            self.phase = Phase::DrawOffered(other);
            self.events.push(Event::DrawOffered { side: other });
        } else {
            return Err("A draw cannot be agreed until both players have moved.".into());
        }
        Ok(())
    }

    /// Anything but a yes declines.
    pub(super) fn answer_offer(&mut self, answer: &Request) -> Result<(), Refusal> {
        match std::mem::replace(&mut self.phase, Phase::Turn) {
            Phase::DrawOffered(to) if *answer != Request::Yes => {
                self.events.push(Event::DrawDeclined { side: to, why: None });
            }
            _ => self.end(GameResult::agreement()),
        }
        Ok(())
    }

    fn end(&mut self, result: GameResult) {
        self.state.spend(self.elapsed());
        self.phase = Phase::Turn;
        self.state.result = Some(result.clone());
        self.events.push(Event::Ended { result });
    }

    pub(super) fn claimable(&self) -> Option<Ending> {
        self.state.game().ending().filter(|ending| ending.needs_claim())
    }
}
