//! How a player's errors compare with those of people of the same rating.
//!
//! `scripts/report_fit.py norms` writes `norms.tsv`. For each kind of fault it has the errors in 100
//! moves at a rating of 1500, the factor on that for each 400 points more, and the clustering: a
//! game with one missed mate often has several, so counts vary that many times more than those of
//! independent events.

use super::habit::Habit;
use super::performance::{Lapse, Performance};
use super::rating::PlaysLike;
use super::section::{Row, Section, Topic, per_hundred};
use super::significance::{RISK_OF_NORMS, p_of_count, significant};
use super::wording::capitalised;
use crate::FaultKind;

const NORMS: &str = include_str!("norms.tsv");
const MIDDLE_RATING: f64 = 1500.0;
const RATING_STEP: f64 = 400.0;
/// So many kinds are listed, those that differ most from the norm.
const KINDS_IN_TEXT: usize = 6;
/// The standard error of the norms themselves, as a share, since the depth of a review and the speed
/// of the games move them.
const LATITUDE: f64 = 0.15;

/// A row of `norms.tsv`.
struct Norm {
    /// `None` is for all errors.
    kind: Option<FaultKind>,
    rate: f64,
    factor: f64,
    clustering: f64,
}

fn norms() -> impl Iterator<Item = Norm> {
    NORMS.lines().skip(1).filter_map(|row| {
        let (name, numbers) = row.split_once('\t')?;
        let numbers: Vec<_> = numbers.split('\t').map_while(|it| it.parse().ok()).collect();
        let [rate, factor, clustering] = numbers[..] else { return None };
        let kind = FaultKind::from_stored_name(name);
        (kind.is_some() || name == "All").then_some(Norm { kind, rate, factor, clustering })
    })
}

impl Norm {
    /// The errors that people make in so many moves.
    fn expected(&self, moves: usize, player: PlaysLike) -> f64 {
        let steps = (f64::from(player.rating) - MIDDLE_RATING) / RATING_STEP;
        self.rate * self.factor.powf(steps) * moves as f64 / 100.0
    }

    /// It allows for the norm being unsure, and the player's rating too.
    fn p_value(&self, errors: usize, moves: usize, player: PlaysLike) -> f64 {
        let mean = self.expected(moves, player);
        let doubt = LATITUDE.hypot(self.factor.ln() * player.standard_error() / RATING_STEP);
        p_of_count(errors, mean, self.clustering * mean + (doubt * mean).powi(2))
    }
}

pub fn section(games: &[Performance], player: PlaysLike) -> Section {
    let title = format!("Errors beside those of people rated {}", player.rating);
    let mut section = Section::new(Topic::Norms, title, &["You", "They", ""]);
    let moves = games.iter().map(|game| game.turns.len()).sum();
    let compare = |norm: Norm| {
        let is_counted = |lapse: &Lapse| norm.kind.is_none() || lapse.kind() == norm.kind;
        let lapses: Vec<_> =
            games.iter().flat_map(Performance::errors).filter(is_counted).collect();
        (norm.p_value(lapses.len(), moves, player), norm, lapses)
    };
    let mut comparisons: Vec<_> = norms().map(compare).collect();
    comparisons.sort_by(|(p, norm, _), (other_p, other, _)| {
        norm.kind.is_some().cmp(&other.kind.is_some()).then(p.total_cmp(other_p))
    });
    let marks = significant(&Vec::from_iter(comparisons.iter().map(|(p, ..)| *p)), RISK_OF_NORMS);
    for ((_, norm, lapses), is_marked) in comparisons.into_iter().zip(marks) {
        let (errors, expected) = (lapses.len(), norm.expected(moves, player));
        if errors == 0 && expected < 1.0 {
            continue;
        }
        let verdict = match is_marked {
            true if errors as f64 > expected => "more",
            true => "fewer",
            false => "",
        };
        let cells = [errors.to_string(), format!("{expected:.0}"), verdict.to_owned()];
        let label = capitalised(norm.kind.map_or("all errors", FaultKind::name));
        section.rows.push(Row {
            norm: Some(norm.expected(100, player) as f32),
            habit: norm.kind.map(Habit::Fault),
            ..Row::new(label, cells, per_hundred(errors, moves), lapses)
        });
    }
    section.rows_in_text = 1 + KINDS_IN_TEXT;
    section.remarks.push(
        "Theirs are for as many moves of rapid chess. A difference that is not marked may be chance."
            .to_owned(),
    );
    section
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::Speed;
    use portcullis_engine::random::Random;

    const PLAYER: PlaysLike = PlaysLike { rating: 1500, margin: 200, speed: Speed::Rapid };

    #[test]
    fn every_norm_is_of_a_known_kind_and_stronger_people_err_less() {
        assert_eq!(norms().count(), NORMS.lines().count() - 1);
        assert!(norms().all(|norm| norm.clustering >= 1.0));
        assert!(norms().any(|norm| norm.kind.is_none() && norm.factor < 1.0));
    }

    /// The share of reports on so many moves that mark anything, where the player hangs pieces
    /// `excess` times as often as the norm, and otherwise keeps to it.
    fn share_marked(moves: usize, excess: f64) -> f64 {
        const REPORTS: u32 = 300;
        let mut random = Random::new(moves as u64);
        let mut p_value = |norm: Norm| {
            let excess = if norm.kind == Some(FaultKind::HungPiece) { excess } else { 1.0 };
            let in_a_million = (excess * norm.expected(1_000_000, PLAYER)) as usize;
            let errors = (0..moves).filter(|_| random.below(1_000_000) < in_a_million).count();
            norm.p_value(errors, moves, PLAYER)
        };
        let is_marked = |_: &u32| {
            significant(&Vec::from_iter(norms().map(&mut p_value)), RISK_OF_NORMS).contains(&true)
        };
        (0..REPORTS).filter(is_marked).count() as f64 / f64::from(REPORTS)
    }

    #[test]
    fn chance_is_seldom_marked_and_a_real_weakness_mostly_is() {
        for moves in [30, 150, 700, 2000] {
            assert!(share_marked(moves, 1.0) <= RISK_OF_NORMS, "{moves}");
        }
        assert!(share_marked(2000, 4.0) > 0.9);
    }

    #[test]
    fn none_where_one_is_expected_is_no_surprise() {
        for norm in norms() {
            let moves = (100.0 / norm.expected(100, PLAYER)) as usize;
            assert!(norm.p_value(0, moves, PLAYER) > 0.5);
        }
    }
}
