//! The coach's one scale, which is that of Lichess's analysis. Every score is put on it as it leaves
//! the search.

use crate::chess::Position;
use crate::eval::fullness;
use crate::search::Score;

/// Lichess's pawns for one of ours, on an empty board and on a full one. `scripts/review_scale.py`
/// fits these and the next.
const SCALE: [f32; 2] = [1.53, 1.95];
/// The power to which our pawns are raised first.
const POWER: f32 = 1.09;

/// The search's score of a position, in Lichess's centipawns.
pub fn rescaled(score: Score, position: &Position) -> Score {
    if score.is_decisive() {
        return score;
    }
    let [empty, full] = SCALE;
    let pawns = score.centipawns() as f32 / 100.0;
    let scale = empty + (full - empty) * fullness(position);
    Score::from_centipawns((100.0 * scale * pawns.abs().powf(POWER).copysign(pawns)).round() as i32)
}
