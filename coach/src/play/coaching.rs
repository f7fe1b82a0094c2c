//! The coach during a game: hints, explanations, and a stop after a blunder.

use super::{CoachedGame, Event, HintStep, Phase, Refusal, Request, Whose, read_move};
use portcullis_engine::chess::Game;

impl CoachedGame {
    /// The idea, then the piece, then the move with its reason.
    pub(super) fn give_hint(&mut self) -> Result<(), Refusal> {
        let (hint, step) = match self.hint.take() {
            Some((hint, HintStep::Idea)) => (hint, HintStep::Piece),
            Some((hint, _)) => (hint, HintStep::Answer),
            None => {
                let game = self.asked_about();
                (self.coach.hint(&game).ok_or("There is no move to make.")?, HintStep::Idea)
            }
        };
        self.events.push(Event::Hint { hint: hint.clone(), step });
        self.hint = Some((hint, step));
        Ok(())
    }

    /// Explains the last move of one side, or of each.
    pub(super) fn explain(&mut self, whose: Option<Whose>) -> Result<(), Refusal> {
        let person = self.state.engine_side.map_or(self.turn(), |engine| !engine);
        let mover = whose.map(|whose| match whose {
            Whose::Side(side) => side,
            Whose::Mine => person,
            Whose::Yours => !person,
        });
        let games = self.after_last_moves().into_iter();
        let wanted = games.filter(|game| mover != Some(game.position().turn()));
        let verdicts: Vec<_> = wanted.filter_map(|game| self.coach.judge_live(&game)).collect();
        if verdicts.is_empty() {
            return Err("There is no move to explain yet.".into());
        }
        self.events.extend(verdicts.into_iter().map(Event::Explained));
        Ok(())
    }

    /// Judges a move that could be played now, or else one of the last two that were.
    pub(super) fn judge(&mut self, text: &str) -> Result<(), Refusal> {
        let mut game = self.asked_about();
        match read_move(&game, text) {
            Ok(mv) => game.play(mv),
            Err(error) => {
                let mut games = self.after_last_moves().into_iter();
                game = games.rfind(|game| ends_with(game, text)).ok_or(error)?;
            }
        }
        self.events.extend(self.coach.judge_live(&game).map(Event::Explained));
        Ok(())
    }

    /// The game as it stood a ply ago, and as it stands.
    fn after_last_moves(&self) -> [Game; 2] {
        let mut games = [self.shown().game(); 2].map(Game::clone);
        games[0].undo();
        games
    }

    pub(super) fn show_threat(&mut self) {
        let game = self.asked_about();
        self.events.push(Event::Threats(self.coach.threats(&game)));
    }

    pub(super) fn evaluate(&mut self) {
        let game = self.shown().game().clone();
        self.events.push(Event::Standing(self.coach.standing(&game)));
    }

    pub(super) fn switch_coach(&mut self, setting: Option<bool>) {
        let warns = &mut self.preferences.warns_of_blunders;
        *warns = setting.unwrap_or(!*warns);
        self.events.push(Event::CoachSwitched { is_on: *warns });
    }

    pub(super) fn check_for_blunder(&mut self) {
        match self.coach.judge_live(self.state.game()) {
            Some(judged) if judged.stops_the_game() => {
                self.events.push(Event::Blunder(judged.clone()));
                self.phase = Phase::Stopped(Box::new(judged));
            }
            _ => self.begin_turn(),
        }
    }

    pub(super) fn answer_stop(&mut self, answer: &Request) -> Result<(), Refusal> {
        match (answer, &self.phase) {
            (Request::Yes | Request::Undo, _) => {
                self.state.undo();
                self.events.push(Event::TakenBack);
                self.begin_turn();
            }
            (Request::No, _) => self.begin_turn(),
            (Request::Why(None), Phase::Stopped(blunder)) => {
                self.events.push(Event::Explained(*blunder.clone()));
            }
            _ => return Err(Refusal::Unanswered),
        }
        Ok(())
    }
}

/// Whether `text` names the last move of a game.
fn ends_with(game: &Game, text: &str) -> bool {
    game.history().last().is_some_and(|&(before, played)| {
        read_move(&Game::new(before), text).is_ok_and(|mv| Some(mv) == played)
    })
}
