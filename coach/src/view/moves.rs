//! Positions, moves and lines.

use serde_json::{Value, json};

use super::meaning;
use crate::Judged;
use portcullis_engine::chess::{Color, Game, Move, MoveKind, Position, Variant, Wing};
use portcullis_engine::notation::{coordinate, fen, san};

/// A position to draw.
pub fn diagram(position: &Position) -> Value {
    let mut diagram = json!({
        "board": fen::write(position).split(' ').next(),
        "turn": position.turn().to_string(),
    });
    if position.in_check() {
        diagram["check"] = position.king(position.turn()).to_string().into();
    }
    diagram
}

/// A FEN that keeps its castling rights when it is read with no word of Chess960.
pub fn fen_of(position: &Position) -> String {
    match position.variant_needed() {
        Variant::Standard => fen::write(position),
        Variant::Chess960 => fen::write_shredder(position),
    }
}

/// A move, and the position after it. `None` is a null move.
pub fn step(position: &Position, mv: Option<Move>) -> Value {
    let mut step = diagram(&after(position, mv));
    let dots = if position.turn() == Color::White { "." } else { "..." };
    step["number"] = format!("{}{dots}", position.move_number()).into();
    step["san"] = mv.map_or("--".to_owned(), |mv| san::write(position, mv)).into();
    if let Some(mv) = mv {
        step["from"] = mv.from().to_string().into();
        step["to"] = mv.to().to_string().into();
        if mv.kind() == MoveKind::Castle {
            let wing = Wing::of(mv.from(), mv.to());
            step["to"] = wing.king_target(position.turn()).to_string().into();
            step["rookTo"] = wing.rook_target(position.turn()).to_string().into();
        }
    }
    step
}

/// Moves that follow one another.
pub fn steps(start: &Position, moves: &[Move]) -> Value {
    let mut position = *start;
    let next = |&mv| {
        let before = position;
        position = before.after(mv);
        step(&before, Some(mv))
    };
    moves.iter().map(next).collect()
}

/// The moves of a game.
pub fn played(game: &Game) -> Value {
    game.history().iter().map(|(before, mv)| step(before, *mv)).collect()
}

/// The legal moves, in the order of [`Position::legal_moves`], each with the squares on which its
/// man may be put down to make it.
pub fn choices(position: &Position) -> Vec<Value> {
    let choice = |mv: Move| {
        let mut choice = step(position, Some(mv));
        let mut targets = vec![coordinate::target(mv, Variant::Standard), mv.to()];
        targets.dedup();
        choice["targets"] = targets.iter().map(ToString::to_string).collect();
        choice
    };
    position.legal_moves().into_iter().map(choice).collect()
}

/// A move with all that the coach says of it.
pub fn verdict(judged: &Judged) -> Value {
    let mut entry = step(&judged.before, judged.played);
    entry["chances"] = json!(judged.chances.round());
    entry["evaluation"] = json!(judged.evaluation());
    entry["remark"] = json!(judged.remark());
    if let Some(mark) = judged.shown_mark() {
        entry["mark"] = meaning(mark).into();
        entry["sign"] = mark.sign().into();
    }
    if judged.is_error() {
        entry["loss"] = json!(judged.loss.round());
        entry["fault"] = json!(judged.fault);
        entry["advice"] = json!(judged.advice);
    }
    if !judged.better.is_empty() {
        entry["better"] = steps(&judged.before, &judged.better);
    }
    if !judged.refutation.is_empty() {
        entry["refutation"] = steps(&after(&judged.before, judged.played), &judged.refutation);
    }
    entry
}

pub(super) fn after(position: &Position, mv: Option<Move>) -> Position {
    match mv {
        Some(mv) => position.after(mv),
        None => {
            let mut game = Game::new(*position);
            if game.pass() { *game.position() } else { *position }
        }
    }
}
