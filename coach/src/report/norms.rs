//! How a player's errors compare with those of people of the same rating.
//!
//! `scripts/report_fit.py norms` writes `norms.tsv`. For each kind of fault it has the errors in 100
//! moves at a rating of 1500, and the factor on that for each 400 points more.

use super::SIGNIFICANT;
use super::performance::{Lapse, Performance};
use super::section::{Row, Section, capitalised, per_hundred};
use crate::FaultKind;

const NORMS: &str = include_str!("norms.tsv");
/// So many kinds are listed, those that differ most from the norm.
const KINDS_IN_TEXT: usize = 6;
/// The most by which the norms themselves may be out, as a share, since the depth of a review and
/// the speed of the games move them.
const LATITUDE: f32 = 0.15;

/// A kind of error, or all of them, and the number of those in 100 moves.
fn norms(rating: u16) -> impl Iterator<Item = (Option<FaultKind>, f32)> {
    NORMS.lines().skip(1).filter_map(move |row| {
        let [name, rate, factor] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
        let kind = FaultKind::ALL.into_iter().find(|kind| format!("{kind:?}") == name);
        let steps = (f32::from(rating) - 1500.0) / 400.0;
        let rate = rate.parse::<f32>().ok()? * factor.parse::<f32>().ok()?.powf(steps);
        (kind.is_some() || name == "All").then_some((kind, rate))
    })
}

pub fn section(games: &[Performance], rating: u16) -> Section {
    let title = format!("Errors beside those of people rated {rating}");
    let mut section = Section::new(title, &["You", "They", ""]);
    let moves = games.iter().map(|game| game.turns.len()).sum();
    let mut rows = Vec::new();
    for (kind, norm) in norms(rating) {
        let is_counted = |lapse: &Lapse| kind.is_none() || lapse.kind() == kind;
        let lapses: Vec<_> =
            games.iter().flat_map(Performance::errors).filter(is_counted).collect();
        let expected = norm * moves as f32 / 100.0;
        // The root of a Poisson count has a standard error of a half.
        let excess = (lapses.len() as f32).sqrt() - expected.sqrt();
        let deviation = 2.0 * excess / (1.0 + expected * LATITUDE.powi(2)).sqrt();
        let verdict = match deviation {
            SIGNIFICANT.. => "more",
            _ if deviation <= -SIGNIFICANT => "fewer",
            _ => "",
        };
        let cells = [lapses.len().to_string(), format!("{expected:.0}"), verdict.to_owned()];
        let label = capitalised(kind.map_or("all errors", FaultKind::name));
        let is_worth_a_row = !lapses.is_empty() || expected >= 1.0;
        let row = Row::new(label, cells, per_hundred(lapses.len(), moves), lapses);
        let weight = if kind.is_none() { f32::INFINITY } else { deviation.abs() };
        rows.extend(is_worth_a_row.then_some((weight, Row { norm: Some(norm), ..row })));
    }
    rows.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    section.rows = rows.into_iter().map(|(_, row)| row).collect();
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

    #[test]
    fn every_norm_is_of_a_known_kind_and_stronger_people_err_less() {
        assert_eq!(norms(1500).count(), NORMS.lines().count() - 1);
        let all = |rating| norms(rating).find(|(kind, _)| kind.is_none()).unwrap().1;
        assert!(all(1000) > all(2000));
    }
}
