//! A judged move in words.

use std::fmt::{Display, Formatter, Result};

use crate::findings::for_white;
use crate::judgement::{Advice, Judged, Margin, NOTICEABLE_LOSS, Point};
use crate::mark::Mark;
use crate::purpose::Purpose;
use crate::reasons::{Forfeit, Merit};
use crate::tactics::Playout;
use crate::words::{move_text, score_text, sentence};
use portcullis_engine::notation::san;

impl Judged {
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
        let fault = self.fault.iter().map(ToString::to_string);
        fault.chain(self.advice.iter().map(ToString::to_string)).collect::<Vec<_>>().join(" ")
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

    /// The move and its remark.
    pub(crate) fn answer(&self) -> String {
        format!("{}: {}", self.label(), self.assessment()).trim().to_owned()
    }

    /// Its remark, which also says so if the move is sound.
    pub(crate) fn assessment(&self) -> String {
        let is_sound = self.mark.is_none() && self.fault.is_none() && self.loss < NOTICEABLE_LOSS;
        let verdict = if is_sound { "A sound move. " } else { "" };
        format!("{verdict}{}", self.remark()).trim().to_owned()
    }

    /// What is good about the better move, as it is told beside a puzzle's answer. There may be nothing
    /// to tell.
    pub(crate) fn praise_of_better(&self) -> Option<String> {
        let Advice(Point::Better { position, mv, merit, .. }) = self.advice.as_ref()? else {
            return None;
        };
        let merit = match merit {
            Some(Merit::Prevents) => {
                let reply = san::write(&position.after(self.played?), *self.refutation.first()?);
                format!("it prevents {reply}")
            }
            Some(merit) => merit.to_string(),
            None => {
                let line = Playout::new(position, &self.better);
                Purpose::of(&[], &line, for_white(self.score_before, position))?.to_string()
            }
        };
        Some(format!("{} is strong: {merit}.", san::write(position, *mv)))
    }

    /// Why the coach stops the game after it.
    pub(crate) fn warning(&self) -> String {
        let charge = match (self.mark, self.forfeit()) {
            (Some(Mark::Blunder), _) => "is a blunder",
            (_, Some(Forfeit::Mate)) => "walks into mate",
            _ => "gives away material",
        };
        format!("Careful: {} {charge}. {}", self.label(), self.complaint())
    }

    /// What is wrong with an error, in words that do not give the better move away. Of one that has
    /// not been searched, only the cost is known.
    pub(crate) fn complaint(&self) -> String {
        let cost = || format!("It costs {:.0} percentage points of winning chances.", self.loss);
        self.fault.as_ref().map_or_else(cost, ToString::to_string)
    }
}

impl Display for Advice {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.0 {
            Point::Better { position, mv, margin, merit } => {
                let (us, name) = (position.turn(), san::write(position, *mv));
                match margin {
                    Margin::Clear => write!(f, "{name} was better"),
                    Margin::Slight => write!(f, "{name} was a little better"),
                    Margin::StillWinning => {
                        write!(f, "{us} is still winning, but {name} was better")
                    }
                    Margin::LostAnyway => {
                        write!(f, "The game is lost in any case, but {name} was better")
                    }
                }?;
                merit.iter().try_for_each(|merit| write!(f, ": {merit}"))?;
                f.write_str(".")
            }
            Point::NothingBetter => f.write_str("No other move was much better."),
            Point::Achieves(purpose) => f.write_str(&sentence(purpose)),
            Point::KnownOpening(opening) => write!(f, "This is a known opening: {}.", opening.name),
            Point::Quoted(text) => f.write_str(text),
        }
    }
}
