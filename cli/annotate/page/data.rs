//! A reviewed game as the JSON that the page's scripts read.
//!
//! Every move comes with its name and the position after it, so the scripts need no rules of chess.

use portcullis_engine::chess::{Color, Game, Move, MoveKind, Position, Variant};
use portcullis_engine::coach::{Judged, Mark, Review};
use portcullis_engine::notation::pgn::{Item, Record};
use portcullis_engine::notation::{coordinate, fen, san};
use serde_json::{Value, json};

use crate::annotate::legend::{color, heading, known_tag, meaning, player};

/// The marks, worst first.
fn all_marks() -> impl Iterator<Item = Mark> {
    Mark::ALL.into_iter().rev()
}

pub fn marks() -> Value {
    let describe = |mark: Mark| {
        json!({
            "glyph": mark as u8,
            "sign": mark.sign(),
            "meaning": meaning(mark),
            "color": color(mark),
            "isError": mark.severity() > 0,
        })
    };
    all_marks().map(describe).collect()
}

pub fn game(record: &Record, review: &Review) -> Value {
    let mut start = diagram(&record.start);
    start["chances"] = json!(review.first_chances.round());
    let moments = review.key_moments(&Color::ALL).into_iter();
    json!({
        "heading": heading(record),
        "details": details(record, review),
        "players": Color::ALL.map(|side| performance(record, review, side)),
        "start": start,
        "line": line(record.start, &review.remove_from(record), &review.plies),
        "moments": moments.map(|index| key_moment(review, index)).collect::<Value>(),
    })
}

fn details(record: &Record, review: &Review) -> Vec<String> {
    let mut details = Vec::from_iter(review.opening.map(|opening| opening.to_string()));
    if record.variant() == Variant::Chess960 {
        details.push("Chess960".to_owned());
    }
    let tags = ["Event", "Date"].into_iter().filter_map(|name| known_tag(record, name));
    details.extend(tags.map(|value| value.replace(".??", "")));
    details
}

fn performance(record: &Record, review: &Review, side: Color) -> Value {
    json!({
        "name": player(record, side),
        "rating": known_tag(record, &format!("{side}Elo")),
        "accuracy": review.accuracy(side).map(|accuracy| format!("{accuracy:.0}%")),
        "counts": all_marks().map(|mark| review.count(side, mark)).collect::<Value>(),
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
            let mut entry = step(&position, mv);
            let verdict = verdicts.next();
            entry["glyphs"] = glyphs(group, verdict).into();
            if let Some(judged) = verdict {
                add_verdict(&mut entry, judged);
            }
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

/// A move's glyphs, with the review's mark in front if they hold none.
fn glyphs(group: &[Item], verdict: Option<&Judged>) -> Vec<u8> {
    let mut glyphs = Vec::new();
    for item in group {
        if let Item::Glyph(glyph) = *item {
            glyphs.push(glyph);
        }
    }
    if let Some(mark) = verdict.and_then(Judged::shown_mark)
        && !glyphs.contains(&(mark as u8))
    {
        glyphs.insert(0, mark as u8);
    }
    glyphs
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

fn add_verdict(entry: &mut Value, judged: &Judged) {
    entry["chances"] = json!(judged.chances.round());
    entry["evaluation"] = json!(judged.evaluation());
    entry["remark"] = json!(judged.remark());
    if judged.is_error() {
        entry["fault"] = json!(judged.fault);
        entry["advice"] = json!(judged.advice);
        entry["better"] = steps(judged.before, &judged.better);
        entry["refutation"] = steps(after(&judged.before, judged.played), &judged.refutation);
    }
}

/// Where the error is in the game, and every move that could be tried in its place.
fn key_moment(review: &Review, index: usize) -> Value {
    let judged = &review.plies[index];
    let choice = |mv: Move| {
        let mut choice = step(&judged.before, Some(mv));
        choice["solves"] = judged.solutions.contains(&mv).into();
        choice
    };
    let choices: Value = judged.before.legal_moves().into_iter().map(choice).collect();
    json!({ "ply": index + 1, "choices": choices })
}

fn steps(start: Position, moves: &[Move]) -> Value {
    let items: Vec<_> = moves.iter().map(|&mv| Item::Move(Some(mv))).collect();
    line(start, &items, &[]).into()
}

/// A move, and the position after it. `None` is a null move.
fn step(position: &Position, mv: Option<Move>) -> Value {
    let mut step = diagram(&after(position, mv));
    let dots = if position.turn() == Color::White { "." } else { "..." };
    step["number"] = format!("{}{dots}", position.move_number()).into();
    step["side"] = position.turn().to_string().into();
    step["san"] = mv.map_or("--".to_owned(), |mv| san::write(position, mv)).into();
    if let Some(mv) = mv {
        step["from"] = mv.from().to_string().into();
        step["to"] = coordinate::target(mv, Variant::Standard).to_string().into();
        if mv.kind() == MoveKind::Castle {
            step["rook"] = mv.to().to_string().into();
        }
    }
    step
}

fn diagram(position: &Position) -> Value {
    let mut diagram = json!({ "board": fen::write(position).split(' ').next() });
    if position.in_check() {
        diagram["check"] = position.king(position.turn()).to_string().into();
    }
    diagram
}

fn after(position: &Position, mv: Option<Move>) -> Position {
    match mv {
        Some(mv) => position.after(mv),
        None => {
            let mut game = Game::new(*position);
            if game.pass() { *game.position() } else { *position }
        }
    }
}
