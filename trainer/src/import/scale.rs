//! Tells whether a player's scores are the search's own, or were shown under `Normalize Score`.
//!
//! PGN does not record an engine's options. But near a pawn the shown scale is steeper than the
//! search's, so it skips some numbers. One skipped number proves that the scores are raw, and many
//! near misses without a hit show that they are not.

use std::collections::HashMap;

use portcullis_engine::chess::Position;
use portcullis_engine::search::Score;

/// A raw score at or beside a skipped number is at it one time in three or more. So fewer than one
/// game of raw scores in a hundred has this many near misses and no hit.
const TELLING_NEAR_MISSES: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Scale {
    /// As with Normalize Score on
    #[default]
    Normalized,
    /// As with Normalize Score off, and in releases before 0.3.0
    Raw,
}

/// The scale of each player's scores.
pub struct Scales {
    given: Option<Scale>,
    /// By the player's name, for a game whose own scores tell nothing.
    last_seen: HashMap<String, Scale>,
}

impl Scales {
    pub fn new(given: Option<Scale>) -> Self {
        Self { given, last_seen: HashMap::new() }
    }

    /// The scale of a player's scores in one game. Each comes with the position that was searched.
    pub fn of(&mut self, player: &str, scores: &[(Position, Score)]) -> Scale {
        self.given.unwrap_or_else(|| {
            let last = self.last_seen.entry(player.to_owned()).or_default();
            *last = evident(scores).unwrap_or(*last);
            *last
        })
    }
}

fn evident(scores: &[(Position, Score)]) -> Option<Scale> {
    let mut near_misses = 0;
    for (position, score) in scores.iter().filter(|(_, score)| !score.is_decisive()) {
        let is_skipped = |shown: Score| shown.denormalized(position).normalized(position) != shown;
        if is_skipped(*score) {
            return Some(Scale::Raw);
        }
        near_misses += usize::from(is_skipped(*score - 1) || is_skipped(*score + 1));
    }
    (near_misses >= TELLING_NEAR_MISSES).then_some(Scale::Normalized)
}
