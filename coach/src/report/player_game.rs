//! One side of one game.

use std::cmp::Ordering;

use super::scoresheet::{Annotations, Scoresheet};
use crate::play::{ENGINE, is_first_move};
use crate::players::player_names;
use portcullis_engine::chess::Color;
use portcullis_engine::notation::pgn::{Outcome, Record};

/// A game, and the side that the player had.
pub struct PlayerGame {
    pub(crate) sheet: Scoresheet,
    pub(crate) side: Color,
    /// Its place among all the games that were given, from 0.
    pub(crate) index: usize,
    pub(super) annotations: Annotations,
    /// Whether the annotations are whole, and have been checked.
    pub(super) is_analysed: bool,
}

impl PlayerGame {
    pub(super) fn read(record: &Record, side: Color, index: usize) -> Self {
        let (sheet, annotations) = (Scoresheet::read(record, side), Annotations::read(record));
        Self { sheet, side, index, annotations, is_analysed: false }
    }

    /// Takes from another copy of the game whatever that has more of: moves, analysis, or clocks.
    /// A result counts for more than clocks.
    pub(super) fn merge(&mut self, copy: Self) {
        match copy.sheet.record.items.len().cmp(&self.sheet.record.items.len()) {
            Ordering::Less => return,
            Ordering::Greater => return *self = copy,
            Ordering::Equal => {}
        }
        let analysis = |it: &Annotations| (it.has_reasons, it.scores().flatten().count());
        if analysis(&copy.annotations) > analysis(&self.annotations) {
            self.annotations = copy.annotations;
        }
        let detail = |it: &Scoresheet| {
            (it.record.result != Outcome::Unknown, it.clocks.is_some(), it.record.tags.len())
        };
        if detail(&copy.sheet) > detail(&self.sheet) {
            self.sheet = copy.sheet;
        }
    }

    /// Whether a report must still leave it out.
    pub fn needs_analysis(&self) -> bool {
        !self.is_analysed
    }

    /// Lets a review by Portcullis count as it stands, if the game has a whole one. That is for a
    /// caller who has made the review, or has asked [`review_holds`](super::review_holds).
    pub fn trust(&mut self) {
        self.is_analysed = self.annotations.has_reasons
            && self.annotations.review(&self.sheet.record.game()).is_some();
    }

    /// The opponent's name, if the record gives one.
    pub(super) fn opponent(&self) -> Option<String> {
        let [white, black] = player_names(&self.sheet.record);
        let name = if self.side == Color::White { black } else { white };
        (name != (!self.side).to_string()).then_some(name)
    }

    /// Whether it was played against Portcullis from a position that was set up, or from a puzzle.
    pub(super) fn is_practice(&self) -> bool {
        self.opponent().as_deref() == Some(ENGINE) && !is_first_move(&self.sheet.record.start)
    }

    /// "White against Morphy, 1858.11.02".
    pub(crate) fn heading(&self) -> String {
        let mut heading = self.side.to_string();
        heading.extend(self.opponent().map(|opponent| format!(" against {opponent}")));
        heading.extend(self.sheet.date().map(|date| format!(", {date}")));
        heading
    }
}
