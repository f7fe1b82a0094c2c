//! The names and colours that the graph, the page and the summary share.

use portcullis_engine::chess::Color;
use portcullis_engine::coach::Mark;
use portcullis_engine::notation::pgn::Record;

const MAX_NAME_LENGTH: usize = 40;

pub fn color(mark: Mark) -> &'static str {
    match mark {
        Mark::Blunder => "#d92b2b",
        Mark::Mistake => "#e87400",
        Mark::Inaccuracy => "#c2a000",
        Mark::Interesting => "#9c56c4",
        Mark::OnlyMove => "#2f9e44",
        Mark::Sacrifice => "#1098ad",
    }
}

pub fn meaning(mark: Mark) -> &'static str {
    match mark {
        Mark::Blunder => "blunder",
        Mark::Mistake => "mistake",
        Mark::Inaccuracy => "inaccuracy",
        Mark::Interesting => "interesting",
        Mark::OnlyMove => "only move",
        Mark::Sacrifice => "sacrifice",
    }
}

/// A tag that says something: PGN fills an unknown one with question marks.
pub fn known_tag<'a>(record: &'a Record, name: &str) -> Option<&'a str> {
    record.tag(name).filter(|value| !value.trim_matches(['?', '.', '-', ' ']).is_empty())
}

/// A player's name, or else the side's.
pub fn player(record: &Record, side: Color) -> String {
    let side = side.to_string();
    let name = known_tag(record, &side).unwrap_or(&side);
    name.chars().take(MAX_NAME_LENGTH).collect::<String>().replace(char::is_control, " ")
}

/// "Morphy – Anderssen, 1-0".
pub fn heading(record: &Record) -> String {
    let [white, black] = Color::ALL.map(|side| player(record, side));
    format!("{white} – {black}, {}", record.result)
}
