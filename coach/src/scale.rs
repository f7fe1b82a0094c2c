//! The coach's one scale, that of Lichess's analysis. A score is put on it as it leaves the search.

use portcullis_engine::chess::Position;
use portcullis_engine::search::Score;

/// The search's score of a position, in Lichess's centipawns.
pub fn rescaled(score: Score, position: &Position) -> Score {
    score.normalized(position)
}
