//! The migration of the reviews that were written before there were seals, as by version 0.1.0.
//!
//! It recognises them by their form and their words, so that a new review can replace them. That
//! proves nothing, so a file from which one is removed keeps a backup. The words here are those of
//! the old files, and do not follow the coach's. Nothing that writes a review uses this module.

use std::ops::Range;

use super::comments::{self, Piece, is_move, places, take};
use super::lichess;
use super::noted::{NotedMove, moves_of, take_line, take_mark};
use super::score::{self, EVAL, is_own_form};
use crate::mark::Mark;
use portcullis_engine::chess::{Move, Position};
use portcullis_engine::notation::pgn::{Item, Record};
use portcullis_engine::notation::san;

const SIGNATURE: &str = "Portcullis review.";
const REFUTATION: &str = "Refutation:";

const VERDICTS: [(&str, Mark); 5] = [
    ("The only good move.", Mark::OnlyMove),
    ("A mistake.", Mark::Mistake),
    ("A sound sacrifice.", Mark::Sacrifice),
    ("A blunder.", Mark::Blunder),
    ("An inaccuracy.", Mark::Inaccuracy),
];
/// Every word of those reviews' reasons, but for moves, squares and the plurals of these.
const REASON_WORDS: &str = "a after allows and attack attacked attacks back back-rank be before \
    better bishop black brings by capturing castling centre chance check develops development \
    discovered does double draw early edge eight exploits far five flank for forces forks four \
    frees from gets gives hanging in is it king king's knight leaves little makes mate material \
    misses move moves moving much neglects nine no not now of off on one opens other out pawn pin \
    pins puts queen rook safety seven shelters shields six skewers stalemate take taken takes that \
    the then this three to trades traps two unfinished up was weakens which while white win wins \
    with again";
/// Those that a reason began with, if not with a move.
const FIRST_WORDS: [&str; 7] = ["It", "This", "Now", "After", "White", "Black", "No"];
const SUMMARY_WORDS: &str = "accuracy inaccuracy inaccuracies mistake blunder";
/// How they ended for a move that was no error to them.
const EXCUSES: [&str; 2] = ["No other move was much better.", " was a little better."];
/// An opening's name has no more words than this.
const MAX_NAME_WORDS: usize = 30;
/// Those reviews showed at least so many plies of a line, if the search gave as many.
const FULL_LINE: usize = 6;

/// Cuts the review from each move's items into `plies`, and says whether there was one.
pub fn take_review(
    record: &Record,
    positions: &[Position],
    groups: &mut [Vec<Item>],
    plies: &mut [NotedMove],
) -> bool {
    let mut has_summary = false;
    for group in groups.iter_mut() {
        has_summary |= take(group, summary).is_some();
    }
    for (group, noted) in groups.iter_mut().zip(plies.iter_mut()) {
        let played = group[0].clone();
        let line = take_line(group, |line| is_refutation(line, &played));
        noted.refutation = line.map_or(Vec::new(), |line| line[1..].to_vec());
    }
    let refuted = || (0..positions.len()).filter(|&ply| !plies[ply].refutation.is_empty());
    if !has_summary && refuted().next().is_none() {
        return false;
    }
    // The better line was not added where the file had one that began alike. So one that is shorter
    // than the search's lines is a person's.
    let length = |ply: usize| {
        let line = [&moves_of(&groups[ply])[..], &plies[ply].refutation].concat();
        if ends_game(positions[ply], &line) { FULL_LINE } else { FULL_LINE.min(line.len() - 1) }
    };
    let shortest = refuted().map(length).min().unwrap_or(1);
    let are_scores_own = are_scores_own(record, groups);
    for ((group, noted), before) in groups.iter_mut().zip(plies).zip(positions) {
        let Some(name) = take_remark(group, noted, are_scores_own) else { continue };
        let Ok(first) = san::read(before, &name) else { continue };
        let is_lichess_line = lichess::best_move_in(group) == Some(name.as_str());
        let is_own = |line: &[Item]| {
            let moves = moves_of(line);
            moves.len() == line.len()
                && moves.first() == Some(&first)
                && !is_lichess_line
                && (moves.len() >= shortest || ends_game(*before, &moves))
        };
        noted.better = take_line(group, is_own).unwrap_or(vec![first]);
    }
    true
}

fn is_refutation(line: &[Item], played: &Item) -> bool {
    matches!(line, [first @ Item::Move(Some(_)), Item::Comment(label), rest @ ..]
        if first == played && label == REFUTATION && moves_of(rest).len() == rest.len())
}

fn ends_game(start: Position, line: &[Move]) -> bool {
    line.iter().fold(start, |position, &mv| position.after(mv)).legal_moves().is_empty()
}

/// The places of the signature and the sentences after it.
fn summary(comment: &str) -> Option<(Vec<Range<usize>>, ())> {
    let words = comments::words(comment);
    let start = words.windows(2).position(|pair| spell(pair) == SIGNATURE)?;
    let mut end = start + 2;
    for sentence in sentences(&words[end..]) {
        let is_count =
            |word: &Piece| is_among(SUMMARY_WORDS, word) || word.text.starts_with(char::is_numeric);
        if !matches!(sentence[0].text, "White:" | "Black:") || !sentence[1..].iter().all(is_count) {
            break;
        }
        end += sentence.len();
    }
    if words.get(end).is_some_and(|word| word.text == "Opening:") {
        let mut name = words[end..].iter().take(MAX_NAME_WORDS);
        end += name.position(|word| word.text.ends_with(").")).map_or(0, |last| last + 1);
    }
    (end > start + 2).then(|| (places(&words[start..end]), ()))
}

/// A remark came with its score, unless the file already had one.
fn are_scores_own(record: &Record, groups: &[Vec<Item>]) -> bool {
    let remarks = || {
        let comments = groups.iter().flatten().filter_map(Item::comment);
        comments.filter(|text| {
            text.contains(" was better")
                && VERDICTS.iter().any(|(verdict, _)| text.contains(verdict))
        })
    };
    let came_apart = remarks().next().is_some() && remarks().all(|text| !text.contains("[%eval"));
    !came_apart && score::look_own(record, groups)
}

/// Cuts a move's score, its remark and the mark that goes with that. Returns the better move.
fn take_remark(
    group: &mut Vec<Item>,
    noted: &mut NotedMove,
    are_scores_own: bool,
) -> Option<String> {
    let has_remark = noted.mark.is_some();
    let after_score = |comment: &str| {
        let pieces: Vec<_> = comments::pieces(comment).collect();
        let index =
            pieces.iter().position(|piece| piece.argument(EVAL).is_some_and(is_own_form))?;
        let (score, rest) = pieces[index..].split_first()?;
        // Lichess puts the clock after its score.
        let is_own =
            are_scores_own && rest.first().is_none_or(|next| next.argument("clk").is_none());
        let mut remark = if has_remark { Remark::at_start_of(rest) } else { Remark::default() };
        remark.places.insert(0, score.place.clone());
        is_own.then(|| (remark.places.clone(), remark))
    };
    let is_refuted = !noted.refutation.is_empty();
    let alone = |comment: &str| {
        let words = comments::words(comment);
        let is_verdict = |start: &usize| verdict(&words[*start..]).is_some();
        let is_excuse = EXCUSES.iter().any(|excuse| comment.contains(excuse));
        let start = (0..words.len()).find(is_verdict).or((is_refuted || is_excuse).then_some(0))?;
        let remark = Remark::at_start_of(&words[start..]);
        let is_praise = remark.mark.is_some_and(|mark| mark.severity() == 0);
        (has_remark && (is_praise || is_excuse || remark.better.is_some()))
            .then(|| (remark.places.clone(), remark))
    };
    let scored = take(group, after_score);
    noted.is_own_score = scored.is_some();
    let remark = scored.or_else(|| take(group, alone))?;
    if let Some(mark) = remark.mark {
        take_mark(group, mark);
    }
    remark.better
}

#[derive(Default)]
struct Remark {
    places: Vec<Range<usize>>,
    mark: Option<Mark>,
    better: Option<String>,
}

impl Remark {
    /// It passes over sentences that a person has put in. It ends with the one that names the better
    /// move, or with those after that which begin with a move.
    fn at_start_of(words: &[Piece]) -> Self {
        let mut remark = Self { mark: verdict(words), ..Self::default() };
        let is_error = remark.mark.is_none_or(|mark| mark.severity() > 0);
        for (index, sentence) in sentences(words).enumerate() {
            let begins_with_move = is_move(sentence[0].text);
            let is_reason = (begins_with_move || FIRST_WORDS.contains(&sentence[0].text))
                && sentence.len() > 2
                && sentence.iter().all(|word| is_move(word.text) || is_among(REASON_WORDS, word));
            let is_past_end = remark.better.is_some() || !is_error && index > 1;
            if is_past_end && !(is_reason && begins_with_move) {
                break;
            } else if is_reason || index == 0 && remark.mark.is_some() {
                remark.places.extend(places(sentence));
                if begins_with_move && spell(&sentence[1..]).starts_with("was better") {
                    remark.better.get_or_insert(sentence[0].text.to_owned());
                }
            }
        }
        remark
    }
}

fn verdict(words: &[Piece]) -> Option<Mark> {
    let first = spell(sentences(&words[..words.len().min(4)]).next()?);
    VERDICTS.iter().find(|(text, _)| *text == first).map(|&(_, mark)| mark)
}

fn sentences<'a, 't>(words: &'a [Piece<'t>]) -> impl Iterator<Item = &'a [Piece<'t>]> {
    words.split_inclusive(|word| word.text.ends_with(['.', '!', '?']))
}

fn spell(words: &[Piece]) -> String {
    words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ")
}

fn is_among(known: &str, word: &Piece) -> bool {
    let word = word.text.trim_end_matches(['.', ',', ':']).to_lowercase();
    known
        .split_whitespace()
        .any(|known| word.strip_prefix(known).is_some_and(|rest| matches!(rest, "" | "s")))
}
