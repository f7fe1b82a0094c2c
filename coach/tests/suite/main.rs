//! Tests of the coach through its public interface.

mod collection;
mod notes;
mod play;
mod report;
mod tree;
mod verdicts;

use portcullis_engine::chess::{Game, Position, Variant};
use portcullis_engine::notation::{fen, san};
use portcullis_engine::random::Random;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn position(text: &str) -> Position {
    fen::read(text, Variant::Chess960).unwrap().position
}

fn game(start: &str, moves: &str) -> Game {
    let mut game = Game::new(position(start));
    moves.split_whitespace().for_each(|text| game.play(san::read(game.position(), text).unwrap()));
    game
}

/// Random moves from the standard start or a Chess960 one, for as long as there are any.
fn random_game(seed: u64, plies: usize) -> Game {
    let mut random = Random::new(seed);
    let start = if random.below(2) == 0 {
        Position::start()
    } else {
        Position::chess960(random.below(960), random.below(960))
    };
    let mut game = Game::new(start);
    while let Some(&mv) =
        random.choose(&game.position().legal_moves()).filter(|_| game.history().len() < plies)
    {
        game.play(mv);
    }
    game
}
