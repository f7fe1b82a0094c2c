//! Measures the running rating, with levels standing in for a person. With the argument `fit`, it fits
//! the bias of predictable moves instead, on other games.

use portcullis_coach::play::{GameState, Rating};
use portcullis_coach::players::RatingEvidence;
use portcullis_engine::chess::{Color, Ending, Game, Variant};
use portcullis_engine::notation::pgn::Record;
use portcullis_engine::player::{Level, Player, Purpose, Style};
use portcullis_engine::search::{Control, Limits};
use serde::Deserialize;

const TRUTHS: [u16; 8] = [800, 1000, 1200, 1400, 1600, 1800, 2000, 2200];

fn main() {
    if std::env::args().any(|argument| argument == "fit") { fit() } else { check() }
}

/// A game between a `level` and a stand-in for the person, who is as strong as the `truth`.
fn play(player: &mut Player, truth: u16, person: Color, level: Level) -> GameState {
    let mut game = Game::default();
    player.new_game();
    let winner = loop {
        let mover = game.position().turn();
        player.level = Some(if mover == person { Level::new(truth) } else { level });
        if game.ending().is_some() {
            break game.ending().and_then(Ending::winner);
        } else if player.resigns(&game) {
            break Some(!mover);
        }
        let control = Control::default();
        let found = player.think(&game, &Limits::default(), Purpose::Play, &control, &mut |_| {});
        game.play(found.best_move().unwrap());
    };
    let mut record = Record::of(&game, Variant::Standard);
    record.finish(winner);
    let mut state = GameState::from_record(&record);
    (state.engine_side, state.level, state.style) = (Some(!person), level, Style::Human);
    state.is_aided = false;
    state
}

/// The rating after some games, each at the level that the rating then gives.
fn rating_after(games: usize, truth: u16, seed: u64) -> Rating {
    let mut rating = Rating::default();
    let mut player = Player::new(1).unwrap();
    player.seed(seed << 16 | u64::from(truth));
    for person in Color::ALL.into_iter().cycle().take(games) {
        let state = play(&mut player, truth, person, rating.level());
        assert!(rating.update(&state));
    }
    rating
}

/// Prints how near the rating is to the truth after 15 games.
fn check() {
    let mut errors = Vec::new();
    for truth in TRUTHS {
        let rating = |seed| rating_after(15, truth, seed).estimate().unwrap().rating;
        let ratings: Vec<_> = (1..=15).map(rating).collect();
        errors.extend(ratings.iter().map(|rating| rating.abs_diff(truth)));
        println!("{truth}: {ratings:?}");
    }
    let near = errors.iter().filter(|&&error| error <= 120).count();
    println!("{near} of {} are within 120", errors.len());
}

/// Prints the slope, through the origin, of the error of the rating that moves show.
fn fit() {
    #[derive(Deserialize)]
    struct Stored {
        evidence: RatingEvidence,
        predictability: f32,
    }
    let (mut products, mut squares) = (0.0, 0.0);
    for truth in TRUTHS {
        let stored = serde_json::json!(rating_after(40, truth, 0));
        let games = Vec::<Stored>::deserialize(&stored["games"]).unwrap();
        let evidence: RatingEvidence = games.iter().map(|game| game.evidence).sum();
        let error = f32::from(evidence.estimate().unwrap().rating) - f32::from(truth);
        let mean =
            games.iter().map(|game| game.predictability).sum::<f32>() / evidence.moves() as f32;
        println!("{truth}: {error:+} at {mean:.3} nats a move");
        products += error * mean;
        squares += mean * mean;
    }
    println!("the bias is {:.0} rating points a nat", products / squares);
}
