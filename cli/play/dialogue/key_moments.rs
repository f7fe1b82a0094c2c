//! The key moments of a finished game, each to try again.

use anyhow::Result;
use portcullis_engine::chess::{Game, Move};
use portcullis_engine::coach::{Judged, Review, Reviewer};
use portcullis_engine::notation::san;

use super::coaching::{Hints, fault};
use super::{COACH_NODES, Dialogue, command, move_label};
use crate::play::sheet::Sheet;

const RETRY_HELP: &str = "Find a better move, or type 'hint', 'answer' or 'skip'.";

impl Dialogue {
    /// The review of the game, which is made the first time that it is wanted.
    pub(super) fn review(&mut self) -> Result<Review> {
        if let Some(review) = &self.review {
            return Ok(review.clone());
        }
        self.console.say("Looking through the game...")?;
        let games = [self.sheet.game().clone()];
        let review = Reviewer::new(0, COACH_NODES)?.review(&games, &|_| {}).remove(0);
        self.next_moment = 0;
        Ok(self.review.insert(review).clone())
    }

    pub(super) fn list_moments(&mut self) -> Result<()> {
        let review = self.review()?;
        let people = self.sheet.people();
        for summary in people.iter().filter_map(|&side| review.summary(side)) {
            self.console.say(summary)?;
        }
        let moments = review.key_moments(&people);
        if moments.is_empty() {
            return self.console.say("There is no serious mistake to try again.");
        }
        self.console.say("Key moments:")?;
        for (number, ply) in (1..).zip(moments) {
            let error = &review.plies[ply];
            self.console.say(format!("  ({number}) {}  {}", error.label(), fault(error)))?;
        }
        Ok(())
    }

    /// Plays the key moment of this number again, or else the next one. The game is not changed.
    pub(super) fn retry(&mut self, number: &str) -> Result<()> {
        let review = self.review()?;
        let moments = review.key_moments(&self.sheet.people());
        if moments.is_empty() {
            return self.console.say("There is no serious mistake to try again.");
        }
        let index = match number.parse::<usize>() {
            Ok(number @ 1..) if number <= moments.len() => number - 1,
            _ if number.is_empty() => self.next_moment % moments.len(),
            _ => {
                return self
                    .console
                    .say(format!("Type 'retry' alone, or with a number up to {}.", moments.len()));
            }
        };
        let error = &review.plies[moments[index]];
        let mut then = self.sheet.clone();
        then.go_back_to(moments[index]);
        self.draw_board(&then)?;
        self.console.say(format!(
            "Moment {} of {}. The game went {}",
            index + 1,
            moments.len(),
            error.label()
        ))?;
        self.console.say(RETRY_HELP)?;
        self.hear_attempts(&then, error)?;
        self.next_moment = index + 1;
        if self.is_leaving || self.console.has_pending_line() {
            Ok(())
        } else if self.next_moment < moments.len() {
            self.console.say("Type 'retry' for the next moment.")
        } else {
            self.console.say("That was the last moment. Type 'new' to play again.")
        }
    }

    /// Goes on until the moment is solved or left. `then` is the game as it stood before `error`.
    fn hear_attempts(&mut self, then: &Sheet, error: &Judged) -> Result<()> {
        let game = then.game();
        let mut hints = Hints::default();
        while let Some(line) = self.ask(&format!("retry {} ", move_label(game)), None)? {
            let (word, rest) = command(&line);
            match word.as_str() {
                "" | "help" | "?" => self.console.say(RETRY_HELP)?,
                "skip" => break,
                "retry" | "moments" | "review" | "save" | "new" | "pgn" => {
                    self.console.put_back(line);
                    break;
                }
                "board" => self.draw_board(then)?,
                "answer" | "why" => return self.console.say(error.why()),
                "hint" => self.console.say(hints.next(&mut self.coach, game))?,
                "moves" => self.list_moves(game, rest)?,
                _ => {
                    if let Some(mv) = self.read_move(game, &line)?
                        && self.grade(game, mv, error)?
                    {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// Comments on a move that is tried in place of `error`, and says whether it will do.
    fn grade(&mut self, game: &Game, mv: Move, error: &Judged) -> Result<bool> {
        if error.played == Some(mv) {
            self.console
                .say(format!("That is the move of the game. {} Try again.", fault(error)))?;
            return Ok(false);
        }
        let mut tried = game.clone();
        tried.play(mv);
        let name = san::write(game.position(), mv);
        let (is_good, remark) = match self.coach.judge_last(&tried) {
            Some(judged) if !judged.is_error() => (true, judged.advice.unwrap_or_default()),
            Some(judged) if !error.solutions.contains(&mv) => {
                (false, judged.fault.unwrap_or_else(|| "There is a stronger move.".into()))
            }
            _ => (true, String::new()),
        };
        let text = if is_good {
            format!("Yes, {name} is good. {remark}")
        } else {
            format!("Not {name}. {remark} Try again.")
        };
        self.console.say(text.trim_end())?;
        Ok(is_good)
    }
}
