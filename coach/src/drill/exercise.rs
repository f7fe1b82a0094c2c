//! One try at a puzzle, which is played out for as long as there is one good answer.

use super::examiner::Examiner;
use super::messages::{Attempt, PlayedError, Question, Solution};
use super::{Grade, Puzzle};
use crate::{Drawing, Explanation, Judged, Mark, Tone, move_text, view};
use portcullis_engine::chess::{Color, Game, Move};
use portcullis_engine::notation::pgn::Record;
use portcullis_engine::notation::san;

/// Beyond the file's line, no move is asked for after this many plies: an ending may have one good
/// move at every turn.
const MAX_PLIES: usize = 12;
/// A first move that leaves the other side these winning chances may be the opponent's error.
const CHANCES_TO_PUNISH: f32 = 40.0;

/// A puzzle that is being solved, or has been.
pub struct Exercise {
    puzzle: Puzzle,
    /// As it stands on the board.
    game: Game,
    /// The solution from the puzzle's position, as far as it is known.
    line: Vec<Move>,
    /// How many plies of it have been played. While it is open, the next is the answer.
    found: usize,
    /// The error that was made in the game, if a search bears out that it is one.
    played: Option<Move>,
    /// Why the solution is not the file's.
    correction: Option<String>,
    grade: Grade,
    /// Once it is over: the game with the solver to move again, unless that has ended.
    sequel: Option<Option<Game>>,
}

impl Exercise {
    /// Checks the answer first. It is the opponent's move if the file goes on to punish it, or to
    /// defeat it. The coach's answer takes the place of any other that is wrong.
    pub fn begin(mut puzzle: Puzzle, examiner: &mut Examiner) -> Self {
        let mut error = examiner.refute(&puzzle.game(), puzzle.line());
        if let Some(later) = puzzle.one_ply_later()
            && (error.as_ref().is_some_and(can_be_punished)
                || examiner.is_lost_after(&puzzle.game(), puzzle.line()))
        {
            error = examiner.refute(&later.game(), later.line());
            puzzle = later;
        }
        let is_error = |&mv: &Move| {
            puzzle.is_own()
                || examiner.judge(&puzzle.game(), mv).is_some_and(|it| !it.is_acceptable())
        };
        let mut exercise = Self {
            played: puzzle.played().filter(is_error),
            game: puzzle.game(),
            line: puzzle.line().to_vec(),
            found: 0,
            correction: None,
            grade: Grade::Solved,
            sequel: None,
            puzzle,
        };
        if let Some(error) = error.filter(|error| !error.better.is_empty()) {
            exercise.correct(0, &error, &error.better);
        }
        exercise
    }

    /// Puts `better` in place of the file's line from `ply` on.
    fn correct(&mut self, ply: usize, error: &Judged, better: &[Move]) {
        let name = move_text(&error.before, error.played);
        self.correction = Some(format!("The file's {name} is wrong. {}", error.reasons()));
        self.line.splice(ply.., better.iter().copied());
    }

    /// `number` is its place in the session.
    pub fn question(&self, number: Option<usize>) -> Question {
        let (position, lead_in) = (self.puzzle.position(), self.puzzle.game());
        let side = position.turn();
        let task = match self.played().map(|mv| san::write(position, mv)) {
            Some(played) => format!("{side} to move. You played {played}; find a better move."),
            None => format!("{side} to move. Find the best move."),
        };
        Question {
            number,
            title: self.puzzle.title(),
            habit: self.puzzle.habit().map(str::to_owned),
            player: self.puzzle.player().map(str::to_owned),
            pgn: Record::of(&lead_in, lead_in.start().variant_needed()).to_string(),
            fen: view::fen_of(position),
            side: side.into(),
            last_move: lead_in.history().last().map(|(before, mv)| view::step(before, *mv)),
            played: self.played().map(|mv| view::step(position, Some(mv))),
            preface: self.puzzle.preface(),
            task,
        }
    }

    /// The game's error, unless that has turned out to be the answer.
    fn played(&self) -> Option<Move> {
        self.played.filter(|&mv| mv != self.line[0])
    }

    /// Judges a legal move. The answer may lead to another question. Any other move that is no
    /// error solves the puzzle.
    pub fn attempt(&mut self, examiner: &mut Examiner, mv: Move) -> Attempt {
        let position = *self.game.position();
        let (step, answer) = (view::step(&position, Some(mv)), self.line[self.found]);
        if mv != answer
            && let Some(judged) = self.objection_to(examiner, mv)
        {
            self.grade = Grade::Failed;
            let headline = match self.is_repeated_error(mv) {
                true => format!("No: {} is what you played.", move_text(&position, Some(mv))),
                false if judged.mark == Some(Mark::Inaccuracy) && judged.forfeit().is_none() => {
                    format!("Not quite: {}", judged.label())
                }
                false => format!("No: {}", judged.label()),
            };
            return Attempt::Wrong { step, headline, objection: judged.objection() };
        }
        self.game.play(mv);
        if mv != answer {
            let [name, answer] = [mv, answer].map(|mv| san::write(&position, mv));
            let headline = format!("Right: {name} is as good as {answer}.");
            return Attempt::Solved { step, headline, solution: self.finish(examiner) };
        }
        self.found += 1;
        let headline = "Right.".to_owned();
        match self.reply_with_one_answer(examiner) {
            Some(mv) => {
                let reply = view::step(self.game.position(), Some(mv));
                self.game.play(mv);
                self.found += 1;
                Attempt::GoesOn { step, headline, reply }
            }
            None => Attempt::Solved { step, headline, solution: self.finish(examiner) },
        }
    }

    fn is_repeated_error(&self, mv: Move) -> bool {
        self.found == 0 && self.played() == Some(mv)
    }

    /// The verdict on a move other than the answer, if it is wrong.
    fn objection_to(&self, examiner: &mut Examiner, mv: Move) -> Option<Judged> {
        let is_on_file = self.puzzle.line().starts_with(&self.line[..self.found]);
        match self.puzzle.other_answer(self.found, mv).filter(|_| is_on_file) {
            Some(line) => examiner.refute(&self.game, &line),
            None => (examiner.judge(&self.game, mv))
                .filter(|judged| !judged.is_acceptable() || self.is_repeated_error(mv)),
        }
    }

    /// The opponent's reply, if the solver then has one good answer. The line gets both.
    fn reply_with_one_answer(&mut self, examiner: &mut Examiner) -> Option<Move> {
        let given = self.line.get(self.found + 1..).unwrap_or_default().to_vec();
        if self.game.ending().is_some() || given.is_empty() && self.found > MAX_PLIES {
            return None;
        }
        if self.line.len() == self.found {
            self.line.push(examiner.best_move(&self.game)?);
        }
        let (reply, mut later) = (self.line[self.found], self.game.clone());
        later.play(reply);
        let best = examiner.best_line(&later).filter(|_| later.ending().is_none())?;
        match given.first() {
            None if best.is_clear => self.line.push(best.moves[0]),
            Some(&mv) if mv != best.moves[0] => {
                if let Some(error) = examiner.refute(&later, &given) {
                    // Where several moves will do, the verdict's is one that keeps the material.
                    let advised = error.better.get(..1).filter(|_| !best.is_clear);
                    self.correct(self.found + 1, &error, advised.unwrap_or(&best.moves[..1]));
                }
            }
            _ => {}
        }
        best.is_clear.then_some(reply)
    }

    /// Which piece to move.
    pub fn hint(&mut self) -> Explanation {
        self.grade = self.grade.min(Grade::Helped);
        let (position, mv) = (self.game.position(), self.line[self.found]);
        let text = format!("Move the {} on {}.", position.mover(mv).role(), mv.from());
        let drawings = vec![Drawing::ring(Tone::Good, mv.from())];
        Explanation { drawings, ..Explanation::new(position, text) }
    }

    /// Plays the answer, and ends the exercise as failed.
    pub fn give_up(&mut self, examiner: &mut Examiner) -> Solution {
        self.grade = Grade::Failed;
        self.game.play(self.line[self.found]);
        self.found += 1;
        self.finish(examiner)
    }

    /// The solver's move is the last on the board.
    fn finish(&mut self, examiner: &mut Examiner) -> Solution {
        let is_on_line = self.found % 2 == 1;
        let given = self.line.get(self.found).copied().filter(|_| is_on_line);
        let mut sequel = self.game.clone();
        if sequel.ending().is_none() {
            given
                .or_else(|| examiner.best_move(&sequel))
                .into_iter()
                .for_each(|mv| sequel.play(mv));
        }
        let sequel = self.sequel.insert(sequel.ending().is_none().then_some(sequel)).as_ref();
        let play_on = sequel.map(|game| view::fen_of(game.position()));

        let position = self.puzzle.position();
        let on_file =
            self.line.iter().zip(self.puzzle.line()).take_while(|(one, other)| one == other);
        let error = self.played().and(self.puzzle.error());
        Solution {
            line: view::steps(position, &self.line),
            found: self.found,
            remark: self.puzzle.remark(on_file.count()),
            error: error
                .map(|(line, remark)| PlayedError { line: view::steps(position, &line), remark }),
            correction: self.correction.clone(),
            play_on,
        }
    }

    /// As it stands on the board.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_over(&self) -> bool {
        self.sequel.is_some()
    }

    /// Once it is over, the game to go on with, and the solver's side.
    pub fn play_on(&self) -> Option<(Game, Color)> {
        Some((self.sequel.clone()??, self.puzzle.position().turn()))
    }

    /// How it has gone so far.
    pub fn grade(&self) -> Grade {
        self.grade
    }
}

fn can_be_punished(error: &Judged) -> bool {
    let is_by_white = error.before.turn() == Color::White;
    (if is_by_white { 100.0 - error.chances } else { error.chances }) >= CHANCES_TO_PUNISH
}
