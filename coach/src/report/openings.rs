//! The player's openings: how they turn out, and where they first go wrong.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::performance::{Lapse, OPENING_MOVES, Performance};
use super::section::{Row, Section, Topic};
use super::significance::ENOUGH_GAMES;
use super::tables::of_groups;
use crate::{Mark, line_text, move_text};
use portcullis_engine::notation::opening::Opening;

/// The most rows in either section, on the page and in the text.
const ROWS: usize = 12;
const OPENINGS_IN_TEXT: usize = 5;
const ERRORS_IN_TEXT: usize = 3;

/// "White, Italian Game".
fn label(game: &Performance, opening: Opening) -> String {
    let family = opening.name.split([':', ',']).next().unwrap_or(opening.name);
    format!("{}, {family}", game.player_game.side)
}

pub fn results(games: &[Performance]) -> Option<Section> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for game in games {
        if let Some(opening) = game.opening {
            groups.entry(label(game, opening)).or_default().push(game);
        }
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, games)| Reverse(games.len()));
    groups.truncate(ROWS);
    let is_thin = groups.iter().take(OPENINGS_IN_TEXT).any(|(_, games)| games.len() < ENOUGH_GAMES);
    let mut section = of_groups(Topic::Openings, "Your commonest openings", groups);
    section.remarks.extend(
        is_thin.then(|| {
            format!("Fewer than {ENOUGH_GAMES} games are too few to judge an opening by.")
        }),
    );
    (!section.rows.is_empty()).then_some(Section { rows_in_text: OPENINGS_IN_TEXT, ..section })
}

/// Each game's first error in the opening. Those that were made again come first, and then those in
/// the positions nearest the start, which are likeliest to come again.
pub fn first_errors(games: &[Performance]) -> Option<Section> {
    let mut by_move = BTreeMap::<_, Vec<Lapse>>::new();
    for lapse in games.iter().filter_map(Performance::first_error) {
        let (game, played) = lapse.replay();
        by_move.entry((game.position().key(), played?.bits())).or_default().push(lapse);
    }
    let count: usize = by_move.values().map(Vec::len).sum();
    let mut errors: Vec<_> = by_move.into_values().collect();
    errors.sort_by_key(|lapses| (Reverse(lapses.len()), lapses[0].ply));
    let mut section =
        Section::new(Topic::OpeningErrors, "Where your openings first go wrong", &["Times"]);
    section.rows = errors.into_iter().take(ROWS).filter_map(row).collect();
    section.rows_in_text = ERRORS_IN_TEXT;
    section.remarks.push(format!(
        "In {count} of {} games you made an inaccuracy or worse by move {OPENING_MOVES}.",
        games.len()
    ));
    (count > 0).then_some(section)
}

fn row(lapses: Vec<Lapse>) -> Option<Row> {
    let first = *lapses.last()?;
    let (game, played) = first.replay();
    let position = game.position();
    let name = move_text(position, played) + first.turn()?.mark.map_or("", Mark::sign);
    let opening = first.game.opening.map(|opening| label(first.game, opening));
    let opening = opening.unwrap_or_else(|| first.game.player_game.side.to_string());
    let moves: Vec<_> = game.history().iter().map_while(|&(_, mv)| mv).collect();
    let mut note = match line_text(game.start(), &moves) {
        line if line.is_empty() => "At the first move".to_owned(),
        line => format!("After {line}"),
    };
    let better = first.noted().and_then(|noted| noted.better.first());
    note.extend(better.map(|&mv| format!(", play {}", move_text(position, Some(mv)))));
    let times = lapses.len();
    let row = Row::new(format!("{opening}: {name}"), [times.to_string()], times as f32, [first]);
    Some(Row { note: Some(note + "."), ..row })
}
