//! Winning chances and accuracy, by Lichess's published formulas.
//!
//! Centipawns alone would mislead: a pawn thrown away matters in a level game, and not at all when
//! a queen ahead.

use crate::chess::Position;
use crate::eval::fullness;
use crate::search::Score;

/// Lichess's pawns for one of ours, on an empty board and on a full one. `scripts/review_scale.py`
/// fits these and the next two.
const SCALE: [f32; 2] = [1.53, 1.95];
/// The power to which our pawns are raised first.
const POWER: f32 = 1.09;
/// A short search sees less of what a move gives away than Lichess's does. With these points of 100
/// added in a level game, the two find equally many errors.
pub const UNSEEN_LOSS: f32 = 1.2;

/// The slope of Lichess's curve from centipawns to winning chances.
const SLOPE: f32 = 0.003_682;
/// Lichess counts any greater advantage, and a mate, as this many centipawns.
const CEILING: f32 = 1000.0;

/// A score in a position, on the scale of Lichess's analysis.
pub fn lichess_centipawns(score: Score, position: &Position) -> f32 {
    let [empty, full] = SCALE;
    let pawns = score.centipawns() as f32 / 100.0;
    let scale = empty + (full - empty) * fullness(position);
    100.0 * scale * pawns.abs().powf(POWER).copysign(pawns)
}

/// Winning chances: the points of 100 that a side with this score can expect among people.
pub fn chances(score: Score, position: &Position) -> f32 {
    let centipawns = lichess_centipawns(score, position).clamp(-CEILING, CEILING);
    100.0 / (1.0 + (-SLOPE * centipawns).exp())
}

/// The slope of [`chances`] at a score, as a share of its slope in a level game.
pub fn sensitivity(score: Score, position: &Position) -> f32 {
    let share = chances(score, position) / 100.0;
    4.0 * share * (1.0 - share)
}

/// The accuracy of a move that gives away `loss` points of 100.
pub fn move_accuracy(loss: f32) -> f32 {
    (103.1668 * (-0.04354 * loss).exp() - 2.1669).clamp(0.0, 100.0)
}

/// The volatility of a game around one ply: the standard deviation of the chances that lead up to
/// it. `course` has the chances in each position, the first and the last included.
pub fn volatility(course: &[f32], ply: usize) -> f32 {
    let width = (course.len().saturating_sub(1) / 10).clamp(2, 8);
    let window = &course[(ply + 2).saturating_sub(width)..][..width];
    let mean = window.iter().sum::<f32>() / width as f32;
    let variance = window.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / width as f32;
    variance.sqrt().clamp(0.5, 12.0)
}

/// A player's accuracy, from each move's accuracy and volatility. It is halfway between the
/// harmonic mean, which one bad move drags down, and a mean weighted to the sharp phases.
pub fn game_accuracy(moves: &[(f32, f32)]) -> f32 {
    let reciprocals: f32 = moves.iter().map(|(accuracy, _)| 1.0 / accuracy.max(1.0)).sum();
    let weighted: f32 = moves.iter().map(|(accuracy, weight)| accuracy * weight).sum();
    let weights: f32 = moves.iter().map(|(_, weight)| weight).sum();
    (moves.len() as f32 / reciprocals).midpoint(weighted / weights)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accuracy_follows_the_published_formulas() {
        let accuracies = [0.0, 10.0, 30.0, 95.0].map(|loss| move_accuracy(loss).round());
        assert_eq!(accuracies, [100.0, 65.0, 26.0, 0.0]);
        // The harmonic mean is 40, and the weighted one 43.75.
        assert!((game_accuracy(&[(100.0, 1.0), (25.0, 3.0)]) - 41.875).abs() < 0.001);
        let course = [50.0, 50.0, 60.0, 10.0];
        assert_eq!([0, 1, 2].map(|ply| volatility(&course, ply)), [0.5, 5.0, 12.0]);
    }
}
