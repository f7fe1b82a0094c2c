//! Writes a review into its record.

use std::collections::HashSet;

use super::reading::Notes;
use super::score::{self, NotedScore};
use super::seal::{Passage, RemarkSeal, ReviewSeal, game_checksum, line_checksum, score_seal};
use super::stored_names::{REFUTATION_IN_LINE, REFUTATION_IN_REMARK, SIGNATURE};
use super::variations::{visit_variations, without_review};
use super::{lichess, noted};
use crate::{Findings, Judged, Mark, RecordReview, Review, line_text, score_text};
use portcullis_engine::chess::{Color, Game, Move, Position};
use portcullis_engine::notation::pgn::{Item, Record};
use portcullis_engine::notation::san;

impl Review {
    /// Writes the review into the record of its game, in place of any earlier one. Other people's
    /// marks, scores and lines stand, and are not added again. The review takes note of their
    /// marks, so that whatever is counted or drawn agrees with the record. If Lichess has marked
    /// the game, the review's errors and scores become Lichess's.
    pub fn annotate(&mut self, record: &mut Record) {
        *record = without_review(record);
        self.annotate_main_line(record, None);
    }

    /// The items of a record that this review has annotated, less what it added to the main line.
    pub fn remove_from(&self, record: &Record) -> Vec<Item> {
        Notes::read_main_line(record).others
    }

    /// `postscript` ends the summary.
    fn annotate_main_line(&mut self, record: &mut Record, postscript: Option<String>) {
        let game = record.game();
        let (preface, mut groups) = noted::split(std::mem::take(&mut record.items));
        lichess::adopt(self, &game, &groups);
        let scores = Annotator::default().annotate_line(&mut self.plies, &mut groups);
        if let Some((summary, last)) = self.closing_remark(postscript).zip(groups.last_mut()) {
            let first_score = score_text(self.plies[0].score_before, Color::White);
            let first_score = first_score.as_deref().and_then(NotedScore::read);
            let mut seal = ReviewSeal::new(self.nodes, &summary, first_score, &scores);
            seal.lossless = self.plies.iter().map(|judged| judged.loss == 0.0).collect();
            seal.game = Some(game_checksum(game.start(), game.history().iter().map(|ply| ply.1)));
            last.push(Item::Comment(format!("{summary} {seal}")));
        }
        record.items = noted::join(preface, groups);
        record.make_portable();
    }

    fn closing_remark(&self, postscript: Option<String>) -> Option<String> {
        let mut sentences: Vec<_> =
            Color::ALL.into_iter().filter_map(|side| self.summary(side)).collect();
        if sentences.is_empty() {
            return None;
        }
        sentences.extend(self.opening.map(|opening| format!("Opening: {opening}.")));
        sentences.extend(postscript);
        Some(format!("{SIGNATURE} {}", sentences.join(" ")))
    }
}

impl RecordReview {
    /// As [`Review::annotate`], with the variations and the position, if those were searched.
    pub fn annotate(&mut self, record: &mut Record) {
        *record = without_review(record);
        if !self.variations.is_empty() {
            let annotator = Annotator::of_variations(record);
            let mut verdicts = self.variations.iter_mut();
            visit_variations(record, |_, _, line| {
                let Some(plies) = verdicts.next() else { return };
                let (preface, mut groups) = noted::split(std::mem::take(line));
                annotator.annotate_line(plies, &mut groups);
                *line = noted::join(preface, groups);
            });
        }
        if let Some(findings) = &self.position {
            annotate_position(record, findings, self.main_line.nodes);
        }
        let postscript = self.summary_of_variations();
        self.main_line.annotate_main_line(record, postscript);
    }
}

/// The line stands in a comment, since moves would change the game.
fn annotate_position(record: &mut Record, findings: &Findings, nodes: u64) {
    let score = score_text(findings.score, record.start.turn());
    let Some(score) = score.filter(|_| !findings.line.is_empty()) else { return };
    let line = line_text(&record.start, &findings.line);
    let summary = format!("{SIGNATURE} Score for White: {score}. Best line: {line}");
    let added = Some(score).filter(|_| !score::is_in(&record.items));
    let seal = ReviewSeal::new(nodes, &summary, added.as_deref().and_then(NotedScore::read), &[]);
    let command = added.map_or(String::new(), |score| format!("[%eval {score}] "));
    record.items.push(Item::Comment(format!("{command}{summary} {seal}")));
}

/// Writes verdicts beside their moves. The default is for the main line.
#[derive(Default)]
struct Annotator {
    is_in_variation: bool,
    /// Moves that no line may begin with, each with the key of its position. Lichess would merge
    /// such a line into the one that has the move, and so might add moves to the game.
    taken: HashSet<(u64, u16)>,
}

impl Annotator {
    fn of_variations(record: &mut Record) -> Self {
        let mut taken = HashSet::new();
        let mut take_from = |game: &Game, first_ply: usize| {
            let plies = game.history()[first_ply..].iter();
            taken.extend(plies.filter_map(|&(before, mv)| Some((before.key(), mv?.bits()))));
        };
        take_from(&record.game(), 0);
        visit_variations(record, |game, first_ply, _| take_from(game, first_ply));
        Self { is_in_variation: true, taken }
    }

    /// Returns the scores that it wrote, with an entry for each ply.
    fn annotate_line(
        &self,
        plies: &mut [Judged],
        groups: &mut [Vec<Item>],
    ) -> Vec<Option<NotedScore>> {
        let mut scores = Vec::new();
        // Backwards, so that a reply has its own lines before it is offered a refutation.
        for (ply, judged) in plies.iter_mut().enumerate().take(groups.len()).rev() {
            let (earlier, later) = groups.split_at_mut(ply + 1);
            scores.push(self.annotate_move(judged, &mut earlier[ply], later.first_mut()));
        }
        scores.reverse();
        scores
    }

    /// Adds to a move's items, and perhaps to its reply's. Returns the score, if it wrote one.
    fn annotate_move(
        &self,
        judged: &mut Judged,
        group: &mut Vec<Item>,
        reply: Option<&mut Vec<Item>>,
    ) -> Option<NotedScore> {
        judged.recorded_mark = noted::mark_of(group);
        let score = judged.evaluation().filter(|_| !score::is_in(group));
        let mut parts = Vec::from_iter(score.iter().map(|score| format!("[%eval {score}]")));
        parts.extend(score.as_deref().filter(|_| self.is_in_variation).map(score_seal));

        let mark = judged.mark.filter(|_| judged.recorded_mark.is_none());
        let mut remark = remark(judged, mark);
        let mut seal = RemarkSeal { mark, ..RemarkSeal::default() };
        if let Some(mark) = mark {
            group.insert(1, Item::Glyph(mark as u8));
        }
        seal.better_move = judged.better.first().map(|&mv| san::write(&judged.before, mv));
        seal.better_line = self.add_line(group, &judged.before, &judged.better, None);
        if let Some(mv) = judged.played.filter(|_| !judged.refutation.is_empty()) {
            let (after, line) = (judged.before.after(mv), &judged.refutation);
            seal.refutation = reply
                .and_then(|reply| self.add_line(reply, &after, line, Some(REFUTATION_IN_LINE)));
            if seal.refutation.is_none() {
                remark = format!("{remark} {REFUTATION_IN_REMARK} {}", line_text(&after, line));
            }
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

    /// Adds a variation and returns its checksum, unless the record already shows its first move.
    fn add_line(
        &self,
        group: &mut Vec<Item>,
        start: &Position,
        moves: &[Move],
        label: Option<&str>,
    ) -> Option<u32> {
        let &first = moves.first()?;
        let begins_alike = |line: &[Item]| noted::played_in(line) == Some(first);
        if begins_alike(group)
            || group.iter().filter_map(Item::variation).any(begins_alike)
            || self.taken.contains(&(start.key(), first.bits()))
        {
            return None;
        }
        let mut line: Vec<_> = moves.iter().map(|&mv| Item::Move(Some(mv))).collect();
        line.splice(1..1, label.map(|label| Item::Comment(label.to_owned())));
        let checksum = line_checksum(&line);
        group.push(Item::Variation(line));
        checksum
    }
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
