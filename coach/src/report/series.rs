//! Accuracy and habits over time: game by game, and in a few periods.

use serde::Serialize;
use ts_rs::TS;

use super::habit::Habit;
use super::habits::HabitCost;
use super::performance::{Lapse, Performance};
use super::section::{Section, Topic};
use super::significance::{ENOUGH_GAMES, RISK_OF_TREND, p_of_means};
use super::tables::{mean, of_groups};
use crate::players::{GameDate, Speed};
use crate::view::Side;

/// Time is divided into at most so many periods, of at least so many games.
const PERIODS: usize = 5;
const LEAST_PERIOD: usize = ENOUGH_GAMES / 2;

/// How the player did in one game.
#[derive(Clone, Debug, Serialize, TS)]
pub struct GameSummary {
    /// Its place among all the games that were given, from 0.
    pub game: usize,
    /// When it was played.
    pub date: Option<GameDate>,
    /// The player's side.
    pub side: Side,
    /// The opponent's name.
    pub opponent: Option<String>,
    /// How fast it was.
    pub speed: Option<Speed>,
    /// 1, a half or 0, if it was finished.
    pub points: Option<f32>,
    /// In percent.
    pub accuracy: f32,
    /// How many moves the player made.
    pub moves: usize,
    /// The mistakes and blunders, and any loss on time.
    pub errors: Vec<GameError>,
}

/// A mistake, a blunder or a loss on time.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct GameError {
    /// The number of plies before it.
    pub ply: usize,
    /// What it is put down to, if anything.
    pub habit: Option<Habit>,
    /// The winning chances that it gave away, in percent.
    pub loss: f32,
}

/// Some games in a row.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Period {
    /// Their dates, or else their numbers.
    pub label: String,
    /// How many they are.
    pub games: usize,
    /// Their mean accuracy, in percent.
    pub accuracy: f32,
    /// One for each of the report's habits, in the same order.
    pub habits: Vec<HabitRate>,
}

/// How often a habit showed in a period.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HabitRate {
    /// Which it is.
    pub habit: Habit,
    /// Its errors in the average game.
    pub per_game: f32,
}

impl GameSummary {
    pub(super) fn of(game: &Performance) -> Self {
        let player_game = game.player_game;
        let error = |it: Lapse| GameError { ply: it.ply, habit: it.habit(), loss: it.loss };
        Self {
            game: player_game.index,
            date: player_game.sheet.date(),
            side: player_game.side.into(),
            opponent: player_game.opponent(),
            speed: player_game.sheet.speed,
            points: game.points,
            accuracy: game.accuracy,
            moves: game.turns.len(),
            errors: game.lapses().map(error).collect(),
        }
    }
}

pub fn periods(games: &[Performance], habits: &[HabitCost]) -> Vec<Period> {
    let period = |(label, games): (String, &[Performance])| {
        let rate = |&HabitCost { habit, .. }| {
            let lapses = games.iter().flat_map(Performance::lapses);
            let times = lapses.filter(|lapse| lapse.habit() == Some(habit)).count();
            HabitRate { habit, per_game: times as f32 / games.len() as f32 }
        };
        Period {
            label,
            games: games.len(),
            accuracy: mean(games.iter().map(|game| game.accuracy)).unwrap_or_default(),
            habits: habits.iter().map(rate).collect(),
        }
    };
    divide(games).into_iter().map(period).collect()
}

pub fn section(games: &[Performance]) -> Section {
    let groups = divide(games).into_iter().map(|(label, games)| (label, games.iter().collect()));
    let mut section = of_groups(Topic::Time, "Over time", groups);
    let accuracies: Vec<_> = games.iter().map(|game| game.accuracy).collect();
    let (earlier, later) = accuracies.split_at(games.len() / 2);
    section.remarks.push(String::from(if games.len() < ENOUGH_GAMES {
        "There are too few games to tell."
    } else if p_of_means(earlier, later) > RISK_OF_TREND {
        "Your accuracy has not clearly changed."
    } else if mean(later.iter().copied()) > mean(earlier.iter().copied()) {
        "Your accuracy is clearly higher in the later half of the games."
    } else {
        "Your accuracy is clearly lower in the later half of the games."
    }));
    section
}

/// Into periods of about as many games each, with their labels.
fn divide<'a, 'b>(games: &'a [Performance<'b>]) -> Vec<(String, &'a [Performance<'b>])> {
    let count =
        if games.len() < ENOUGH_GAMES { 0 } else { PERIODS.min(games.len() / LEAST_PERIOD) };
    let dates = |games: &[Performance]| {
        Some((games.first()?.player_game.sheet.date()?, games.last()?.player_game.sheet.date()?))
    };
    let is_dated = dates(games).is_some_and(|(first, last)| first != last);
    let period = |index: usize| {
        let (start, end) = (index * games.len() / count, (index + 1) * games.len() / count);
        let label = match dates(&games[start..end]).filter(|_| is_dated) {
            Some((first, last)) if first == last => first.to_string(),
            Some((first, last)) => format!("{first} to {last}"),
            None => format!("Games {} to {end}", start + 1),
        };
        (label, &games[start..end])
    };
    (0..count).map(period).collect()
}
