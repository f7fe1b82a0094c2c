//! A person's running rating, from their games against the levels.
//!
//! Results alone are slow to tell: fifteen of them leave a standard error of 100. So the rating starts
//! from the one that the person's moves show, and Glicko corrects that by the results.

use std::fmt;

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko::{GlickoConfig, GlickoRating, glicko_rating_period};
use ts_rs::TS;

use super::state::{DEFAULT_ELO, GameState};
use crate::players::{RatingEvidence, Speed};
use crate::segment::excerpt;
use portcullis_engine::chess::{Game, Position, Variant};
use portcullis_engine::human;
use portcullis_engine::player::{Level, Style};

/// Only the latest games count, so that the rating follows a person who improves.
const GAMES_KEPT: usize = 40;
/// By about so much a person's results differ from what their moves show, however many moves there are.
const STYLE_DEVIATION: f64 = 100.0;
/// The rating points by which moves look too strong, for each nat a move of [`predictability`]. It is
/// fitted by the example `running_rating`.
const PREDICTABILITY_BIAS: f64 = 500.0;
/// Where the moves are too few to show anything.
const UNKNOWN: GlickoRating = GlickoRating { rating: DEFAULT_ELO as f64, deviation: 350.0 };
/// A margin is so many standard deviations, which hold the truth nineteen times in twenty.
const MARGIN_DEVIATIONS: f64 = 1.96;

/// All that is remembered of a person's strength. Users store it as JSON, so its names never change.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Rating {
    /// The oldest first.
    games: Vec<RatedGame>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
struct RatedGame {
    /// As PGN writes it.
    date: String,
    /// The opponent's rating.
    level: u16,
    result: PersonsResult,
    evidence: RatingEvidence,
    /// The sum of the moves' [`predictability`].
    predictability: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum PersonsResult {
    Win,
    Draw,
    Loss,
}

/// What a [`Rating`] comes to. Displaying it gives such as `1540 ± 160, from 12 games`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct RunningRating {
    /// On the scale of the `Human` levels, to the nearest ten.
    pub rating: u16,
    /// It is this near the truth nineteen times in twenty.
    pub margin: u16,
    /// The number of games that it rests on.
    pub games: usize,
}

impl Rating {
    /// Counts a game that has just ended, and says whether it did. A game counts if a person played it
    /// from the standard start, without help, against a `Human` level.
    pub fn update(&mut self, state: &GameState) -> bool {
        let (Some(engine), Some(result)) = (state.engine_side, &state.result) else { return false };
        let game = state.game();
        let is_standard = state.variant == Variant::Standard && *game.start() == Position::start();
        let plies = state.set_plies..game.history().len();
        if state.is_aided || state.style != Style::Human || !is_standard || plies.len() < 2 {
            return false;
        }
        let is_blitz = is_blitz(Speed::of(&state.to_record()));
        let own = plies.filter(|&ply| game.history()[ply].0.turn() != engine);
        let evidence = own.clone().map(|ply| RatingEvidence::of_ply(game, ply, is_blitz)).sum();
        let shown =
            (self.evidence() + evidence).estimate().map_or(DEFAULT_ELO, |shown| shown.rating);
        self.games.push(RatedGame {
            date: state.date.clone(),
            level: state.level.elo(),
            result: match result.winner {
                None => PersonsResult::Draw,
                Some(winner) if winner == engine => PersonsResult::Loss,
                Some(_) => PersonsResult::Win,
            },
            evidence,
            predictability: own.map(|ply| predictability(game, ply, shown)).sum(),
        });
        self.games.drain(..self.games.len().saturating_sub(GAMES_KEPT));
        true
    }

    /// There is none before the first game.
    pub fn estimate(&self) -> Option<RunningRating> {
        let evidence = self.evidence();
        let predictability: f32 = self.games.iter().map(|game| game.predictability).sum();
        let bias =
            PREDICTABILITY_BIAS * f64::from(predictability.max(0.0)) / evidence.moves() as f64;
        let shown = evidence.estimate().map_or(UNKNOWN, |shown| GlickoRating {
            rating: f64::from(shown.rating) - bias,
            deviation: STYLE_DEVIATION.hypot(shown.standard_error.into()),
        });
        let results: Vec<_> = self.games.iter().map(RatedGame::for_glicko).collect();
        let rated = glicko_rating_period(&shown, &results, &GlickoConfig { c: 0.0 });
        let to_tens = |rating: f64| ((rating / 10.0).round() * 10.0) as u16;
        (!self.games.is_empty()).then(|| RunningRating {
            rating: to_tens(rated.rating),
            margin: to_tens(MARGIN_DEVIATIONS * rated.deviation),
            games: self.games.len(),
        })
    }

    fn evidence(&self) -> RatingEvidence {
        self.games.iter().map(|game| game.evidence).sum()
    }

    /// The level that gives the person an even game, or the usual first one.
    pub fn level(&self) -> Level {
        Level::new(self.estimate().map_or(DEFAULT_ELO, |estimate| estimate.rating))
    }
}

impl RatedGame {
    fn for_glicko(&self) -> (GlickoRating, Outcomes) {
        let outcome = match self.result {
            PersonsResult::Win => Outcomes::WIN,
            PersonsResult::Draw => Outcomes::DRAW,
            PersonsResult::Loss => Outcomes::LOSS,
        };
        // The levels define the scale, so their ratings are certain.
        (GlickoRating { rating: self.level.into(), deviation: 0.0 }, outcome)
    }
}

/// By how many nats a move is likelier, at a rating, than the moves of people of that rating are on
/// average. Stronger people are more predictable, so whoever just plays the obvious move is overrated.
fn predictability(game: &Game, ply: usize, rating: u16) -> f32 {
    let prediction = human::predict(&excerpt(game, 0..ply), rating);
    let log = |probability: f32| probability.max(f32::MIN_POSITIVE).ln();
    let usual: f32 = prediction.iter().map(|&(_, chance)| chance * log(chance)).sum();
    let played = prediction.iter().find(|&&(mv, _)| Some(mv) == game.history()[ply].1);
    played.map_or(0.0, |&(_, chance)| log(chance) - usual)
}

pub(super) fn is_blitz(speed: Option<Speed>) -> bool {
    matches!(speed, Some(Speed::Bullet | Speed::Blitz))
}

impl fmt::Display for RunningRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.games == 1 { "" } else { "s" };
        write!(f, "{} ± {}, from {} game{plural}", self.rating, self.margin, self.games)
    }
}
