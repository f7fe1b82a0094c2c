//! A game with its review.

use serde::Serialize;
use ts_rs::TS;

use super::moves::{Choice, choices};
use super::names::{details, heading, meaning, outcome, player};
use super::tree::{Badge, TreeView, tree};
use super::verdict::{Verdict, verdict};
use crate::tree::Tree;
use crate::{Mark, Review};
use portcullis_engine::chess::Color;
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::notation::pgn::Record;
use portcullis_engine::notation::san;

/// What the page of `annotate --html` shows.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ReviewPage {
    /// Each game, with its moves and notes.
    pub games: Vec<(ReviewedGame, TreeView)>,
    /// How many more there was no room for.
    pub omitted: usize,
}

impl ReviewPage {
    /// Adds a game, whose record may or may not have been annotated with its review.
    pub fn add(&mut self, record: &Record, review: &Review) {
        self.games.push((
            reviewed_game(record, Some(review), &Color::ALL),
            tree(&Tree::read_game(record)),
        ));
    }
}

/// Who played a game, and what its review has found.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ReviewedGame {
    /// The players and the result.
    pub heading: String,
    /// The opening, the event and the date.
    pub details: Vec<String>,
    /// How it ended, in a sentence, if it did.
    pub outcome: Option<String>,
    /// White, then Black.
    pub players: [ReviewedPlayer; 2],
    /// There is none before the game has been reviewed.
    pub review: Option<ReviewView>,
}

/// One side of a game.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ReviewedPlayer {
    /// The player's name, or else the side's.
    pub name: String,
    /// As the record gives it.
    pub rating: Option<String>,
    /// In percent.
    pub accuracy: Option<f32>,
}

/// A [`Review`] to draw.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ReviewView {
    /// White's winning chances before the first move, in points of 100.
    pub first_chances: f32,
    /// One for each ply.
    pub verdicts: Vec<Verdict>,
    /// From the worst mark to the best.
    pub tallies: Vec<MarkTally>,
    /// In the order of the game.
    pub moments: Vec<KeyMoment>,
    /// Whether it searched less than a full review does.
    pub is_quick: bool,
}

/// How often each side has a mark.
#[derive(Clone, Debug, Serialize, TS)]
pub struct MarkTally {
    /// The mark.
    pub mark: Badge,
    /// It in a word or two.
    pub meaning: &'static str,
    /// White's, then Black's.
    pub counts: [usize; 2],
}

/// An error to try again.
#[derive(Clone, Debug, Serialize, TS)]
pub struct KeyMoment {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// Every move that could be tried in its place.
    pub choices: Vec<Choice>,
    /// The names of those that are known to be good, the best first.
    pub solutions: Vec<String>,
}

/// A game, with its review if it has one. The key moments are the errors of `sides`.
pub fn reviewed_game(record: &Record, review: Option<&Review>, sides: &[Color]) -> ReviewedGame {
    let reviewed_player = |side| ReviewedPlayer {
        name: player(record, side),
        rating: record.known_tag(&format!("{side}Elo")).map(str::to_owned),
        accuracy: review.and_then(|review| review.accuracy(side)).map(f32::round),
    };
    ReviewedGame {
        heading: heading(record),
        details: details(record, Opening::of(&record.game())),
        outcome: outcome(record),
        players: Color::ALL.map(reviewed_player),
        review: review.map(|review| review_view(review, sides)),
    }
}

fn review_view(review: &Review, sides: &[Color]) -> ReviewView {
    let tally = |mark: Mark| {
        let counts = Color::ALL.map(|side| review.count(side, mark));
        let is_shown = mark.severity() > 0 || counts != [0, 0];
        is_shown.then(|| MarkTally { mark: mark.into(), meaning: meaning(mark), counts })
    };
    let key_moment = |index: usize| {
        let judged = &review.plies[index];
        let good = judged.better.first().into_iter().chain(&judged.solutions);
        let solutions = good.map(|&mv| san::write(&judged.before, mv)).collect();
        KeyMoment { ply: index + 1, choices: choices(&judged.before), solutions }
    };
    ReviewView {
        first_chances: review.first_chances.round(),
        verdicts: review.plies.iter().map(verdict).collect(),
        tallies: Mark::ALL.into_iter().rev().filter_map(tally).collect(),
        moments: review.key_moments(sides).into_iter().map(key_moment).collect(),
        is_quick: review.is_quick(),
    }
}
