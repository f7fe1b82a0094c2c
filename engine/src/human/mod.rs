//! The human model: a network that predicts the move of a person of a given rating.
//!
//! [`features`] describes a position and its moves, and `model` turns that into a logit for each.
//! The weights are learned from people's games, so they have no say in a move at full strength.
//! `docs/human-model.md` says how they are trained.

mod exchange;
pub mod features;
mod matrix;
mod model;
mod quiescence;

use features::{Features, Person};

use crate::chess::{Game, Move};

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
