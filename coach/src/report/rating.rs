//! The rating that a player's moves look like: the one at which the human model finds them
//! likeliest. It rests on no search.

use std::fmt;

use super::SIGNIFICANT;
use super::clock::is_blitz;
use super::performance::Performance;
use portcullis_engine::human;

/// The ratings that are tried, which span the model's.
const RATINGS: [u16; 8] = [600, 900, 1200, 1500, 1800, 2100, 2400, 2700];
const STEP: f32 = (RATINGS[1] - RATINGS[0]) as f32;
/// The mean and standard deviation of ratings, before any move is seen.
const PRIOR: (f32, f32) = (1500.0, 500.0);
/// Fewer moves say next to nothing. More take time, and the model's own error outweighs theirs.
const MOVES: std::ops::RangeInclusive<usize> = 10..=2000;
/// The line from the likeliest rating to people's real ones: what it adds at the prior's mean, and
/// its slope. `scripts/report_fit.py rating` fits these and the next.
const SHIFT: f32 = -16.0;
const SLOPE: f32 = 1.03;
/// The real standard error, over the one that the likelihood claims.
const DISPERSION: f32 = 1.3;

/// Displaying it gives such as `1540 ± 160 at Lichess rapid`.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub rating: u16,
    /// It is this near nineteen times in twenty.
    margin: u16,
    is_blitz: bool,
}

impl Estimate {
    pub fn of(games: &[Performance]) -> Option<Self> {
        let turns: Vec<_> = games
            .iter()
            .flat_map(|game| game.turns.iter().map(move |turn| (game, turn.ply)))
            .collect();
        if turns.len() < *MOVES.start() {
            return None;
        }
        let count = turns.len().min(*MOVES.end());
        let stride = turns.len() as f64 / count as f64;
        let sample: Vec<_> =
            (0..count).map(|index| turns[(index as f64 * stride) as usize]).collect();
        let mut sums =
            RATINGS.map(|rating| -((f32::from(rating) - PRIOR.0) / PRIOR.1).powi(2) / 2.0);
        for of_one_game in sample.chunk_by(|(one, _), (other, _)| std::ptr::eq(*one, *other)) {
            let sheet = &of_one_game[0].0.player_game.sheet;
            let (game, is_blitz) = (sheet.record.game(), is_blitz(sheet));
            for &(_, ply) in of_one_game {
                let (past, (position, mv)) = (&game.history()[..ply], &game.history()[ply]);
                let likelihoods = human::likelihoods(position, past, (*mv)?, RATINGS, is_blitz);
                for (sum, likelihood) in sums.iter_mut().zip(likelihoods) {
                    *sum += likelihood.max(f32::MIN_POSITIVE).ln();
                }
            }
        }
        let (likeliest, error) = peak(sums);
        let to_tens = |rating: f32| 10 * (rating / 10.0).round() as u16;
        Some(Self {
            rating: to_tens(PRIOR.0 + SHIFT + SLOPE * (likeliest - PRIOR.0)),
            margin: to_tens(SIGNIFICANT * DISPERSION * error),
            is_blitz: 2 * games.iter().filter(|game| is_blitz(&game.player_game.sheet)).count()
                > games.len(),
        })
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

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let speed = if self.is_blitz { "blitz" } else { "rapid" };
        write!(f, "{} ± {} at Lichess {speed}", self.rating, self.margin)
    }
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
