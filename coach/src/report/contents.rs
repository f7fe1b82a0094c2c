//! The whole of a report, as data.

use serde::Serialize;
use ts_rs::TS;

use super::habits::{self, HabitCost};
use super::performance::Performance;
use super::rating::PlaysLike;
use super::section::Section;
use super::series::{self, GameSummary, Period};
use super::significance::ENOUGH_GAMES;
use super::subject::Subject;
use super::wording::counted;
use super::{clock, norms, openings, tables};

/// What a player's games show. Displaying it gives a page of text.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Report {
    /// The player's name, and the number of games.
    pub title: String,
    /// The player's name.
    pub player: String,
    /// Whole sentences, each a paragraph.
    pub summary: Vec<String>,
    /// The rating that the moves look like, if there are enough of them.
    pub rating: Option<PlaysLike>,
    /// The games that are left out until they have been analysed, as places among all that were
    /// given.
    pub waiting: Vec<usize>,
    /// The costliest first.
    pub habits: Vec<HabitCost>,
    /// The games that count, the oldest first.
    pub games: Vec<GameSummary>,
    /// The same in a few periods, if there are enough of them.
    pub periods: Vec<Period>,
    /// The tables, in the order in which to show them.
    pub sections: Vec<Section>,
}

impl Report {
    /// It searches nothing. A game whose errors have not been searched would seem to be free of
    /// every fault, so it leaves out any that still needs analysis.
    pub fn new(subject: &Subject) -> Self {
        let (waiting, ready): (Vec<_>, Vec<_>) =
            subject.games.iter().partition(|game| game.needs_analysis());
        let mut games: Vec<_> = ready.into_iter().filter_map(Performance::of).collect();
        habits::attribute(&mut games);
        let (habits, rating) = (habits::costs(&games), PlaysLike::of(&games));

        let mut summary = subject.remarks.clone();
        if !waiting.is_empty() {
            let count = counted(waiting.len(), "game");
            summary.push(format!("Not counted yet: {count} waiting for a review."));
        }
        let mut sections = Vec::new();
        if !games.is_empty() {
            summary.extend(overview(&games, rating));
            sections.push(habits::section(&games, &habits));
            sections.extend(rating.map(|rating| norms::section(&games, rating)));
            sections.extend([tables::by_phase(&games), tables::by_colour(&games)]);
            sections.extend(openings::results(&games));
            sections.extend(openings::first_errors(&games));
            sections.extend([clock::section(&games), series::section(&games)]);
        }
        Self {
            title: format!("{}: {}", subject.name, counted(games.len(), "game")),
            player: subject.name.clone(),
            summary,
            rating,
            waiting: waiting.iter().map(|game| game.index).collect(),
            games: games.iter().map(GameSummary::of).collect(),
            periods: series::periods(&games, &habits),
            habits,
            sections,
        }
    }
}

fn overview(games: &[Performance], rating: Option<PlaysLike>) -> Vec<String> {
    let mut sentences = Vec::from_iter(tables::overall(games));
    sentences.push(match rating {
        Some(rating) => format!("Plays like: {rating}"),
        None => "There are too few moves to tell a rating.".to_owned(),
    });
    if games.len() < ENOUGH_GAMES {
        sentences.push(format!(
            "There are too few games to be sure of the habits below: that takes {ENOUGH_GAMES} or more."
        ));
    }
    sentences
}
