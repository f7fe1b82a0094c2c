//! A reviewed game.

use serde_json::{Value, json};

use super::moves::{after, choices, diagram, fen_of, step};
use super::names::{details, heading, meaning, player};
use super::verdict::verdict;
use crate::{Judged, Mark, Review};
use portcullis_engine::chess::{Color, Position};
use portcullis_engine::notation::pgn::{Item, Record};

/// A game whose record may or may not have been annotated with its review.
pub fn reviewed_game(record: &Record, review: &Review) -> Value {
    let mut start = json!(diagram(&record.start));
    start["chances"] = json!(review.first_chances.round());
    let moments = review.key_moments(&Color::ALL).into_iter();
    let tally = |mark: Mark| {
        let counts = Color::ALL.map(|side| review.count(side, mark));
        let is_shown = mark.severity() > 0 || counts != [0, 0];
        is_shown.then(|| json!({ "mark": meaning(mark), "sign": mark.sign(), "counts": counts }))
    };
    json!({
        "heading": heading(record),
        "details": details(record, review.opening),
        "players": Color::ALL.map(|side| performance(record, review, side)),
        "tallies": Mark::ALL.into_iter().rev().filter_map(tally).collect::<Value>(),
        "fen": fen_of(&record.start),
        "start": start,
        "line": line(record.start, &review.remove_from(record), &review.plies),
        "moments": moments.map(|index| key_moment(review, index)).collect::<Value>(),
    })
}

fn performance(record: &Record, review: &Review, side: Color) -> Value {
    json!({
        "name": player(record, side),
        "rating": record.known_tag(&format!("{side}Elo")),
        "accuracy": review.accuracy(side).map(|accuracy| format!("{accuracy:.0}%")),
    })
}

/// The moves, comments and variations of `items`. `verdicts` is empty for a variation.
fn line(start: Position, items: &[Item], verdicts: &[Judged]) -> Vec<Value> {
    let mut entries = Vec::new();
    let mut verdicts = verdicts.iter();
    let mut position = start;
    let mut previous = start;
    for group in items.chunk_by(|_, next| !matches!(next, Item::Move(_))) {
        if let Item::Move(mv) = group[0] {
            let mut entry =
                verdicts.next().map_or_else(|| json!(step(&position, mv)), |it| json!(verdict(it)));
            add_glyphs(&mut entry, group);
            entries.push(entry);
            previous = position;
            position = after(&position, mv);
        }
        entries.extend(group.iter().filter_map(|item| aside(item, previous)));
    }
    entries
}

/// A comment, or a variation from `position`.
fn aside(item: &Item, position: Position) -> Option<Value> {
    match item {
        Item::Comment(text) => {
            let text = without_commands(text);
            if text.is_empty() { None } else { Some(json!({ "comment": text })) }
        }
        Item::Variation(items) => Some(json!({ "variation": line(position, items, &[]) })),
        Item::Move(_) | Item::Glyph(_) => None,
    }
}

/// The record's mark, unless the move shows one already, and its other glyphs.
fn add_glyphs(entry: &mut Value, group: &[Item]) {
    let mut others = Vec::new();
    for item in group {
        let Item::Glyph(glyph) = *item else { continue };
        match Mark::from_glyph(glyph) {
            Some(mark) if entry.get("mark").is_none() => {
                entry["mark"] = meaning(mark).into();
                entry["sign"] = mark.sign().into();
            }
            Some(_) => {}
            None => others.push(glyph),
        }
    }
    if !others.is_empty() {
        entry["glyphs"] = others.into();
    }
}

/// A comment without the commands that are meant for programs, such as `[%clk 0:05:00]`.
fn without_commands(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some((before, command)) = text.split_once("[%")
        && let Some((_, after)) = command.split_once(']')
    {
        kept += before;
        text = after;
    }
    (kept + text).trim().to_owned()
}

/// Where the error is in the game, and every move that could be tried in its place.
fn key_moment(review: &Review, index: usize) -> Value {
    let judged = &review.plies[index];
    let mut choices: Vec<_> = choices(&judged.before).iter().map(|it| json!(it)).collect();
    for (choice, mv) in choices.iter_mut().zip(judged.before.legal_moves()) {
        choice["solves"] = judged.solutions.contains(&mv).into();
    }
    json!({ "ply": index + 1, "choices": choices })
}
