//! The names of a game's players.

use portcullis_engine::chess::Color;
use portcullis_engine::notation::pgn::Record;

const MAX_LENGTH: usize = 60;
/// The `Annotator` tag of the puzzles that Portcullis sets.
pub(crate) const PUZZLE_SETTER: &str = "Portcullis drill";

/// Whether it is such a puzzle. That keeps its game's names, but nobody has played its moves.
pub(crate) fn is_set_puzzle(record: &Record) -> bool {
    record.tag("Annotator") == Some(PUZZLE_SETTER)
}

/// The names of White and Black, each on one line. A side with no name is called White or Black.
pub fn player_names(record: &Record) -> [String; 2] {
    Color::ALL.map(|side| {
        let side = side.to_string();
        let name = record.known_tag(&side).unwrap_or(&side).trim();
        name.chars().take(MAX_LENGTH).collect::<String>().replace(char::is_control, " ")
    })
}
