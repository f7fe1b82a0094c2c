//! What a position is worth to the side to move.

use std::ops::{Add, Neg, Sub};

use super::MAX_PLY;

/// Centipawns, a win known from the tablebases, or a mate at a known distance; in that rising
/// order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

/// The score of the side that has given mate.
pub const MATE: i32 = 32_000;
const SLOWEST_MATE: i32 = MATE - MAX_PLY as i32;
const TABLEBASE_WIN: i32 = 20_000;
const SLOWEST_WIN: i32 = TABLEBASE_WIN - MAX_PLY as i32;
/// The slope of Lichess's curve from centipawns to winning chances.
const LICHESS_SLOPE: f32 = 0.003_682_08;

impl Score {
    /// Level, or drawn.
    pub const ZERO: Self = Self(0);
    /// The lowest score that is not a proven loss.
    pub(crate) const WORST_JUDGEMENT: Self = Self(1 - SLOWEST_WIN);
    pub(crate) const INFINITE: Self = Self(MATE + 1);

    /// A judgement in centipawns, kept below every proven win.
    #[inline]
    pub fn from_centipawns(centipawns: i32) -> Self {
        Self(centipawns.clamp(1 - SLOWEST_WIN, SLOWEST_WIN - 1))
    }

    /// The score as a number. A tablebase win is about 20,000 and a mate about 32,000.
    #[inline]
    pub const fn centipawns(self) -> i32 {
        self.0
    }

    /// The share of the point, from 0 to 1, that a side with this score can expect among people, by
    /// Lichess's curve.
    pub fn expected_points(self) -> f32 {
        1.0 / (1.0 + (-LICHESS_SLOPE * self.0 as f32).exp())
    }

    /// Moves until mate: positive for the side that gives it, and otherwise negative or, once
    /// mated, zero.
    pub fn mate_in_moves(self) -> Option<i32> {
        self.mate_in_plies().map(|plies| self.0.signum() * (plies as i32 + 1) / 2)
    }

    /// Whether it is a proven win or loss, and not a judgement.
    #[inline]
    pub const fn is_decisive(self) -> bool {
        self.0.abs() >= SLOWEST_WIN
    }

    #[inline]
    pub(crate) const fn is_loss(self) -> bool {
        self.0 <= -SLOWEST_WIN
    }

    /// Mating at `ply`, counted from the root.
    #[inline]
    pub const fn mate_at(ply: usize) -> Self {
        Self(MATE - ply as i32)
    }

    /// Reaching a tablebase win at `ply`.
    #[inline]
    pub(crate) const fn tablebase_win_at(ply: usize) -> Self {
        Self(TABLEBASE_WIN - ply as i32)
    }

    pub(crate) fn mate_in_plies(self) -> Option<usize> {
        (SLOWEST_MATE..=MATE).contains(&self.0.abs()).then(|| (MATE - self.0.abs()) as usize)
    }

    /// Half way to `other`, unless either is proven. A fail high from a short cut is less sure than
    /// it looks, so it is pulled towards beta.
    #[inline]
    pub(crate) fn pulled_towards(self, other: Self) -> Self {
        if self.is_decisive() || other.is_decisive() { self } else { other + (self - other) / 2 }
    }

    /// For the hash table, which counts distances from the node, since it can recur at any ply.
    #[inline]
    pub(crate) const fn to_stored(self, ply: usize) -> i16 {
        (if self.is_decisive() { self.0 + self.0.signum() * ply as i32 } else { self.0 }) as i16
    }

    /// Undoes [`Score::to_stored`]. A distance that has grown too long to express stays the longest
    /// of its kind.
    #[inline]
    pub(crate) fn from_stored(stored: i16, ply: usize) -> Self {
        let score = Self(stored.into());
        if !score.is_decisive() {
            return score;
        }
        let slowest = if score.0.abs() >= SLOWEST_MATE { SLOWEST_MATE } else { SLOWEST_WIN };
        Self(score.0.signum() * (score.0.abs().min(MATE) - ply as i32).max(slowest))
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

/// The gap between two scores, in centipawns.
impl Sub for Score {
    type Output = i32;

    #[inline]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

/// How a score relates to the truth. A search that ends outside its window proves only one side of
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The truth is this or less.
    Upper,
    /// The truth is this or more.
    Lower,
    /// The truth is this.
    Exact,
}

impl Bound {
    /// What a result proves, given the window that its search began with.
    #[inline]
    pub(crate) fn of(score: Score, alpha: Score, beta: Score) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score <= alpha => Self::Upper,
            _ => Self::Exact,
        }
    }

    /// Whether `score` with this bound tells which side of `threshold` the truth is on.
    #[inline]
    pub(crate) fn settles(self, score: Score, threshold: Score) -> bool {
        self != if score >= threshold { Self::Upper } else { Self::Lower }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_count_in_moves_from_either_side() {
        let scores = [
            -Score::mate_at(0),
            Score::mate_at(1),
            -Score::mate_at(2),
            Score::mate_at(5),
            Score::ZERO,
        ];
        assert_eq!(scores.map(Score::mate_in_moves), [Some(0), Some(1), Some(-1), Some(3), None]);
    }

    #[test]
    fn a_stored_mate_keeps_its_distance_from_the_node() {
        assert_eq!(Score::from_stored(Score::mate_at(9).to_stored(4), 10), Score::mate_at(15));
        assert_eq!(Score::from_stored((-Score::mate_at(8)).to_stored(6), 2), -Score::mate_at(4));
        assert_eq!(Score::from_stored(Score::from_centipawns(77).to_stored(6), 2).centipawns(), 77);
    }
}
