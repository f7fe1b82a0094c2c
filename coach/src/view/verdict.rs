//! What the coach says of a move.

use serde::Serialize;
use ts_rs::TS;

use super::tree::Badge;
use crate::{Drawing, Explanation, Judged, Tone};

/// All that the coach says of a move.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(optional_fields)]
pub struct Verdict {
    /// White's winning chances after it, in points of 100.
    pub chances: f32,
    /// The score after it. A mate on the board has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation: Option<String>,
    /// Its mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Badge>,
    /// The remark, with what to draw and the lines to play through.
    pub explanation: Explanation,
    /// Only an error has this, or a move that gives material away.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Reproach>,
}

/// The parts of the verdict on an error, for an exercise that gives them one at a time.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Reproach {
    /// The points of 100 that it gave away.
    pub loss: f32,
    /// What is wrong with it. It does not give the better move away.
    pub objection: Explanation,
    /// The better move and its reason.
    pub advice: Option<String>,
}

/// All that the coach says of a move, for a board that shows the position after it.
pub fn verdict(judged: &Judged) -> Verdict {
    // The board lights the move itself.
    let own_arrow = judged.played.map(|mv| Drawing::arrow(Tone::Note, mv));
    let beside_move = |mut explanation: Explanation| {
        explanation.drawings.retain(|&drawing| Some(drawing) != own_arrow);
        explanation
    };
    Verdict {
        chances: judged.chances.round(),
        evaluation: judged.evaluation(),
        mark: judged.shown_mark().map(Badge::from),
        explanation: beside_move(judged.explanation().with_text(judged.assessment())),
        error: (!judged.is_acceptable()).then(|| Reproach {
            loss: judged.loss.round(),
            objection: beside_move(judged.objection()),
            advice: judged.advice.as_ref().map(ToString::to_string),
        }),
    }
}
