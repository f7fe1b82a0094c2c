//! Reads a review back from a record, and tells it from everyone else's notes.

use super::noted::{self, NotedMove, moves_of, take_line};
use super::score::NotedScore;
use super::seal::{RemarkSeal, ReviewSeal, line_checksum};
use super::{score, unsealed};
use portcullis_engine::chess::{Move, Position};
use portcullis_engine::notation::pgn::{Item, Record};
use portcullis_engine::notation::san;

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
}

impl Notes {
    /// Reads them. It searches nothing.
    pub fn read(record: &Record) -> Self {
        let (preface, mut groups) = noted::split(&record.items);
        let positions: Vec<_> = record.game().history().iter().map(|&(before, _)| before).collect();
        let as_shown = |group: &Vec<_>| NotedMove {
            score: score::all_in(group).next(),
            mark: noted::mark_of(group),
            ..NotedMove::default()
        };
        let plies = groups.iter().map(as_shown).collect();
        let mut notes =
            Self { edition: None, first_score: None, plies, others: preface, is_certain: true };
        let mut has_seals = notes.take_summary_and_scores(&mut groups);
        if !has_seals && groups.iter().any(|group| RemarkSeal::follows_score(group)) {
            unsealed::take_scores(record, &mut groups, &mut notes.plies);
            notes.is_certain = false;
        }
        for (ply, (noted, before)) in notes.plies.iter_mut().zip(&positions).enumerate() {
            has_seals |= take_remark(&mut groups[ply..], before, noted).is_some();
        }
        if !has_seals && unsealed::take_review(record, &positions, &mut groups, &mut notes.plies) {
            notes.edition = Some(Edition::Unsealed);
            notes.is_certain = false;
        }
        notes.others.extend(groups.into_iter().flatten());
        notes
    }

    /// Whether there was a seal. Moves may have been added after it.
    fn take_summary_and_scores(&mut self, groups: &mut [Vec<Item>]) -> bool {
        let take_summary = |group: &mut Vec<Item>| {
            ReviewSeal::take_from(group).inspect(|seal| drop(seal.summary.take_from(group)))
        };
        let Some(seal) = groups.iter_mut().rev().find_map(take_summary) else { return false };
        let (scores, is_certain) = seal.take_scores(groups);
        for (noted, own) in self.plies.iter_mut().zip(scores) {
            noted.score = own.or(noted.score);
            noted.is_own_score = own.is_some();
        }
        self.edition = Some(Edition::Sealed { nodes: seal.nodes });
        self.first_score = seal.first_score;
        self.is_certain = is_certain;
        true
    }
}

/// Cuts what the seal of the first of `groups` vouches for, if it has one.
fn take_remark(groups: &mut [Vec<Item>], before: &Position, noted: &mut NotedMove) -> Option<()> {
    let (group, later) = groups.split_first_mut()?;
    let seal = RemarkSeal::take_from(group)?;
    noted.kind = seal.kind;
    let played = Item::moves(group).next().flatten();
    let remark = seal.remark.take_from(group).unwrap_or_default();
    if let Some(mark) = seal.mark {
        noted::take_mark(group, mark);
    }
    let take = |group: &mut Vec<Item>, sum: Option<u32>| {
        sum.and_then(|sum| take_line(group, |line| line_checksum(line) == Some(sum)))
    };
    if let Some(first) = seal.better_move.and_then(|name| san::read(before, &name).ok()) {
        let mut lines = group.iter().filter_map(Item::variation).map(moves_of);
        let theirs = lines.find(|line| line.first() == Some(&first));
        noted.better = take(group, seal.better_line).or(theirs).unwrap_or(vec![first]);
    }
    let beside_reply = later.first_mut().and_then(|reply| take(reply, seal.refutation));
    let in_remark = || Some(refutation_in(&remark, before.after(played?)));
    let reasons = remark.split(unsealed::REFUTATION).next().unwrap_or_default();
    let verdict = seal.mark.map_or(String::new(), |mark| format!("{}.", mark.name()));
    noted.reasons = reasons.strip_prefix(&verdict).unwrap_or(reasons).trim().to_owned();
    noted.refutation = beside_reply.or_else(in_remark).unwrap_or_default();
    Some(())
}

/// The moves after the word "Refutation:".
fn refutation_in(remark: &str, mut position: Position) -> Vec<Move> {
    let line = remark.rsplit_once(unsealed::REFUTATION).map_or("", |(_, line)| line);
    let play = |name| san::read(&position, name).inspect(|&mv| position = position.after(mv)).ok();
    line.split_whitespace().filter(|word| !word.ends_with('.')).map_while(play).collect()
}
