//! The `position` command.
//!
//! The moves go through the parser. The FEN goes straight to the engine's reader, since the parser
//! refuses Chess960 castling and missing counters, yet accepts boards that cannot be played.

use portcullis_engine::chess::{Game, MAX_GAME_PLIES, Variant};
use portcullis_engine::notation::{coordinate, fen};
use vampirc_uci::UciMove;

use crate::parser::parse_move;

const EXPECTED: &str =
    "expected 'position startpos' or 'position fen <FEN>', then 'moves' and any moves";

#[derive(Clone, Debug, PartialEq)]
pub struct PositionCommand {
    /// `None` for the standard start.
    fen: Option<String>,
    /// `None` for a pass.
    moves: Vec<Option<UciMove>>,
}

impl PositionCommand {
    pub fn parse(words: &[&str]) -> Result<Self, String> {
        let split =
            words.iter().position(|word| word.eq_ignore_ascii_case("moves")).unwrap_or(words.len());
        let fen = match &words[..split] {
            [word] if word.eq_ignore_ascii_case("startpos") => None,
            [word, fields @ ..] if word.eq_ignore_ascii_case("fen") => Some(fen_from(fields)?),
            _ => return Err(EXPECTED.into()),
        };
        let moves = words.get(split + 1..).unwrap_or_default();
        if moves.len() > MAX_GAME_PLIES {
            return Err(format!("no game has more than {MAX_GAME_PLIES} plies"));
        }
        let moves = moves.iter().map(|word| parse_move(word)).collect::<Result<_, _>>()?;
        Ok(Self { fen, moves })
    }

    /// The game, and a sentence for each slip that was repaired.
    pub fn to_game(&self, variant: Variant) -> Result<(Game, Vec<String>), String> {
        let mut game = Game::default();
        let mut repairs = Vec::new();
        if let Some(text) = &self.fen {
            let reading = fen::read(text, variant).map_err(|error| error.to_string())?;
            game = Game::new(reading.position);
            repairs = reading.repairs;
        }
        for (number, mv) in (1..).zip(&self.moves) {
            let text = mv.map_or("0000".to_owned(), |mv| mv.to_string());
            match coordinate::read(game.position(), &text) {
                Some(mv) => game.play(mv),
                None if mv.is_none() && game.pass() => {}
                None => {
                    let place = fen::write(game.position());
                    return Err(format!(
                        "move {number} of the list, {text}, is not legal in {place}"
                    ));
                }
            }
        }
        Ok((game, repairs))
    }
}

/// A stray word after a FEN is harmless, unless it is a move: ignoring that would give another
/// position than was meant.
fn fen_from(fields: &[&str]) -> Result<String, String> {
    match fields.iter().skip(4).find(|word| matches!(parse_move(word), Ok(Some(_)))) {
        Some(word) => Err(format!("the word 'moves' is missing before {word}")),
        None => Ok(fields.join(" ")),
    }
}
