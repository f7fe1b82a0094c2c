//! The only calls to vampirc-uci's parser.
//!
//! It panics on some lines and silently misreads others. So it never sees raw input: each line is
//! rebuilt, or cut into clauses, in a form that it is known to get right.

use vampirc_uci::{UciMessage, UciMove, parse_strict};

/// Parses one rebuilt command: single spaces, none trailing, and numbers in range.
pub fn parse_clean(text: &str) -> Option<UciMessage> {
    // A carriage return would make the rest a second command, and one that has not been rebuilt.
    if text.contains(['\r', '\n']) {
        return None;
    }
    parse_strict(text).ok()?.pop()
}

/// A move in coordinates, or `None` for the null move.
pub fn parse_move(word: &str) -> Result<Option<UciMove>, String> {
    if word == "0000" {
        return Ok(None);
    }
    if matches!(word.len(), 4 | 5)
        && let line = format!("position startpos moves {}", word.to_ascii_lowercase())
        && let Some(UciMessage::Position { moves, .. }) = parse_clean(&line)
        && let [mv] = moves[..]
    {
        return Ok(Some(mv));
    }
    Err(format!("'{word}' is not a move such as e2e4 or e7e8q"))
}
