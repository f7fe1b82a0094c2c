//! Reads a review back from a record, and tells it from everyone else's notes.

use super::comments::take_command;
use super::migrate_unsealed;
use super::noted::{self, NotedMove};
use super::remarks::take_remarks;
use super::score::{self, EVAL, NotedScore};
use super::seal::{RemarkSeal, ReviewSeal, game_checksum, take_sealed_score};
use portcullis_engine::chess::Position;
use portcullis_engine::notation::pgn::{Item, Record};

/// The kind of review that a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// Its scores are on Lichess's scale.
    Sealed {
        /// The nodes for the average position.
        nodes: u64,
    },
    /// It has no seals, like those of version 0.1.0, whose scores are about half as large.
    Unsealed,
}

/// The notes of a record.
#[derive(Clone, Debug)]
pub struct Notes {
    /// `None` if Portcullis has not reviewed it, or its summary is gone.
    pub edition: Option<Edition>,
    /// The score before the first move, which only a sealed review gives.
    pub first_score: Option<NotedScore>,
    /// One for each ply.
    pub plies: Vec<NotedMove>,
    /// The record's items, less Portcullis's own.
    pub others: Vec<Item>,
    /// Whether checksums prove that nothing else is missing from those.
    pub is_certain: bool,
    /// Whether moves have been changed since the review, so that it tells of another game.
    pub is_stale: bool,
}

impl Notes {
    /// Reads them. It searches nothing.
    pub fn read(record: &Record) -> Self {
        let mut notes = Self::read_main_line(record);
        let (preface, mut groups) = noted::split(std::mem::take(&mut notes.others));
        notes.take_from_variations(record.start, &mut groups);
        Self { others: noted::join(preface, groups), ..notes }
    }

    /// The same, but what Portcullis wrote into other people's variations stays in them.
    pub(crate) fn read_main_line(record: &Record) -> Self {
        let (mut preface, mut groups) = noted::split(&record.items[..]);
        let positions = noted::positions(record.start, &groups);
        let as_shown = |group: &Vec<_>| NotedMove {
            score: score::all_in(group).next(),
            mark: noted::mark_of(group),
            ..NotedMove::default()
        };
        let mut notes = Self {
            edition: None,
            first_score: None,
            plies: groups.iter().map(as_shown).collect(),
            others: Vec::new(),
            is_certain: true,
            is_stale: false,
        };
        take_analysis_of_start(&mut preface);
        let is_stale = notes.take_summary_and_scores(&record.start, &mut groups);
        if notes.edition.is_none() && groups.iter().any(|group| RemarkSeal::follows_score(group)) {
            notes.take_scores_by_form(record, &mut groups);
        }
        let remarks = take_remarks(&positions, &mut groups, &mut notes.plies, is_stale);
        notes.is_stale = remarks.are_stale;
        notes.is_certain &= remarks.are_certain;
        if notes.edition.is_none()
            && !remarks.are_any
            && migrate_unsealed::take_review(record, &positions, &mut groups, &mut notes.plies)
        {
            notes.edition = Some(Edition::Unsealed);
            notes.is_certain = false;
        }
        Self { others: noted::join(preface, groups), ..notes }
    }

    /// Returns whether the moves that were reviewed have changed, if there is a seal that can say.
    /// Moves may have been added after them.
    fn take_summary_and_scores(
        &mut self,
        start: &Position,
        groups: &mut [Vec<Item>],
    ) -> Option<bool> {
        let mut from_the_end = groups.iter_mut().enumerate().rev();
        let (last, seal) =
            from_the_end.find_map(|(ply, group)| Some((ply, take_summary(group)?)))?;
        let (scores, is_certain) = seal.take_scores(groups);
        for (noted, own) in self.plies.iter_mut().zip(scores) {
            noted.score = own.or(noted.score);
            noted.is_own_score = own.is_some();
        }
        for (noted, &is_lossless) in self.plies.iter_mut().zip(&seal.lossless) {
            noted.is_lossless = is_lossless;
        }
        self.edition = Some(Edition::Sealed { nodes: seal.nodes });
        self.first_score = seal.first_score;
        self.is_certain = is_certain;
        let moves = groups[..=last].iter().map(|group| noted::played_in(group));
        seal.game.map(|sum| sum != game_checksum(start, moves))
    }

    /// Cuts the scores that look like a review's, for one whose summary has gone with their seal.
    fn take_scores_by_form(&mut self, record: &Record, groups: &mut [Vec<Item>]) {
        self.is_certain = false;
        if score::look_own(record, groups) {
            for (group, noted) in groups.iter_mut().zip(&mut self.plies) {
                let own = take_command(group, EVAL, |text| score::is_own_form(text).then_some(()));
                noted.is_own_score = own.is_some();
            }
        }
    }

    /// Cuts Portcullis's notes from the variations of a line, at any depth. People promote
    /// variations, so a score that is sealed as one of theirs is cut from the line itself too.
    fn take_from_variations(&mut self, start: Position, groups: &mut [Vec<Item>]) {
        let positions = noted::positions(start, groups);
        for (group, before) in groups.iter_mut().zip(positions) {
            take_sealed_score(group);
            for item in group {
                let Item::Variation(line) = item else { continue };
                let (preface, mut groups) = noted::split(std::mem::take(line));
                let positions = noted::positions(before, &groups);
                let mut plies = vec![NotedMove::default(); groups.len()];
                self.is_certain &=
                    take_remarks(&positions, &mut groups, &mut plies, None).are_certain;
                self.take_from_variations(before, &mut groups);
                *line = noted::join(preface, groups);
            }
        }
    }
}

fn take_summary(group: &mut Vec<Item>) -> Option<ReviewSeal> {
    ReviewSeal::take_from(group).inspect(|seal| drop(seal.summary.take_from(group)))
}

/// Cuts the score and the line that a game got while it was only a position.
fn take_analysis_of_start(preface: &mut Vec<Item>) {
    if let Some(own) = take_summary(preface).and_then(|seal| seal.first_score) {
        take_command(preface, EVAL, |score| (score == own.to_string()).then_some(()));
    }
}
