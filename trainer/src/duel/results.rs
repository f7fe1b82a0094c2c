//! What the games of a match add up to.

use std::fmt;

/// The standard errors that hold the truth 95 times in 100.
const ERRORS: f64 = 1.96;
/// Fewer could all end alike by chance, and so seem to leave no doubt.
const LEAST_OPENINGS: usize = 30;

/// For each opening, whether the first network won its two games. A draw is `None`.
pub struct Results(pub Vec<[Option<bool>; 2]>);

/// The first network's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "won {}, drew {} and lost {}", self.wins, self.draws, self.losses)
    }
}

/// The first network's lead in Elo, and half the width of its 95% interval.
pub struct Lead {
    elo: f64,
    error: f64,
}

impl fmt::Display for Lead {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:+.1} ± {:.1} Elo", self.elo, self.error)
    }
}

impl Results {
    pub fn tally(&self) -> Tally {
        let [wins, draws, losses] = [Some(true), None, Some(false)]
            .map(|kind| self.0.as_flattened().iter().filter(|&&result| result == kind).count());
        Tally { wins, draws, losses }
    }

    /// The two games of an opening count as one trial, since they share its luck. There is no lead
    /// to give if the games are too few or too one-sided to bound it.
    pub fn lead(&self) -> Option<Lead> {
        let points = |result: Option<bool>| result.map_or(0.5, f64::from);
        let shares = || self.0.iter().map(|&[one, other]| points(one).midpoint(points(other)));
        let count = self.0.len() as f64;
        let mean = shares().sum::<f64>() / count;
        let variance = shares().map(|share| (share - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = ERRORS * (variance / count).sqrt();
        let error = (elo(mean + margin) - elo(mean - margin)) / 2.0;
        (self.0.len() >= LEAST_OPENINGS && error.is_finite())
            .then(|| Lead { elo: elo(mean), error })
    }
}

/// The lead that earns a `share` of the points.
fn elo(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIN: Option<bool> = Some(true);
    const LOSS: Option<bool> = Some(false);

    fn lead(pairs: Vec<[Option<bool>; 2]>) -> Option<String> {
        Results(pairs).lead().map(|lead| lead.to_string())
    }

    #[test]
    fn the_error_is_that_of_pairs_of_games() {
        // A share of 0.75, give or take 1.96 * 0.25 / sqrt(99).
        assert_eq!(lead([[WIN, WIN], [None, None]].repeat(50)).unwrap(), "+190.8 ± 46.1 Elo");
        // Openings that decide their games add no doubt about who is stronger.
        assert_eq!(lead([[WIN, LOSS], [None, None]].repeat(50)).unwrap(), "+0.0 ± 0.0 Elo");
    }

    #[test]
    fn a_few_openings_or_a_clean_sweep_bounds_no_lead() {
        assert_eq!(lead(vec![[None, None]; 5]), None);
        assert_eq!(lead(vec![[WIN, WIN]; 50]), None);
        assert_eq!(lead(vec![[LOSS, LOSS]; 50]), None);
    }
}
