//! Tests of the engine through its public interface. Those marked `#[ignore]` need other people's
//! data, in the folder that `PORTCULLIS_TEST_DATA` names.

mod book;
mod dead;
mod endings;
mod evaluation;
mod human;
mod mate;
mod notation;
mod pgn;
mod pgn_as_saved;
mod player;
mod player_names;
mod rules;
mod search;
#[cfg(feature = "syzygy")]
mod tablebase;

use std::path::PathBuf;

use portcullis_engine::chess::{Game, Position, Variant};
use portcullis_engine::notation::{fen, san};
use portcullis_engine::player::{Player, Purpose};
use portcullis_engine::random::Random;
use portcullis_engine::search::{Analysis, Control, Limits};
use proptest::test_runner::{Config, RngSeed};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn data(name: &str) -> PathBuf {
    PathBuf::from(
        std::env::var_os("PORTCULLIS_TEST_DATA")
            .expect("PORTCULLIS_TEST_DATA names the data folder"),
    )
    .join(name)
}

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

fn player() -> Player {
    let mut player = Player::new(2).unwrap();
    player.seed(1);
    player
}

fn depth(plies: u8) -> Limits {
    Limits::to_depth(plies)
}

fn think(player: &mut Player, game: &Game, limits: &Limits) -> Analysis {
    player.think(game, limits, Purpose::Play, &Control::default(), &mut |_| {})
}

fn best_move(player: &mut Player, game: &Game, limits: &Limits) -> String {
    san::write(game.position(), think(player, game, limits).best_move().unwrap())
}

/// The game after the best line.
fn follow(game: &Game, analysis: &Analysis) -> Game {
    let mut end = game.clone();
    analysis.lines[0].moves.iter().for_each(|&mv| end.play(mv));
    end
}

/// The players take turns, the first one first, until some rule ends the game or lets it be
/// claimed.
fn play_out(mut game: Game, players: &mut [Player; 2], limits: &Limits) -> Game {
    while game.ending().is_none() {
        game.play(
            think(&mut players[game.history().len() % 2], &game, limits).best_move().unwrap(),
        );
    }
    game
}
