//! The coach's one scale, that of Lichess's analysis. A score is put on it as it leaves the search.
//!
//! The search counts material, and Lichess's scores tell how sure the result is. They stay near
//! zero while an ending can be held, climb to about four pawns, and then grow slowly. So the map is
//! a gentle line with a step on it.

use portcullis_engine::chess::Position;
use portcullis_engine::eval::fullness;
use portcullis_engine::search::Score;

// Each constant is for an empty board and for a full one. `scripts/review_scale.py` fits them.

/// The slope of the line: Lichess's pawns for one of ours.
const SLOPE: [f32; 2] = [0.36, 0.41];
/// The height of the step, in Lichess's pawns.
const HEIGHT: [f32; 2] = [2.35, 2.41];
/// The pawns of ours by which most of it is climbed.
const WIDTH: [f32; 2] = [2.71, 2.28];
/// How flat its foot is.
const POWER: [f32; 2] = [1.97, 1.05];

/// The search's score of a position, in Lichess's centipawns.
pub fn rescaled(score: Score, position: &Position) -> Score {
    if score.is_decisive() {
        return score;
    }
    let fullness = fullness(position);
    let [slope, height, width, power] =
        [SLOPE, HEIGHT, WIDTH, POWER].map(|[empty, full]| empty + (full - empty) * fullness);
    let ours = score.centipawns().abs() as f32 / 100.0;
    let theirs = slope * ours + height * (ours / width).powf(power).tanh();
    // Only a draw is exactly level.
    Score::from_centipawns(score.centipawns().signum() * (100.0 * theirs).ceil() as i32)
}
