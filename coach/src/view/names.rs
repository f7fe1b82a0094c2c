//! What players, games and marks are called.

use crate::Mark;
use crate::players::{FlagFall, Termination};
use portcullis_engine::chess::{Color, Variant};
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::notation::pgn::{Outcome, Record};

const MAX_NAME_LENGTH: usize = 40;
const MAX_TITLE_LENGTH: usize = 80;

/// A mark in a word or two.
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

/// A player's name, or else the side's.
pub fn player(record: &Record, side: Color) -> String {
    let side = side.to_string();
    one_line(record.known_tag(&side).unwrap_or(&side), MAX_NAME_LENGTH)
}

/// "Morphy – Anderssen, 1-0". A study's chapter names no players, and goes by its title.
pub fn heading(record: &Record) -> String {
    let has_players = ["White", "Black"].iter().any(|side| record.known_tag(side).is_some());
    let title = ["ChapterName", "Event"].iter().find_map(|name| record.known_tag(name));
    let [white, black] = Color::ALL.map(|side| player(record, side));
    match title.filter(|_| !has_players).map(|title| one_line(title, MAX_TITLE_LENGTH)) {
        Some(title) if record.result == Outcome::Unknown => title,
        Some(title) => format!("{title}, {}", record.result),
        None => format!("{white} – {black}, {}", record.result),
    }
}

/// "White won on time.", for a game that has ended.
pub fn outcome(record: &Record) -> Option<String> {
    let game = record.game();
    let Termination { result, flag_fall, .. } = Termination::of(record, &game);
    let how = match flag_fall {
        _ if game.position().is_checkmate() => " by checkmate",
        Some(FlagFall::Recorded) => " on time",
        _ => "",
    };
    match result {
        Outcome::Win(side) => Some(format!("{side} won{how}.")),
        Outcome::Draw => Some("The game was drawn.".to_owned()),
        Outcome::Unknown => None,
    }
}

/// The opening, the variant, the event and the date, as far as they are known.
pub fn details(record: &Record, opening: Option<Opening>) -> Vec<String> {
    let mut details = Vec::from_iter(opening.map(|opening| opening.to_string()));
    if record.variant() == Variant::Chess960 {
        details.push("Chess960".to_owned());
    }
    let tags = ["Event", "Date"].into_iter().filter_map(|name| record.known_tag(name));
    details.extend(tags.map(|value| value.replace(".??", "")));
    details
}

fn one_line(text: &str, length: usize) -> String {
    text.chars().take(length).collect::<String>().replace(char::is_control, " ")
}
