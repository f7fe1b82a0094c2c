//! Moves as a beginner types them, turned into notation.

use portcullis_engine::chess::{Game, Move, Role};
use portcullis_engine::notation::san;

/// Reads a move in any spelling, or in words.
pub fn read_move(game: &Game, text: &str) -> Result<Move, san::Error> {
    san::read_in_game(game, &notation(text))
}

/// The role that a word such as `knight` names.
fn role(word: &str) -> Option<Role> {
    Role::ALL.into_iter().find(|role| role.to_string().eq_ignore_ascii_case(word))
}

/// Drops a move number, and spells out such as `knight to f3` or `castle long`. Any other text is
/// left for the reader of moves to judge.
fn notation(text: &str) -> String {
    let text = unnumbered(text.trim());
    let lower = text.to_lowercase();
    let words: Vec<_> =
        lower.split_whitespace().filter(|word| !matches!(*word, "to" | "takes")).collect();
    match words[..] {
        ["castle" | "castles"] | ["castle" | "castles", "short" | "kingside"] => "O-O".into(),
        ["castle" | "castles", "long" | "queenside"] => "O-O-O".into(),
        [man, ref squares @ ..] if !squares.is_empty() => match role(man) {
            Some(Role::Pawn) => squares.concat(),
            Some(role) => format!("{}{}", role.letter(), squares.concat()),
            None if lower.contains(" to ") => words.concat(),
            None => text.into(),
        },
        _ => text.into(),
    }
}

fn unnumbered(text: &str) -> &str {
    let after_digits = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    if after_digits.starts_with(['.', ' ']) {
        after_digits.trim_start_matches(['.', ' '])
    } else {
        text
    }
}
