//! Text from the page: a FEN, moves or PGN.

use anyhow::{Context, Result, ensure};
use portcullis_coach::Explanation;
use portcullis_coach::play::read_move;
use portcullis_engine::chess::{Game, Variant};
use portcullis_engine::notation::fen;
use portcullis_engine::notation::pgn::{Reader, Record};
use serde::Serialize;
use ts_rs::TS;

use crate::border::Calls;
use crate::given;

pub fn offer(calls: &mut Calls) {
    calls.function("readInput", read_input);
    calls.function("pgnOfMoves", pgn_of_moves);
    calls.function("refusal", refusal);
}

/// The game of a text that was written here.
pub fn read_record(pgn: &str) -> Result<Record> {
    Ok(Reader::new(pgn.as_bytes()).next().context("there is no game")???)
}

/// Plays moves in any spelling. `--` is a null move.
pub fn play_named(game: &mut Game, moves: &[impl AsRef<str>]) -> Result<()> {
    for text in moves.iter().map(AsRef::as_ref) {
        if text != "--" || !game.pass() {
            game.play(read_move(game, text)?);
        }
    }
    Ok(())
}

/// Moves from a position. With no FEN, that is the usual start.
pub fn game_of(fen: &str, moves: &[String]) -> Result<Game> {
    let reading = given(fen).map(|fen| fen::read(fen, Variant::Standard)).transpose()?;
    let mut game = reading.map_or_else(Game::default, |reading| Game::new(reading.position));
    play_named(&mut game, moves)?;
    Ok(game)
}

fn pgn_of_moves(fen: String, moves: Vec<String>) -> Result<String> {
    Ok(pgn_of(&game_of(&fen, &moves)?))
}

fn pgn_of(game: &Game) -> String {
    Record::of(game, game.start().variant_needed()).to_string()
}

/// Why a text is no legal move after some moves, if it is none.
fn refusal(fen: String, moves: Vec<String>, text: String) -> Result<Option<Explanation>> {
    let game = game_of(&fen, &moves)?;
    Ok(read_move(&game, &text).err().map(|error| Explanation::of_refusal(game.position(), &error)))
}

/// What has been typed or pasted.
#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Input {
    /// Legal moves from the position on the board.
    Moves { moves: Vec<String> },
    /// Another game or position, with a clause for whatever was amiss.
    Game { pgn: String, warnings: Vec<String> },
}

/// `fen` and `moves` lead to the position on the board.
fn read_input(fen: String, moves: Vec<String>, text: String) -> Result<Input> {
    let (text, game) = (text.trim(), game_of(&fen, &moves)?);
    if let Some(fen) = fen_in(text) {
        let reading = fen::read(&fen, Variant::Standard)?;
        return Ok(Input::Game {
            pgn: pgn_of(&Game::new(reading.position)),
            warnings: reading.repairs,
        });
    }
    ensure!(
        !text.contains("://"),
        "only a link to a game, a study or a position on Lichess can be opened"
    );
    if read_move(&game, text).is_ok() {
        return Ok(Input::Moves { moves: vec![text.to_owned()] });
    }
    let has_result = ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|result| text.ends_with(result));
    let is_from_start = text.starts_with("1.") && !text.starts_with("1..");
    let starts_anew = is_from_start && (has_result || game.position().move_number() > 1);
    if starts_anew || text.contains(['[', '{', '(', '$']) {
        return first_game(text);
    }
    let words = text.split([' ', '\n', '\r', '\t', ',', '.']);
    let is_move = |word: &&str| {
        word.contains(char::is_alphabetic) || word.starts_with("0-0") || *word == "--"
    };
    let moves: Vec<_> = words.filter(is_move).map(str::to_owned).collect();
    ensure!(!moves.is_empty(), "'{text}' is not a FEN, a move or a game");
    match play_named(&mut game.clone(), &moves) {
        Ok(()) => Ok(Input::Moves { moves }),
        Err(_) if text.starts_with("1.") && *game.position() != *Game::default().position() => {
            first_game(text)
        }
        Err(error) => Err(error),
    }
}

/// A FEN, or that of a link to Lichess's analysis board or editor.
fn fen_in(text: &str) -> Option<String> {
    let linked = ["/analysis/standard/", "/analysis/fromPosition/", "/analysis/", "/editor/"];
    let fen = match linked.iter().find_map(|path| text.split_once(path)) {
        Some((_, rest)) if !text.contains('[') => {
            rest.split(['?', '#']).next()?.replace("%20", "_").replace('_', " ")
        }
        _ => text.to_owned(),
    };
    let board = fen.split_whitespace().next()?;
    (board.matches('/').count() > 2 && !board.contains([':', '.'])).then_some(fen)
}

fn first_game(text: &str) -> Result<Input> {
    let mut reader = Reader::new(text.as_bytes());
    let record = reader.next().context("there is no game in that text")???;
    let mut warnings: Vec<_> = reader.warnings().iter().map(ToString::to_string).collect();
    if reader.next().is_some() {
        warnings.push("this is the first of several games; Review takes them all".to_owned());
    }
    Ok(Input::Game { pgn: record.to_string(), warnings })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After 1. d4 d5.
    fn read(text: &str) -> Result<Input> {
        read_input(String::new(), vec!["d4".into(), "d5".into()], text.to_owned())
    }

    fn pgn(text: &str) -> String {
        match read(text).unwrap() {
            Input::Game { pgn, .. } => pgn,
            moves => panic!("{moves:?}"),
        }
    }

    #[test]
    fn moves_go_on_from_the_board() {
        for (text, moves) in
            [("2.c4 e6 3. Nc3", vec!["c4", "e6", "Nc3"]), ("knight to f3", vec!["knight to f3"])]
        {
            let moves = moves.into_iter().map(str::to_owned).collect();
            assert_eq!(read(text).unwrap(), Input::Moves { moves });
        }
    }

    #[test]
    fn a_fen_a_link_or_a_game_begins_anew() {
        let tag = r#"[FEN "8/8/8/4k3/8/8/4P3/4K3 b - - 0 1"]"#;
        assert!(pgn("8/8/8/4k3/8/8/4P3/4K3 b").contains(tag));
        assert!(
            pgn("https://lichess.org/analysis/8/8/8/4k3/8/8/4P3/4K3_b_-_-_0_1?color=black")
                .contains(tag)
        );
        assert!(pgn("1. e4 e5 1/2-1/2").contains("1. e4 e5 1/2-1/2"));
        assert!(
            pgn("[White \"Ann\"]\n\n1. e4 {Mine} (1. c4) *").contains("1. e4 {Mine} (1. c4) *")
        );
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (text, cause) in [
            ("c4 Ke6", "Ke6 is not legal"),
            ("8/8/8/8/8/8/K7 w", "8 ranks"),
            ("1. e4 e5 2. Ke3 Nc6 *", "Ke3"),
            ("https://example.org/game/1", "Lichess"),
            ("42", "is not a FEN"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
