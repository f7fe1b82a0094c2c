//! The human model: a network that predicts the move of a person of a given rating.
//!
//! [`features`] describes a position and its moves, and `model` turns that into a logit for each.
//! The weights are learned from people's games, so they have no say in a move at full strength.
//! `docs/reference/human-model.md` says how they are trained.

mod exchange;
pub mod features;
mod matrix;
mod model;
mod quiescence;

use features::{Features, Past, Person};

use crate::chess::{Game, Move, Position};

/// Every legal move, likeliest first, with the probability that a person of this rating at Lichess
/// rapid plays it.
pub fn predict(game: &Game, rating: u16) -> Vec<(Move, f32)> {
    let person = Person { rating, is_blitz: false };
    let features = Features::new(game.position(), game.history(), person);
    let moves = features.moves.iter().map(|described| described.mv);
    let mut prediction: Vec<_> = moves.zip(model::probabilities(&features)).collect();
    prediction.sort_by(|(_, first), (_, second)| second.total_cmp(first));
    prediction
}

/// For each of some ratings, the probability that a person of that rating plays `mv`.
pub fn likelihoods<const N: usize>(
    position: &Position,
    past: &Past,
    mv: Move,
    ratings: [u16; N],
    is_blitz: bool,
) -> [f32; N] {
    let mut features = Features::new(position, past, Person { rating: 0, is_blitz });
    let place = features.moves.iter().position(|described| described.mv == mv);
    ratings.map(|rating| {
        features.set_person(Person { rating, is_blitz });
        place.map_or(0.0, |place| model::probabilities(&features)[place])
    })
}
