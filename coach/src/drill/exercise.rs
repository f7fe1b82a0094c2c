//! One try at a puzzle.

use super::{Grade, Puzzle};
use crate::{Coach, line_text, move_text};
use portcullis_engine::chess::{Game, Move};
use portcullis_engine::notation::san;

/// A puzzle that is being solved.
pub struct Exercise {
    puzzle: Puzzle,
    grade: Grade,
}

/// What comes of a move.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// Whether it ends the exercise.
    pub solves: bool,
    /// Whole sentences. For a wrong move, they do not give the answer away.
    pub text: String,
    /// For a wrong move, the line that punishes it.
    pub refutation: Vec<Move>,
}

impl Exercise {
    /// Begins it.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, grade: Grade::Solved }
    }

    /// What is asked.
    pub fn question(&self) -> String {
        let position = self.puzzle.position();
        let side = position.turn();
        let task = match self.puzzle.played().map(|mv| san::write(position, mv)) {
            Some(played) => format!("{side} to move. You played {played}; find a better move."),
            None => format!("{side} to move. Find the best move."),
        };
        format!("{} {task}", self.puzzle.preface()).trim_start().to_owned()
    }

    /// Judges a legal move. Any that is no error solves it.
    pub fn attempt(&mut self, coach: &mut Coach, mv: Move) -> Attempt {
        let position = self.puzzle.position();
        let name = san::write(position, mv);
        let right = |verdict: String| Attempt {
            solves: true,
            text: format!("{verdict} {}", self.puzzle.explanation()),
            refutation: Vec::new(),
        };
        if mv == self.puzzle.answer[0] {
            return right("Right.".to_owned());
        }
        let judged = (!self.puzzle.accepts(mv)).then(|| coach.judge(&Game::new(*position), mv));
        let is_repeated = self.puzzle.played() == Some(mv);
        let Some(judged) = judged.filter(|judged| is_repeated || judged.is_error()) else {
            return right(format!("Right: {name} is as good as"));
        };
        self.grade = Grade::Failed;
        let mut text = match is_repeated {
            true => format!("No: {} is what you played.", move_text(position, Some(mv))),
            false => format!("No: {}", judged.label()),
        };
        text.extend(judged.fault.as_ref().map(|fault| format!(" {fault}")));
        if !judged.refutation.is_empty() {
            text +=
                &format!("\nRefutation: {}", line_text(&position.after(mv), &judged.refutation));
        }
        Attempt { solves: false, text, refutation: judged.refutation }
    }

    /// Which man to move.
    pub fn hint(&mut self) -> String {
        self.grade = self.grade.min(Grade::Helped);
        let mv = self.puzzle.answer[0];
        format!("Move the {} on {}.", self.puzzle.position().mover(mv).role(), mv.from())
    }

    /// Gives up, and returns the answer with its reason.
    pub fn answer(&mut self) -> String {
        self.grade = Grade::Failed;
        format!("The answer is {}", self.puzzle.explanation())
    }

    /// How it has gone so far.
    pub fn grade(&self) -> Grade {
        self.grade
    }
}
