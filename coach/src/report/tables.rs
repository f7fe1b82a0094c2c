//! Accuracy and results: in all, by phase, by colour and over time.

use super::performance::{Lapse, Performance, Phase};
use super::section::{Row, Section, per_hundred};
use super::{ENOUGH_GAMES, SIGNIFICANT};
use portcullis_engine::chess::Color;

/// Time is divided into at most so many periods, of at least so many games.
const PERIODS: usize = 5;
const LEAST_PERIOD: usize = ENOUGH_GAMES / 2;

pub fn overall(games: &[Performance]) -> Option<String> {
    let count = |points| games.iter().filter(|game| game.points == Some(points)).count();
    let accuracy = mean(games.iter().map(|game| game.accuracy))?;
    let [wins, draws, losses] = [1.0, 0.5, 0.0].map(count);
    Some(format!("Won {wins}, drew {draws}, lost {losses}. Accuracy {accuracy:.0}%."))
}

pub fn by_phase(games: &[Performance]) -> Section {
    let columns = &["Moves", "Accuracy", "Errors in 100", "Games ended", "Score"];
    let mut section = Section { full_bar: Some(100.0), ..Section::new("By phase", columns) };
    for phase in Phase::ALL {
        let accuracies = games.iter().filter_map(|game| game.phase_accuracy[phase as usize]);
        let Some(accuracy) = mean(accuracies) else { continue };
        let turns = games.iter().flat_map(|game| &game.turns);
        let moves = turns.filter(|turn| turn.phase == phase).count();
        let is_within = |lapse: &Lapse| lapse.turn().is_some_and(|turn| turn.phase == phase);
        let lapses: Vec<_> = games.iter().flat_map(Performance::errors).filter(is_within).collect();
        let ended: Vec<_> = games.iter().filter(|game| game.last_phase == phase).collect();
        let cells = [
            moves.to_string(),
            format!("{accuracy:.0}%"),
            format!("{:.0}", per_hundred(lapses.len(), moves)),
            ended.len().to_string(),
            score(&ended),
        ];
        section.rows.push(Row::new(format!("{phase:?}"), cells, accuracy, lapses));
    }
    section
}

pub fn by_colour(games: &[Performance]) -> Section {
    let group = |side: Color| {
        (side.to_string(), games.iter().filter(|game| game.player_game.side == side).collect())
    };
    of_groups("By colour", Color::ALL.map(group))
}

pub fn over_time(games: &[Performance]) -> Section {
    let count =
        if games.len() < ENOUGH_GAMES { 0 } else { PERIODS.min(games.len() / LEAST_PERIOD) };
    let dates = |games: &[Performance]| {
        Some((games.first()?.player_game.sheet.date()?, games.last()?.player_game.sheet.date()?))
    };
    let is_dated = dates(games).is_some_and(|(first, last)| first != last);
    let period = |index: usize| {
        let (start, end) = (index * games.len() / count, (index + 1) * games.len() / count);
        let label = match dates(&games[start..end]).filter(|_| is_dated) {
            Some((first, last)) if first == last => first,
            Some((first, last)) => format!("{first} to {last}"),
            None => format!("Games {} to {end}", start + 1),
        };
        (label, games[start..end].iter().collect())
    };
    let mut section = of_groups("Over time", (0..count).map(period));
    section.remarks.push(String::from(match trend(games) {
        _ if count == 0 => "There are too few games to tell.",
        Some(SIGNIFICANT..) => "Your accuracy is clearly higher in the later half of the games.",
        Some(change) if change <= -SIGNIFICANT => {
            "Your accuracy is clearly lower in the later half of the games."
        }
        _ => "Your accuracy has not clearly changed.",
    }));
    section
}

/// The change in accuracy from the earlier half of the games to the later, in standard errors.
fn trend(games: &[Performance]) -> Option<f32> {
    let measure = |half: &[Performance]| {
        let average = mean(half.iter().map(|game| game.accuracy))?;
        let variance = mean(half.iter().map(|game| (game.accuracy - average).powi(2)))?;
        Some((average, variance / (half.len() as f32 - 1.0)))
    };
    let (earlier, later) = games.split_at(games.len() / 2);
    let (earlier, later) = (measure(earlier)?, measure(later)?);
    Some((later.0 - earlier.0) / (earlier.1 + later.1).sqrt())
}

/// A row for each group that has any game.
pub fn of_groups<'a>(
    title: &str,
    groups: impl IntoIterator<Item = (String, Vec<&'a Performance<'a>>)>,
) -> Section {
    let row = |(label, games): (String, Vec<&'a Performance<'a>>)| {
        let accuracy = mean(games.iter().map(|game| game.accuracy))?;
        let cells = [games.len().to_string(), format!("{accuracy:.0}%"), score(&games)];
        Some(Row::new(label, cells, accuracy, games.iter().flat_map(|game| game.errors())))
    };
    Section {
        rows: groups.into_iter().filter_map(row).collect(),
        full_bar: Some(100.0),
        ..Section::new(title, &["Games", "Accuracy", "Score"])
    }
}

fn score(games: &[&Performance]) -> String {
    let points = mean(games.iter().filter_map(|game| game.points));
    points.map_or("-".to_owned(), |points| format!("{:.0}%", 100.0 * points))
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}
