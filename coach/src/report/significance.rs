//! Whether a difference is more than chance.
//!
//! A report makes some two dozen comparisons, so by the usual one in twenty for each, most reports
//! would mark something. Instead they share one risk between them: a player who differs only by
//! chance is told of any difference in fewer than one report in ten.

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, NegativeBinomial, StudentsT};

/// With fewer games, one bad day can pass for a habit.
pub const ENOUGH_GAMES: usize = 10;

/// The risk of a false mark that all the comparisons with the norms share.
pub const RISK_OF_NORMS: f64 = 0.05;
/// That of each of the two paces.
pub const RISK_OF_A_PACE: f64 = 0.0125;
/// That of the trend.
pub const RISK_OF_TREND: f64 = 0.02;

/// The two-sided p-value of a count, by the negative binomial distribution. Its variance must be
/// above its mean, as it is where events come in clusters.
pub fn p_of_count(count: usize, mean: f64, variance: f64) -> f64 {
    let Ok(counts) = NegativeBinomial::new(mean * mean / (variance - mean), mean / variance) else {
        return 1.0;
    };
    let at_least = count.checked_sub(1).map_or(1.0, |fewer| counts.sf(fewer as u64));
    (2.0 * counts.cdf(count as u64).min(at_least)).min(1.0)
}

/// The chance of `hits` or more in so many trials.
pub fn p_of_hits(hits: usize, trials: usize, chance: f64) -> f64 {
    match (Binomial::new(chance, trials as u64), hits.checked_sub(1)) {
        (Ok(counts), Some(fewer)) => counts.sf(fewer as u64),
        _ => 1.0,
    }
}

/// The two-sided p-value of the difference between two means, by Welch's test.
pub fn p_of_means(one: &[f32], other: &[f32]) -> f64 {
    let [one, other] = [one, other].map(|values| {
        let (count, values) = (values.len() as f64, values.iter().copied().map(f64::from));
        let mean = values.clone().sum::<f64>() / count;
        let squares = values.map(|value| (value - mean).powi(2)).sum::<f64>();
        (mean, squares / (count - 1.0) / count, count - 1.0)
    });
    let variance = one.1 + other.1;
    let freedom = variance.powi(2) / (one.1.powi(2) / one.2 + other.1.powi(2) / other.2);
    match StudentsT::new(0.0, 1.0, freedom) {
        Ok(student) => 2.0 * student.sf((one.0 - other.0).abs() / variance.sqrt()),
        // Neither varies at all.
        Err(_) => f64::from(variance.is_nan() || one.0 == other.0),
    }
}

/// Which of several p-values are significant, by Holm's method. The chance that any is so falsely
/// is at most `risk`.
pub fn significant(p_values: &[f64], risk: f64) -> Vec<bool> {
    let mut sorted = p_values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let passes = |&(rank, p): &(usize, f64)| p * (p_values.len() - rank) as f64 <= risk;
    let limit = sorted.into_iter().enumerate().take_while(passes).last();
    p_values.iter().map(|&p| limit.is_some_and(|(_, limit)| p <= limit)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn p_values_agree_with_the_distributions_closed_forms() {
        let is_near = |p: f64, expected: f64| (p - expected).abs() < 1e-3;
        // With a mean of 1 and a variance of 2, a count of n has a chance of one in 2^(n + 1).
        assert!(is_near(p_of_count(0, 1.0, 2.0), 1.0));
        assert!(is_near(p_of_count(5, 1.0, 2.0), 2.0 / 32.0));
        assert!(is_near(p_of_hits(9, 10, 0.5), 11.0 / 1024.0));
        assert!(is_near(p_of_hits(0, 0, f64::NAN), 1.0));
        // Here t is the root of 2, with two degrees of freedom.
        assert!(is_near(p_of_means(&[1.0, 3.0], &[3.0, 5.0]), 1.0 - 0.5_f64.sqrt()));
        assert_eq!([2.0, 3.0].map(|it| p_of_means(&[2.0; 5], &[it; 5])), [1.0, 0.0]);
    }

    #[test]
    fn holms_method_stops_at_the_first_p_value_that_fails() {
        assert_eq!(significant(&[0.04, 0.001, 0.03, 0.016], 0.05), [false, true, false, true]);
    }
}
