//! Winning chances and accuracy, by Lichess's published formulas.
//!
//! Centipawns alone would mislead: a pawn thrown away matters in a level game, and not at all when
//! a queen ahead.

use portcullis_engine::search::Score;

/// For accuracy, Lichess counts any greater advantage, and a mate, as this many centipawns.
const CEILING: i32 = 1000;

/// With these chances a side is winning.
pub const WINNING: f32 = 68.0;
/// With these, the game is decided.
pub const DECIDED: f32 = 80.0;

/// Winning chances: the points of 100 that a side with this score can expect among people.
pub fn chances(score: Score) -> f32 {
    100.0 * score.expected_points()
}

/// Whether a score is a forced mate for its side.
pub fn mates(score: Score) -> bool {
    score > Score::ZERO && score.mate_in_moves().is_some()
}

/// The other side's score one ply earlier, from where any mate is a ply further off.
pub fn a_ply_earlier(score: Score) -> Score {
    match score.mate_in_moves().map(|moves| moves.unsigned_abs() as usize) {
        Some(moves) if mates(score) => -Score::mate_at(2 * moves),
        Some(moves) => Score::mate_at(2 * moves + 1),
        None => -score,
    }
}

/// Whether one side is so far ahead that a piece can be given away at little cost in chances.
pub fn is_decided(score: Score) -> bool {
    chances(score.max(-score)) >= DECIDED
}

/// Winning chances as accuracy counts them.
pub fn capped(winning_chances: f32) -> f32 {
    let most = chances(Score::from_centipawns(CEILING));
    winning_chances.clamp(100.0 - most, most)
}

/// The slope of [`chances`] at a score, as a share of its slope in a level game.
pub fn sensitivity(score: Score) -> f32 {
    let share = chances(score) / 100.0;
    4.0 * share * (1.0 - share)
}

/// The accuracy of a move that gives away `loss` points of 100.
pub fn move_accuracy(loss: f32) -> f32 {
    (103.1668 * (-0.04354 * loss).exp() - 2.1669).clamp(0.0, 100.0)
}

/// The volatility of a game around one ply: the standard deviation of the chances that lead up to
/// it. `curve` has the chances in each position, the first and the last included.
pub fn volatility(curve: &[f32], ply: usize) -> f32 {
    let width = (curve.len().saturating_sub(1) / 10).clamp(2, 8);
    let window = &curve[(ply + 2).saturating_sub(width)..][..width];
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
        let curve = [50.0, 50.0, 60.0, 10.0];
        assert_eq!([0, 1, 2].map(|ply| volatility(&curve, ply)), [0.5, 5.0, 12.0]);
    }
}
