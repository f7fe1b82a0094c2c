//! A sealed review, read back whole with no search.

use serde::Serialize;
use ts_rs::TS;

use super::noted::{self, NotedMove};
use super::reading::{Edition, Notes};
use super::{lichess, score};
use crate::{Judged, Review};
use portcullis_engine::notation::pgn::Record;
use portcullis_engine::notation::san;

/// How well a record has been reviewed, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Thoroughness {
    /// It has no review that fits its moves.
    None,
    /// It has only Lichess's marks, without the reasons.
    Lichess,
    /// Its review [is quick](Review::is_quick).
    Quick,
    /// Its review took the default number of nodes, or more.
    Full,
}

impl Thoroughness {
    /// It searches nothing.
    pub fn of(record: &Record) -> Self {
        match Review::recall(record) {
            Some(review) if review.is_quick() => Self::Quick,
            Some(_) => Self::Full,
            None if lichess::has_marked(&noted::split(&record.items[..]).1) => Self::Lichess,
            None => Self::None,
        }
    }

    /// Whether a review at the default number of nodes would see more.
    pub fn can_be_deepened(self) -> bool {
        self < Self::Full
    }
}

impl Review {
    /// The review that [annotated](Review::annotate) a record, unless moves have been changed or
    /// added since. PGN keeps no remark on a sound move, and no solution but the better move.
    pub fn recall(record: &Record) -> Option<Self> {
        let notes = Notes::read_main_line(record);
        let Some(Edition::Sealed { nodes }) = notes.edition.filter(|_| !notes.is_stale) else {
            return None;
        };
        let game = record.game();
        let scores = notes.plies.iter().map(|noted| noted.score);
        let mut review = Self { nodes, ..score::review_from(&game, notes.first_score, scores)? };
        review.plies.iter_mut().zip(notes.plies).for_each(|(judged, noted)| recall(judged, noted));
        lichess::adopt(&mut review, &game, &noted::split(notes.others).1);
        Some(review)
    }
}

/// Adds to a move's scores what was noted of it.
fn recall(judged: &mut Judged, noted: NotedMove) {
    judged.recorded_mark = noted.mark.filter(|_| !noted.is_own_mark);
    judged.mark = match judged.recorded_mark {
        None => noted.mark,
        // Beside someone else's mark, only a better move shows that the review found an error.
        Some(theirs) => judged.mark.or(Some(theirs)).filter(|_| !noted.better.is_empty()),
    };
    if noted.is_lossless {
        judged.loss = 0.0;
    }
    let better_move = noted.better.first().map(|&mv| san::write(&judged.before, mv));
    let fault_length = match (&better_move, noted.kind) {
        (Some(name), _) => start_of_advice(&noted.reasons, name),
        (None, None) => 0,
        (None, Some(_)) => noted.reasons.len(),
    };
    let (fault, advice) = noted.reasons.split_at(fault_length);
    let sentences = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    judged.fault = sentences(fault).map(Into::into);
    judged.advice = sentences(advice).map(Into::into);
    judged.kind = noted.kind;
    judged.solutions = Vec::from_iter(noted.better.first().copied());
    (judged.better, judged.refutation) = (noted.better, noted.refutation);
}

/// The fault comes first, and the advice begins with the sentence that names the better move. That
/// holds for the wording of every release.
fn start_of_advice(reasons: &str, better_move: &str) -> usize {
    let names_it = |sentence: &&str| {
        sentence
            .split_whitespace()
            .any(|word| word.trim_end_matches(['.', ',', ':']) == better_move)
    };
    reasons.split_inclusive(". ").take_while(|sentence| !names_it(sentence)).map(str::len).sum()
}
