//! The names of a game's players.

use portcullis_engine::chess::Color;
use portcullis_engine::notation::pgn::Record;

const MAX_LENGTH: usize = 60;

/// The names of White and Black, each on one line. A side with no name is called White or Black.
pub fn player_names(record: &Record) -> [String; 2] {
    Color::ALL.map(|side| {
        let side = side.to_string();
        let name = record.known_tag(&side).unwrap_or(&side).trim();
        name.chars().take(MAX_LENGTH).collect::<String>().replace(char::is_control, " ")
    })
}
