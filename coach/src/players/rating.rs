//! The rating that a player's moves look like: the one at which the human model finds them
//! likeliest. It rests on no search.

use std::iter::Sum;
use std::ops::Add;

use portcullis_engine::chess::{Color, Game};
use portcullis_engine::human;

/// The ratings that are tried, which span the model's. Users' stored ratings hold a likelihood for
/// each, so they never change.
const RATINGS: [u16; 8] = [600, 900, 1200, 1500, 1800, 2100, 2400, 2700];
const STEP: f32 = (RATINGS[1] - RATINGS[0]) as f32;
/// The mean and standard deviation of ratings, before any move is seen.
const PRIOR: (f32, f32) = (1500.0, 500.0);
/// Fewer moves say next to nothing.
const LEAST_MOVES: usize = 10;
/// The line from the likeliest rating to people's real ones: what it adds at the prior's mean, and
/// its slope. `scripts/report_fit.py rating` fits these and the next.
const SHIFT: f32 = -16.0;
const SLOPE: f32 = 1.03;
/// The real standard error, over the one that the likelihood claims.
const DISPERSION: f32 = 1.3;

/// How likely some moves are at each of several ratings. That of several games is their sum.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "camelCase")]
pub struct RatingEvidence {
    log_likelihoods: [f32; RATINGS.len()],
    moves: usize,
}

/// A rating on Lichess's scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingEstimate {
    /// To the nearest ten.
    pub rating: u16,
    /// In rating points.
    pub standard_error: f32,
}

impl RatingEvidence {
    /// That of one side's moves.
    pub fn of(game: &Game, side: Color, is_blitz: bool) -> Self {
        let plies = game.history().iter().enumerate();
        let own = plies.filter(|(_, (position, _))| position.turn() == side);
        own.map(|(ply, _)| Self::of_ply(game, ply, is_blitz)).sum()
    }

    /// That of one ply, counted from 0. A null move gives none.
    pub fn of_ply(game: &Game, ply: usize, is_blitz: bool) -> Self {
        let Some((position, Some(mv))) = game.history().get(ply) else { return Self::default() };
        let past = &game.history()[..ply];
        let likelihoods = human::likelihoods(position, past, *mv, RATINGS, is_blitz);
        Self { log_likelihoods: likelihoods.map(|it| it.max(f32::MIN_POSITIVE).ln()), moves: 1 }
    }

    /// How many moves it rests on.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// There is none from fewer than ten moves.
    pub fn estimate(&self) -> Option<RatingEstimate> {
        let prior = RATINGS.map(|rating| -((f32::from(rating) - PRIOR.0) / PRIOR.1).powi(2) / 2.0);
        let posterior = *self + Self { log_likelihoods: prior, moves: 0 };
        let (likeliest, error) = peak(posterior.log_likelihoods);
        let rating = PRIOR.0 + SHIFT + SLOPE * (likeliest - PRIOR.0);
        (self.moves >= LEAST_MOVES).then(|| RatingEstimate {
            rating: 10 * (rating / 10.0).round() as u16,
            standard_error: DISPERSION * error,
        })
    }
}

impl Add for RatingEvidence {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = |index: usize| self.log_likelihoods[index] + other.log_likelihoods[index];
        Self { log_likelihoods: std::array::from_fn(sum), moves: self.moves + other.moves }
    }
}

impl Sum for RatingEvidence {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

/// The top of the parabola through the greatest log-likelihood and its neighbours, and the standard
/// error that its bend implies.
fn peak(sums: [f32; RATINGS.len()]) -> (f32, f32) {
    let best = (0..sums.len()).max_by(|&one, &other| sums[one].total_cmp(&sums[other]));
    let middle = best.unwrap_or(0).clamp(1, sums.len() - 2);
    let (below, above) = (sums[middle - 1], sums[middle + 1]);
    let bend = (2.0 * sums[middle] - below - above).max((STEP / PRIOR.1).powi(2));
    let offset = ((above - below) / (2.0 * bend)).clamp(-1.0, 1.0);
    (f32::from(RATINGS[middle]) + STEP * offset, STEP / bend.sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_peak_of_a_normal_likelihood_is_its_mean_and_stays_within_the_model() {
        let normal = |mean: f32| {
            let sums = RATINGS.map(|rating| -((f32::from(rating) - mean) / 80.0).powi(2) / 2.0);
            <[f32; 2]>::from(peak(sums)).map(f32::round)
        };
        assert_eq!(
            [1630.0, 700.0, 3500.0].map(normal),
            [[1630.0, 80.0], [700.0, 80.0], [2700.0, 80.0]]
        );
    }
}
