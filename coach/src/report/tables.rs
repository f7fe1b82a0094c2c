//! Accuracy and results: in all, by phase and by colour.

use super::performance::{Lapse, Performance, Phase};
use super::section::{Row, Section, Topic, per_hundred};
use portcullis_engine::chess::Color;

pub fn overall(games: &[Performance]) -> Option<String> {
    let count = |points| games.iter().filter(|game| game.points == Some(points)).count();
    let accuracy = mean(games.iter().map(|game| game.accuracy))?;
    let [wins, draws, losses] = [1.0, 0.5, 0.0].map(count);
    Some(format!("Won {wins}, drew {draws}, lost {losses}. Accuracy {accuracy:.0}%."))
}

pub fn by_phase(games: &[Performance]) -> Section {
    let columns = &["Moves", "Accuracy", "Errors in 100", "Games ended", "Score"];
    let mut section =
        Section { full_bar: Some(100.0), ..Section::new(Topic::Phases, "By phase", columns) };
    for phase in Phase::ALL {
        let accuracies = games.iter().filter_map(|game| game.phase_accuracy[phase as usize]);
        let Some(accuracy) = mean(accuracies) else { continue };
        let turns = games.iter().flat_map(|game| &game.turns);
        let moves = turns.filter(|turn| turn.phase == phase).count();
        let is_within = |lapse: &Lapse| lapse.turn().is_some_and(|turn| turn.phase == phase);
        let lapses: Vec<_> = games.iter().flat_map(Performance::errors).filter(is_within).collect();
        let ended: Vec<_> = games.iter().filter(|game| game.last_phase == Some(phase)).collect();
        let cells = [
            moves.to_string(),
            format!("{accuracy:.0}%"),
            format!("{:.0}", per_hundred(lapses.len(), moves)),
            ended.len().to_string(),
            score(&ended),
        ];
        section.rows.push(Row::new(phase.name(), cells, accuracy, lapses));
    }
    section.remarks.push(
        "Accuracy counts each game once, and errors count each move. So one long, bad phase shows \
         more in the errors."
            .to_owned(),
    );
    section
}

pub fn by_colour(games: &[Performance]) -> Section {
    let group = |side: Color| {
        (side.to_string(), games.iter().filter(|game| game.player_game.side == side).collect())
    };
    of_groups(Topic::Colours, "By colour", Color::ALL.map(group))
}

/// A row for each group that has any game.
pub fn of_groups<'a>(
    topic: Topic,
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
        ..Section::new(topic, title, &["Games", "Accuracy", "Score"])
    }
}

fn score(games: &[&Performance]) -> String {
    let points = mean(games.iter().filter_map(|game| game.points));
    points.map_or("-".to_owned(), |points| format!("{:.0}%", 100.0 * points))
}

pub fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}
