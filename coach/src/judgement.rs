//! A judged move, and the words in which it is presented.

use super::fault::FaultKind;
use super::findings::for_white;
use super::mark::Mark;
use super::words::{line_text, move_text, score_text};
use portcullis_engine::chess::{Move, Position};
use portcullis_engine::search::Score;

/// A move that gives away this many points gets no mark yet, but is not called sound.
pub const NOTICEABLE_LOSS: f32 = 3.5;

/// A judged move.
#[derive(Clone, Debug)]
pub struct Judged {
    /// The position in which it was played.
    pub before: Position,
    /// `None` for a null move, which is not judged.
    pub played: Option<Move>,
    /// The score for White before it, in Lichess's centipawns.
    pub score_before: Score,
    /// The score for White after it.
    pub score: Score,
    /// White's winning chances after it, in points of 100.
    pub chances: f32,
    /// The points that it gave away.
    pub loss: f32,
    /// The review's mark for it.
    pub mark: Option<Mark>,
    /// The mark that its record already had.
    pub recorded_mark: Option<Mark>,
    /// For an error, the line that should have been played, if it is known.
    pub better: Vec<Move>,
    /// For an error, the line that punishes it, from the opponent's reply on.
    pub refutation: Vec<Move>,
    /// For a mistake or blunder, the moves that are known to be no error, best first.
    pub solutions: Vec<Move>,
    /// What is wrong with it, if that is sure. It does not name the better move.
    pub fault: Option<String>,
    /// The kind of that fault.
    pub kind: Option<FaultKind>,
    /// The better move and its reason; or for a sound move, what it achieves.
    pub advice: Option<String>,
}

impl Judged {
    /// Whether the review found it to be an inaccuracy or worse.
    pub fn is_error(&self) -> bool {
        self.mark.is_some_and(|mark| mark.severity() > 0)
    }

    /// The mark that the annotated game shows.
    pub fn shown_mark(&self) -> Option<Mark> {
        self.recorded_mark.or(self.mark)
    }

    /// The move with its number and mark: `21. Ra3??`.
    pub fn label(&self) -> String {
        move_text(&self.before, self.played) + self.shown_mark().map_or("", Mark::sign)
    }

    /// The score in pawns for White, or `#` and the moves to mate. A mate on the board has none.
    pub fn evaluation(&self) -> Option<String> {
        score_text(-for_white(self.score, &self.before), !self.before.turn())
    }

    /// The fault and the advice, as far as there are any.
    pub fn reasons(&self) -> String {
        let sentences = self.fault.iter().chain(&self.advice);
        sentences.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// The verdict, and then the reasons.
    pub fn remark(&self) -> String {
        let verdict = match (self.mark, self.mark == self.shown_mark()) {
            (Some(mark), true) => format!("{}.", mark.name()),
            (Some(mark), false) => format!("The review would mark it {}.", mark.sign()),
            (None, true) => String::new(),
            (None, false) => "The review would not mark it.".to_owned(),
        };
        format!("{verdict} {}", self.reasons()).trim().to_owned()
    }

    /// The whole answer to "why?": the move and its remark, then for an error both its lines.
    pub fn why(&self) -> String {
        let is_sound = self.mark.is_none() && self.fault.is_none() && self.loss < NOTICEABLE_LOSS;
        let verdict = if is_sound { "A sound move. " } else { "" };
        let mut text = format!("{}: {verdict}{}", self.label(), self.remark()).trim().to_owned();
        if let Some(mv) = self.played.filter(|_| !self.refutation.is_empty()) {
            let line = line_text(&self.before.after(mv), &self.refutation);
            text += &format!("\nRefutation: {line}");
        }
        if !self.better.is_empty() {
            text += &format!("\nBetter: {}", line_text(&self.before, &self.better));
        }
        text
    }
}
