//! A game that Lichess has analysed and marked.
//!
//! Two engines never mark quite the same moves, and a game with both sets would contradict itself.
//! Lichess's are in the record and must stay, so a review takes them for its own, with their
//! scores, and adds only its reasons and its praise.

use super::noted::{self, moves_of};
use super::score;
use crate::mark::ERRORS;
use crate::{Judged, Mark, Review};
use portcullis_engine::chess::Game;
use portcullis_engine::notation::pgn::Item;
use portcullis_engine::notation::san;

/// How Lichess ends its remark on an error.
const ADVICE: &str = " was best.";
/// The points that an inaccuracy gives away.
const LEAST_ERROR: f32 = ERRORS[ERRORS.len() - 1].0;

/// The move that Lichess names as best among a move's comments, in SAN.
pub fn best_move_in(group: &[Item]) -> Option<&str> {
    let mut comments = group.iter().filter_map(Item::comment);
    comments.find_map(|text| text.split_once(ADVICE)?.0.rsplit(' ').next())
}

fn error_mark(group: &[Item]) -> Option<Mark> {
    noted::mark_of(group).filter(|mark| mark.severity() > 0)
}

/// Lichess's mark for a move, where that comes with its score and its advice.
fn mark_in(group: &[Item]) -> Option<Mark> {
    error_mark(group).filter(|_| best_move_in(group).is_some() && score::is_in(group))
}

/// Whether Lichess has marked a game. People write "was best" too, but do not score most moves.
pub fn has_marked(groups: &[Vec<Item>]) -> bool {
    groups.iter().any(|group| mark_in(group).is_some())
        && 2 * groups.iter().filter(|group| score::is_in(group)).count() > groups.len()
}

/// Lichess's database has its marks with no advice. They are known by having no words beside them,
/// and by standing on nearly all the moves where `theirs`, the record's own scores, show an error.
fn has_marked_without_words(groups: &[Vec<Item>], theirs: &Review) -> bool {
    let is_commands = |text: &str| text.trim().starts_with("[%") && text.trim().ends_with(']');
    let errors = groups.iter().zip(&theirs.plies).filter(|(_, ply)| ply.loss >= LEAST_ERROR);
    let (marked, unmarked): (Vec<_>, Vec<_>) =
        errors.partition(|(group, _)| error_mark(group).is_some());
    marked.len() > 3 * unmarked.len()
        && groups.iter().flatten().filter_map(Item::comment).all(is_commands)
}

/// Makes a review agree with Lichess's analysis, if other people's notes in `groups` hold one.
pub fn adopt(review: &mut Review, game: &Game, groups: &[Vec<Item>]) {
    let scores = groups.iter().map(|group| score::all_in(group).next());
    let theirs = score::review_from(game, None, scores);
    let mark_in = if has_marked(groups) {
        mark_in
    } else if theirs.as_ref().is_some_and(|theirs| has_marked_without_words(groups, theirs)) {
        error_mark
    } else {
        return;
    };
    if let Some(theirs) = theirs {
        review.first_chances = theirs.first_chances;
        for (own, theirs) in review.plies.iter_mut().zip(theirs.plies) {
            (own.score_before, own.score) = (theirs.score_before, theirs.score);
            (own.chances, own.loss) = (theirs.chances, theirs.loss);
        }
    }
    for (judged, group) in review.plies.iter_mut().zip(groups) {
        adopt_mark(judged, mark_in(group), group);
    }
}

/// What the review said of a move stands only where the two agree on whether it is an error.
fn adopt_mark(judged: &mut Judged, mark: Option<Mark>, group: &[Item]) {
    match (mark.is_some(), judged.is_error()) {
        (false, false) => return,
        (true, true) => {}
        (false, true) => {
            (judged.fault, judged.kind, judged.advice) = (None, None, None);
            (judged.better, judged.refutation, judged.solutions) = Default::default();
        }
        (true, false) => {
            let best = best_move_in(group).and_then(|name| san::read(&judged.before, name).ok());
            let mut lines = group.iter().filter_map(Item::variation).map(moves_of);
            judged.solutions = Vec::from_iter(best);
            judged.better = (lines.find(|line| best.is_some() && line.first() == best.as_ref()))
                .unwrap_or(judged.solutions.clone());
            judged.advice = None;
        }
    }
    judged.mark = mark;
}
