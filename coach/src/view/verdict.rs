//! What the coach says of a move.

use serde::Serialize;
use ts_rs::TS;

use super::moves::{Step, after, step, steps};
use super::names::meaning;
use crate::Judged;

/// A move with all that the coach says of it.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(optional_fields)]
pub struct Verdict {
    /// The move.
    #[serde(flatten)]
    pub step: Step,
    /// White's winning chances after it, in points of 100.
    pub chances: f32,
    /// The score after it. A mate on the board has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation: Option<String>,
    /// The verdict and its reasons.
    pub remark: String,
    /// Its mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<&'static str>,
    /// The sign of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sign: Option<&'static str>,
    /// For an error, the points of 100 that it gave away.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<f32>,
    /// For an error, what is wrong with it, in words that do not give the better move away.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// For an error, the better move and its reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    /// The line that should have been played.
    pub better: Vec<Step>,
    /// The line that punishes it, from the opponent's reply on.
    pub refutation: Vec<Step>,
}

/// A move with all that the coach says of it.
pub fn verdict(judged: &Judged) -> Verdict {
    let error = Some(judged).filter(|judged| judged.is_error());
    Verdict {
        step: step(&judged.before, judged.played),
        chances: judged.chances.round(),
        evaluation: judged.evaluation(),
        remark: judged.remark(),
        mark: judged.shown_mark().map(meaning),
        sign: judged.shown_mark().map(|mark| mark.sign()),
        loss: error.map(|error| error.loss.round()),
        fault: error.and_then(|error| error.fault.as_ref()).map(ToString::to_string),
        advice: error.and_then(|error| error.advice.as_ref()).map(ToString::to_string),
        better: steps(&judged.before, &judged.better),
        refutation: steps(&after(&judged.before, judged.played), &judged.refutation),
    }
}
