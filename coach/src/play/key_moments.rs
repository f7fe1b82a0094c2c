//! The key moments of a finished game, each to try again. The game itself is not changed.

use std::io;

use super::event::NO_MOMENTS;
use super::{COACH_NODES, CoachedGame, Event, GameState, Phase, Refusal, read_move};
use crate::{Judged, Review, Reviewer, Reviewing};
use portcullis_engine::chess::Game;
use portcullis_engine::platform::MAX_THREADS;

/// A key moment that is on the board.
pub struct Moment {
    /// The game as it stood before the error.
    pub then: GameState,
    error: Judged,
    is_last: bool,
}

impl CoachedGame {
    /// Whether [`CoachedGame::review`] and the key moments can be had without a wait.
    pub fn is_reviewed(&self) -> bool {
        self.review.is_some()
    }

    /// The review of the game, which is made the first time that it is wanted.
    pub fn review(&mut self) -> Result<Review, Refusal> {
        if let Some(review) = &self.review {
            return Ok(review.clone());
        }
        let review = review_of(self.state.game());
        let review = review.map_err(|error| Refusal::Other(format!("No review: {error}.")))?;
        self.next_moment = 0;
        Ok(self.review.insert(review).clone())
    }

    pub(super) fn list_moments(&mut self) -> Result<(), Refusal> {
        self.phase = Phase::Turn;
        let review = self.review()?;
        let people = self.state.people();
        let summaries = people.iter().filter_map(|&side| review.summary(side));
        let errors = review.key_moments(&people).into_iter().map(|ply| review.plies[ply].clone());
        self.events
            .push(Event::Moments { summaries: summaries.collect(), errors: errors.collect() });
        Ok(())
    }

    pub(super) fn retry(&mut self, number: Option<usize>) -> Result<(), Refusal> {
        let review = self.review()?;
        let moments = review.key_moments(&self.state.people());
        let count = moments.len();
        let number = match number {
            _ if count == 0 => return Err(NO_MOMENTS.into()),
            None => self.next_moment % count + 1,
            Some(number @ 1..) if number <= count => number,
            Some(_) => return Err(Refusal::Other(format!("The key moments are 1 to {count}."))),
        };
        let ply = moments[number - 1];
        let error = review.plies[ply].clone();
        let mut then = self.state.clone();
        then.go_back_to(ply);
        self.hint = None;
        self.next_moment = number;
        self.events.push(Event::Moment { number, count, error: error.clone() });
        self.phase = Phase::Retrying(Box::new(Moment { then, error, is_last: number == count }));
        Ok(())
    }

    /// Comments on a move that is tried in place of the error.
    pub(super) fn attempt(&mut self, text: &str) -> Result<(), Refusal> {
        let Phase::Retrying(moment) = &self.phase else { return Ok(()) };
        let mut game = moment.then.game().clone();
        let mv = read_move(&game, text)?;
        game.play(mv);
        let is_repeated = moment.error.played == Some(mv);
        let fresh = (!is_repeated).then(|| self.coach.judge_live(&game)).flatten();
        let judged = fresh.unwrap_or_else(|| moment.error.clone());
        let solves = judged.is_acceptable() || moment.error.solutions.contains(&mv);
        self.events.push(Event::Attempt { judged, solves, is_repeated });
        if solves {
            self.leave_moment();
        }
        Ok(())
    }

    pub(super) fn give_answer(&mut self) {
        if let Phase::Retrying(moment) = &self.phase {
            self.events.push(Event::Explained(moment.error.clone()));
        }
        self.leave_moment();
    }

    pub(super) fn leave_moment(&mut self) {
        if let Phase::Retrying(moment) = std::mem::replace(&mut self.phase, Phase::Turn) {
            self.events.push(Event::MomentLeft { was_last: moment.is_last });
        }
    }
}

/// On every core, where there are threads.
fn review_of(game: &Game) -> io::Result<Review> {
    if MAX_THREADS > 1 {
        let games = std::slice::from_ref(game);
        return Ok(Reviewer::new(0, COACH_NODES)?.review(games, &|_| {}).remove(0));
    }
    let mut reviewing = Reviewing::new(game, COACH_NODES)?;
    loop {
        if let Some(review) = reviewing.step() {
            return Ok(review);
        }
    }
}
