//! Moves, numbers and lists as text.

use portcullis_engine::chess::{Color, Move, Position};
use portcullis_engine::notation::san;
use portcullis_engine::search::Score;

/// A move with its number: `12. Nf3` or `12... Nf6`. `None` is a null move.
pub fn move_text(position: &Position, mv: Option<Move>) -> String {
    let dots = if position.turn() == Color::White { "." } else { "..." };
    let name = mv.map_or("--".to_owned(), |mv| san::write(position, mv));
    format!("{}{dots} {name}", position.move_number())
}

/// A line with its move numbers: `12... Nf6 13. e5 Nd5`.
pub fn line_text(start: &Position, moves: &[Move]) -> String {
    let mut position = *start;
    let mut words = Vec::new();
    for &mv in moves {
        if words.is_empty() || position.turn() == Color::White {
            words.push(move_text(&position, Some(mv)));
        } else {
            words.push(san::write(&position, mv));
        }
        position = position.after(mv);
    }
    words.join(" ")
}

/// The score of `mover`, who is to move, as `[%eval]` has it: pawns for White, or `#` and the moves
/// to mate. A mate on the board has none.
pub fn score_text(score: Score, mover: Color) -> Option<String> {
    let sign = if mover == Color::White { 1 } else { -1 };
    match score.mate_in_moves() {
        Some(0) => None,
        Some(moves) => Some(format!("#{}", sign * moves)),
        None => Some(format!("{:.2}", f64::from(sign * score.centipawns()) / 100.0)),
    }
}

/// A small number in letters, and any other in digits.
pub fn number(count: usize) -> String {
    const NAMES: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    NAMES.get(count).map_or_else(|| count.to_string(), |&name| name.to_owned())
}

/// "A, B and C".
pub fn list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// "A, B or C".
pub fn choice(items: &[&str]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A clause as a sentence of its own.
pub fn sentence(clause: impl ToString) -> String {
    let mut text = clause.to_string() + ".";
    text[..1].make_ascii_uppercase();
    text
}
