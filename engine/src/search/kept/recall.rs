//! Which stored results still hold.
//!
//! An analyst goes down a line, finds a refutation, and comes back. The result at the start is then
//! *outdated*, however deep it was, and must neither be shown nor hide the refutation from a
//! search. Two things outdate a result:
//!
//! - A position on its line has another score, from a search that saw at least as far.
//! - One move off its line, a later result is better for the side that could choose that move.
//!
//! A position whose own result is outdated passes the news on to those before it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::index::{Index, identity};
use super::opcodes::Kept;
use crate::chess::{Move, Position};
use crate::search::Score;

/// The most positions that are read to answer one question. It keeps the answer within
/// milliseconds, even where a whole repertoire has been analysed.
const EFFORT: u32 = 64;
/// Centipawns by which two searches may differ by chance.
const NOISE: i32 = 50;
/// More of those for each ply along a line, whose later moves had less thought.
const NOISE_PER_PLY: i32 = 5;
/// Beyond so many centipawns, all scores say the same.
const DECIDED: i32 = 1000;

/// What one search knows from the file.
pub struct Recall {
    index: Arc<Index>,
    verdicts: Mutex<HashMap<(u64, u16), Verdict>>,
}

#[derive(Clone)]
pub enum Verdict {
    Unknown,
    Holds(Arc<Kept>),
    Outdated(Evidence),
}

/// What a result says of an earlier position.
#[derive(Clone, Copy)]
pub struct Evidence {
    /// For the side to move in the earlier position.
    score: Score,
    /// How far it saw from there, in plies.
    reach: usize,
    order: usize,
    /// Whether it comes by way of a position whose own result it has outdated.
    pub is_passed_on: bool,
}

impl Recall {
    pub(super) fn new(index: Arc<Index>) -> Self {
        Self { index, verdicts: Mutex::default() }
    }

    /// The deepest result for a position that still holds.
    pub fn result(&self, position: &Position) -> Option<Arc<Kept>> {
        match self.verdict(position) {
            Verdict::Holds(kept) => Some(kept),
            _ => None,
        }
    }

    pub(super) fn verdict(&self, position: &Position) -> Verdict {
        if self.index.latest(position).is_none() {
            return Verdict::Unknown;
        }
        let verdicts = &mut self.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
        Inquiry { index: &self.index, verdicts, effort: EFFORT }.verdict(position)
    }

    /// A line from `root` that ends where a stored result gave it its `score`, continued by the
    /// moves of that result.
    pub fn continued(&self, root: &Position, moves: &[Move], score: Score) -> Vec<Move> {
        let end = moves.iter().fold(*root, |position, &mv| position.after(mv));
        let source = self.result(&end).filter(|kept| kept.score.seen_from(moves.len()) == score);
        [moves, source.as_ref().map_or(&[], |kept| &kept.moves)].concat()
    }
}

struct Inquiry<'a> {
    index: &'a Index,
    verdicts: &'a mut HashMap<(u64, u16), Verdict>,
    effort: u32,
}

impl Inquiry<'_> {
    fn verdict(&mut self, position: &Position) -> Verdict {
        if let Some(verdict) = self.verdicts.get(&identity(position)) {
            return verdict.clone();
        }
        let mut verdict = Verdict::Unknown;
        if self.effort == 0 || self.index.latest(position).is_none() {
            return verdict;
        }
        self.effort -= 1;
        for kept in self.index.results(position).into_iter().map(Arc::new) {
            // A line that comes back to this position finds it so.
            self.verdicts.insert(identity(position), Verdict::Holds(Arc::clone(&kept)));
            match self.contradiction(position, &kept) {
                Some(evidence) => verdict = Verdict::Outdated(evidence),
                None => return Verdict::Holds(kept),
            }
        }
        self.verdicts.insert(identity(position), verdict.clone());
        verdict
    }

    fn contradiction(&mut self, start: &Position, kept: &Kept) -> Option<Evidence> {
        let mut line = vec![*start];
        for (plies, &mv) in (1..).zip(&kept.moves) {
            let position = line[plies - 1].after(mv);
            let evidence = self.evidence(&position, plies, kept);
            if let Some(evidence) = evidence.filter(|found| found.reach >= kept.depth.into()) {
                if surprise(kept, &evidence, plies) != 0 {
                    return Some(evidence);
                } else if !evidence.is_passed_on {
                    // It vouches for the rest of the line.
                    break;
                }
            }
            line.push(position);
        }
        (0..).zip(&line).find_map(|(plies, position)| self.improvement(position, plies, kept))
    }

    /// A later result that shows a better move than the line has, so many `plies` along it.
    fn improvement(&mut self, position: &Position, plies: usize, kept: &Kept) -> Option<Evidence> {
        let wanted = if plies.is_multiple_of(2) { 1 } else { -1 };
        let others =
            position.legal_moves().into_iter().filter(|mv| kept.moves.get(plies) != Some(mv));
        let is_later = |child: &Position| self.index.latest(child) > Some(kept.order);
        let children: Vec<_> = others.map(|mv| position.after(mv)).filter(is_later).collect();
        let mut evidence =
            children.iter().filter_map(|child| self.evidence(child, plies + 1, kept));
        evidence.find(|found| found.order > kept.order && surprise(kept, found, plies) == wanted)
    }

    /// What is known of a position, as it bears on a result so many `plies` before it.
    fn evidence(&mut self, position: &Position, plies: usize, kept: &Kept) -> Option<Evidence> {
        let there = match self.verdict(position) {
            Verdict::Holds(own) => Evidence {
                score: own.score,
                reach: own.depth.into(),
                order: own.order,
                is_passed_on: false,
            },
            // It only says that a search is needed, and a later result has had that search.
            Verdict::Outdated(news) if news.order > kept.order => {
                Evidence { is_passed_on: true, ..news }
            }
            _ => return None,
        };
        Some(Evidence { score: there.score.seen_from(plies), reach: there.reach + plies, ..there })
    }
}

/// 1 if the evidence from so many `plies` on is clearly above the result, -1 if it is clearly
/// below, and otherwise 0.
fn surprise(kept: &Kept, evidence: &Evidence, plies: usize) -> i32 {
    let [old, new] =
        [kept.score, evidence.score].map(|score| score.centipawns().clamp(-DECIDED, DECIDED));
    // Large scores swing more.
    let noise = NOISE + NOISE_PER_PLY * plies as i32 + old.abs().min(new.abs()) / 4;
    if (new - old).abs() > noise { (new - old).signum() } else { 0 }
}

impl Score {
    /// The score for the side that was to move so many `plies` earlier.
    fn seen_from(self, plies: usize) -> Self {
        let score = self.at_ply(plies);
        if plies.is_multiple_of(2) { score } else { -score }
    }

    /// A root's score, as that of a node at `ply`: mates are further off.
    pub(crate) fn at_ply(self, ply: usize) -> Self {
        Self::from_stored(self.to_stored(0), ply)
    }
}
