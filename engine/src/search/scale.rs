//! The one scale on which scores are shown: that of Lichess's analysis, and so of Stockfish.
//!
//! The search counts material, and Lichess's scores tell how sure the result is. They stay near
//! zero while an ending can be held, climb to about four pawns, and then grow slowly. So the map is
//! a gentle line with a step on it.

use super::Score;
use crate::chess::Position;
use crate::eval::fullness;

// Each constant is for an empty board and for a full one. `scripts/review_scale.py` fits them.

/// The slope of the line: Lichess's pawns for one of ours.
const SLOPE: [f32; 2] = [0.5, 0.51];
/// The height of the step, in Lichess's pawns.
const HEIGHT: [f32; 2] = [1.52, 1.79];
/// The pawns of ours by which most of it is climbed.
const WIDTH: [f32; 2] = [2.49, 1.57];
/// How flat its foot is.
const POWER: [f32; 2] = [1.77, 1.01];

impl Score {
    /// The search's score of a position, on the scale that is shown. A proven result stays as it
    /// is.
    pub fn normalized(self, position: &Position) -> Self {
        if self.is_decisive() {
            return self;
        }
        let size = shown_size(self.centipawns().abs(), fullness(position));
        Self::from_centipawns(self.centipawns().signum() * size)
    }

    /// Undoes [`Score::normalized`]: the smallest score of the search that is shown as this much or
    /// more.
    pub fn denormalized(self, position: &Position) -> Self {
        if self.is_decisive() {
            return self;
        }
        let fullness = fullness(position);
        let (mut least, mut most) = (0, (-Self::WORST_JUDGEMENT).centipawns());
        while least < most {
            let middle = least.midpoint(most);
            if shown_size(middle, fullness) < self.centipawns().abs() {
                least = middle + 1;
            } else {
                most = middle;
            }
        }
        Self::from_centipawns(self.centipawns().signum() * least)
    }
}

fn shown_size(centipawns: i32, fullness: f32) -> i32 {
    let [slope, height, width, power] =
        [SLOPE, HEIGHT, WIDTH, POWER].map(|[empty, full]| empty + (full - empty) * fullness);
    let ours = centipawns as f32 / 100.0;
    let theirs = slope * ours + height * (ours / width).powf(power).tanh();
    // Only a draw is exactly level.
    (100.0 * theirs).ceil() as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::notation::fen;

    #[test]
    fn the_scale_keeps_order_and_can_be_undone() {
        let ending = fen::read("8/5k2/8/8/8/8/4P3/4K3 w", Variant::Standard).unwrap().position;
        for position in [Position::start(), ending] {
            let mut last = -Score::INFINITE;
            for score in (-3000..3000).map(Score::from_centipawns) {
                let shown = score.normalized(&position);
                assert!(shown >= last && (shown == Score::ZERO) == (score == Score::ZERO));
                assert_eq!(shown.denormalized(&position).normalized(&position), shown);
                assert!((shown.denormalized(&position) - score).abs() <= 3);
                last = shown;
            }
            for proven in [Score::mate_at(5), -Score::tablebase_win_at(1)] {
                assert_eq!(proven.normalized(&position), proven);
                assert_eq!(proven.denormalized(&position), proven);
            }
        }
    }
}
