//! A review as notes in PGN.
//!
//! ```text
//! 3... Nf6 $4 {[%eval #1] A blunder. It allows mate in one: Qxf7#. g6 was better. [%pc ...]}
//! (3... g6 4. Qf3) 4. d3 (4. Qxf7# {The refutation.})
//! ```
//!
//! A refutation stands beside the reply, since a variation that repeated the error would be merged
//! into the game by Lichess. Where there is no room for it there, it ends the remark.
//!
//! The commands of `seal` hold checksums of all that was written. By them `reading` finds it again,
//! whatever its wording, and a later review replaces it. What anyone has changed no longer matches,
//! and is theirs. `unsealed` recognises the reviews that have no seals.

mod comments;
mod keeping;
mod noted;
mod reading;
mod score;
mod seal;
mod unsealed;

pub(super) use comments::words as comment_words;
pub use keeping::keeps_notes_of;
pub use noted::NotedMove;
pub use reading::{Edition, Notes};
pub use score::NotedScore;
use seal::{Passage, RemarkSeal, ReviewSeal, line_checksum};

use super::judgement::Judged;
use super::mark::Mark;
use super::review::Review;
use super::words::{line_text, score_text};
use portcullis_engine::chess::{Color, Move};
use portcullis_engine::notation::pgn::{Item, Record};
use portcullis_engine::notation::san;

impl Review {
    /// Writes the review into the record of its game, in place of any earlier one. Other people's
    /// marks, scores and lines stand, and are not added again. The review takes note of their
    /// marks, so that whatever is counted or drawn agrees with the record.
    pub fn annotate(&mut self, record: &mut Record) {
        record.items = Notes::read(record).others;
        record.make_portable();
        let (preface, mut groups) = noted::split(&record.items);
        let mut scores = Vec::new();
        // Backwards, so that a reply has its own lines before it is offered a refutation.
        for (ply, judged) in self.plies.iter_mut().enumerate().take(groups.len()).rev() {
            let (earlier, later) = groups.split_at_mut(ply + 1);
            scores.push(annotate_move(judged, &mut earlier[ply], later.first_mut()));
        }
        scores.reverse();
        if let Some((summary, last)) = self.closing_remark().zip(groups.last_mut()) {
            let first_score = score_text(self.plies[0].score_before, Color::White);
            let first_score = first_score.as_deref().and_then(NotedScore::read);
            let seal = ReviewSeal::new(self.nodes, &summary, first_score, &scores);
            last.push(Item::Comment(format!("{summary} {seal}")));
        }
        record.items = [preface, groups.concat()].concat();
        record.make_portable();
    }

    /// The items of a record that this review has annotated, less what it added.
    pub fn remove_from(&self, record: &Record) -> Vec<Item> {
        Notes::read(record).others
    }

    fn closing_remark(&self) -> Option<String> {
        let mut sentences: Vec<_> =
            Color::ALL.into_iter().filter_map(|side| self.summary(side)).collect();
        if sentences.is_empty() {
            return None;
        }
        sentences.extend(self.opening.map(|opening| format!("Opening: {opening}.")));
        Some(format!("{} {}", unsealed::SIGNATURE, sentences.join(" ")))
    }
}

/// Adds to a move's group of items, and perhaps to its reply's. Returns the score, if it wrote one.
fn annotate_move(
    judged: &mut Judged,
    group: &mut Vec<Item>,
    reply: Option<&mut Vec<Item>>,
) -> Option<NotedScore> {
    judged.recorded_mark = noted::mark_of(group);
    let score = judged.evaluation().filter(|_| !score::is_in(group));
    let mut parts = Vec::from_iter(score.iter().map(|score| format!("[%eval {score}]")));

    let mark = judged.mark.filter(|_| judged.recorded_mark.is_none());
    let mut remark = remark(judged, mark);
    let mut seal = RemarkSeal { mark, ..RemarkSeal::default() };
    if let Some(mark) = mark {
        group.insert(1, Item::Glyph(mark as u8));
    }
    seal.better_move = judged.better.first().map(|&mv| san::write(&judged.before, mv));
    seal.better_line = add_line(group, &judged.better, None);
    seal.refutation =
        reply.and_then(|reply| add_line(reply, &judged.refutation, Some("The refutation.")));
    if let Some(mv) = judged.played
        && seal.refutation.is_none()
        && !judged.refutation.is_empty()
    {
        let line = line_text(&judged.before.after(mv), &judged.refutation);
        remark = format!("{remark} {} {line}", unsealed::REFUTATION);
    }
    if !remark.is_empty() || seal != RemarkSeal::default() {
        seal.remark = Passage::of(&remark);
        seal.kind = judged.kind;
        parts.extend([remark, seal.to_string()]);
    }
    if !parts.is_empty() {
        group.push(Item::Comment(parts.join(" ")));
    }
    score.and_then(|score| NotedScore::read(&score))
}

/// `mark` is the one that the review adds. A move that the record marks as an error gets its reason.
fn remark(judged: &Judged, mark: Option<Mark>) -> String {
    let is_blamed = judged.recorded_mark.is_some_and(|mark| mark.severity() > 0);
    if mark.is_some() {
        judged.remark()
    } else if judged.is_error() || is_blamed && judged.fault.is_some() {
        judged.reasons()
    } else {
        String::new()
    }
}

/// Adds a variation and returns its checksum, unless the group already shows its first move.
fn add_line(group: &mut Vec<Item>, moves: &[Move], label: Option<&str>) -> Option<u32> {
    let first = Some(Some(*moves.first()?));
    let begins_alike = |line: &[Item]| Item::moves(line).next() == first;
    if begins_alike(group) || group.iter().filter_map(Item::variation).any(begins_alike) {
        return None;
    }
    let mut line: Vec<_> = moves.iter().map(|&mv| Item::Move(Some(mv))).collect();
    line.splice(1..1, label.map(|label| Item::Comment(label.to_owned())));
    let checksum = line_checksum(&line);
    group.push(Item::Variation(line));
    checksum
}
