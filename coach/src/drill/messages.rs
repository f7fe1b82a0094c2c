//! What a drill tells the solver. A page gets each as data, and displaying it gives a terminal's text.

use std::fmt;

use serde::Serialize;
use ts_rs::TS;

use crate::Explanation;
use crate::view::{Side, Step};

/// A puzzle, as it is first asked.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    /// Its place in the session, from 1. A failed puzzle that comes once more has none.
    pub number: Option<usize>,
    /// Where it comes from.
    pub title: Option<String>,
    /// The stored name of the habit that its error counted for.
    pub habit: Option<String>,
    /// Whose error it is made from.
    pub player: Option<String>,
    /// A game that ends in its position, with the opponent's last move if that is known.
    pub pgn: String,
    /// Its position.
    pub fen: String,
    /// The solver's side.
    pub side: Side,
    /// The opponent's last move.
    pub last_move: Option<Step>,
    /// The error that was made in the game.
    pub played: Option<Step>,
    /// What the file says before the answer. It may be empty.
    pub preface: String,
    /// What to do, in whole sentences.
    pub task: String,
}

/// What comes of a legal move.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "outcome", rename_all = "camelCase")]
pub enum Attempt {
    /// The puzzle is failed, and the same move is still asked for.
    Wrong {
        /// The move, which is not played.
        step: Step,
        /// The verdict in a few words.
        headline: String,
        /// What is wrong with it. That does not give the answer away.
        objection: Explanation,
    },
    /// The move is right, and after the opponent's reply there is another to find.
    GoesOn {
        /// The move.
        step: Step,
        /// The verdict in a few words.
        headline: String,
        /// The reply, which has been played.
        reply: Step,
    },
    /// The move is right, and ends the puzzle.
    Solved {
        /// The move.
        step: Step,
        /// The verdict in a few words.
        headline: String,
        /// All that there is to tell.
        solution: Solution,
    },
}

/// What is told when a puzzle is over.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    /// From the question's position.
    pub line: Vec<Step>,
    /// How many plies of it have been played on the board.
    pub found: usize,
    /// What the file says of it. It may be empty.
    pub remark: String,
    /// The error that was made in the game.
    pub error: Option<PlayedError>,
    /// Whole sentences, if the file's own answer proved wrong.
    pub correction: Option<String>,
    /// The FEN from which the solver can play on, unless the game has ended.
    pub play_on: Option<String>,
}

/// The error that a puzzle is made from.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PlayedError {
    /// The move and its refutation, from the question's position.
    pub line: Vec<Step>,
    /// What the file says of it. It may be empty.
    pub remark: String,
}

/// How a session has gone. A failed puzzle that comes once more does not count again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct DrillTally {
    /// The puzzles of the session.
    pub total: usize,
    /// Those that have been graded, skipped or deleted.
    pub done: usize,
    /// Those solved at the first try, with no hint.
    pub solved: usize,
    /// Those solved with a hint.
    pub helped: usize,
    /// Those with a wrong move, or whose answer was asked for.
    pub failed: usize,
    /// Those left untried, which stay due.
    pub skipped: usize,
    /// Those deleted, whether or not they were graded first.
    pub deleted: usize,
}

/// A line with its move numbers.
fn numbered(line: &[Step]) -> String {
    let name = |(ply, step): (usize, &Step)| match ply == 0 || step.position.turn == Side::Black {
        true => format!("{} {}", step.number, step.san),
        false => step.san.clone(),
    };
    line.iter().enumerate().map(name).collect::<Vec<_>>().join(" ")
}

/// Joins the parts that are not empty.
fn joined<const N: usize>(parts: [Option<String>; N], gap: &str) -> String {
    Vec::from_iter(parts.into_iter().flatten().filter(|part| !part.is_empty())).join(gap)
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last_move = self
            .last_move
            .as_ref()
            .map(|it| format!("The last move was {} {}.", it.number, it.san));
        f.write_str(&joined([last_move, Some(self.preface.clone()), Some(self.task.clone())], " "))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            Some(format!("The answer is {}", numbered(&self.line))),
            self.correction.clone(),
            Some(self.remark.clone()),
            self.error.as_ref().map(|error| format!("Not {}", numbered(&error.line))),
            self.error.as_ref().map(|error| error.remark.clone()),
        ];
        f.write_str(&joined(parts, "\n"))
    }
}

impl fmt::Display for DrillTally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { solved, helped, failed, skipped, deleted, .. } = *self;
        let tried = solved + helped + failed;
        write!(f, "You solved {solved} of {tried} at the first try.")?;
        let others = [
            ("With a hint", helped),
            ("Failed", failed),
            ("Skipped", skipped),
            ("Deleted", deleted),
        ];
        let mut others = others.into_iter().filter(|&(_, count)| count > 0);
        others.try_for_each(|(what, count)| write!(f, " {what}: {count}."))
    }
}
