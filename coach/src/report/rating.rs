//! The rating that a report gives.

use std::fmt;

use serde::Serialize;
use ts_rs::TS;

use super::performance::Performance;
use crate::players::{RatingEvidence, Speed};

/// More moves take time, and the model's own error outweighs theirs.
const MOST_MOVES: usize = 2000;
/// An estimate is within so many standard errors nineteen times in twenty.
const STANDARD_ERRORS: f32 = 2.0;

/// The rating that a player's moves look like. Displaying it gives such as
/// `1540 ± 160 at Lichess rapid`.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct PlaysLike {
    /// On Lichess's scale.
    pub rating: u16,
    /// It is this near nineteen times in twenty.
    pub margin: u16,
    /// Blitz or rapid, whichever is nearer to most of the games.
    pub speed: Speed,
}

impl PlaysLike {
    pub(super) fn of(games: &[Performance]) -> Option<Self> {
        let turns: Vec<_> = games
            .iter()
            .flat_map(|game| game.turns.iter().map(move |turn| (game, turn.ply)))
            .collect();
        let count = turns.len().min(MOST_MOVES);
        let stride = turns.len() as f64 / count as f64;
        let sample: Vec<_> =
            (0..count).map(|index| turns[(index as f64 * stride) as usize]).collect();
        let evidence = |of_one_game: &[(&Performance, usize)]| -> RatingEvidence {
            let performance = of_one_game[0].0;
            let (game, is_blitz) =
                (performance.player_game.sheet.record.game(), is_blitz(performance));
            of_one_game.iter().map(|&(_, ply)| RatingEvidence::of_ply(&game, ply, is_blitz)).sum()
        };
        let by_game = sample.chunk_by(|(one, _), (other, _)| std::ptr::eq(*one, *other));
        let estimate = by_game.map(evidence).sum::<RatingEvidence>().estimate()?;
        let blitz_games = games.iter().filter(|game| is_blitz(game)).count();
        Some(Self {
            rating: estimate.rating,
            margin: 10 * (STANDARD_ERRORS * estimate.standard_error / 10.0).round() as u16,
            speed: if 2 * blitz_games > games.len() { Speed::Blitz } else { Speed::Rapid },
        })
    }

    pub(super) fn standard_error(self) -> f64 {
        f64::from(f32::from(self.margin) / STANDARD_ERRORS)
    }
}

fn is_blitz(game: &Performance) -> bool {
    matches!(game.player_game.sheet.speed, Some(Speed::Bullet | Speed::Blitz))
}

impl fmt::Display for PlaysLike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ± {} at Lichess {}", self.rating, self.margin, self.speed)
    }
}
