//! The habits that cost most.
//!
//! Each error counts for one habit, so that the shares add up. That is its circumstance, where the
//! player is shown to be weak in that: a piece that is hung with two seconds left calls for another
//! cure than one hung at leisure. Otherwise it is the kind of its fault.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use super::clock::causes_errors;
use super::habit::Habit;
use super::pace::Pace;
use super::performance::{Lapse, Performance};
use super::section::{Row, Section, Topic};
use super::wording::{capitalised, counted};
use crate::FaultKind;

const HABITS_SHOWN: usize = 3;
const EXAMPLES_IN_TEXT: usize = 2;
/// Letting won games slip is a habit from this many games on, if they are also more than one in
/// this many of the won ones.
const SLIPS: usize = 3;

/// What one habit has cost.
#[derive(Clone, Debug, Serialize, TS)]
pub struct HabitCost {
    /// Which it is.
    pub habit: Habit,
    /// Such as "Hanging pieces".
    pub name: String,
    /// A sentence of advice.
    pub cure: &'static str,
    /// Its errors and losses on time.
    pub times: usize,
    /// The games that have any of those.
    pub games: usize,
    /// The winning chances that they gave away, in wins: 1 is a won game turned into a lost one.
    pub cost: f32,
    /// That as a percentage of all that was given away.
    pub share: f32,
}

/// Puts errors down to their circumstances, where the games show those to be a weakness.
pub fn attribute(games: &mut [Performance]) {
    let [suffers_from_haste, suffers_from_trouble] =
        [Pace::Hasty, Pace::TimeTrouble].map(|pace| causes_errors(games, pace));
    let slips = games.iter().filter_map(Performance::slip).count();
    let lets_wins_slip = slips >= SLIPS && slips * SLIPS > won_games(games).count();
    for game in games {
        let slip = game.slip().filter(|_| lets_wins_slip).map(|lapse| lapse.ply);
        for turn in game.turns.iter_mut().filter(|turn| turn.is_serious()) {
            turn.habit = match turn.pace {
                Some(Pace::TimeTrouble) if suffers_from_trouble => Some(Habit::TimeTrouble),
                Some(Pace::Hasty) if suffers_from_haste => Some(Habit::Haste),
                _ if slip == Some(turn.ply) => Some(Habit::Slips),
                _ => turn.habit,
            };
        }
    }
}

/// Every habit that has cost anything, the costliest first.
pub fn costs(games: &[Performance]) -> Vec<HabitCost> {
    let mut by_habit = BTreeMap::<_, Vec<_>>::new();
    for lapse in lapses(games) {
        lapse.habit().into_iter().for_each(|habit| by_habit.entry(habit).or_default().push(lapse));
    }
    let total = cost(lapses(games));
    let measure = |(habit, lapses): (Habit, Vec<Lapse>)| HabitCost {
        habit,
        name: capitalised(habit.name()),
        cure: habit.cure(),
        times: lapses.len(),
        games: lapses.chunk_by(|one, other| std::ptr::eq(one.game, other.game)).count(),
        cost: cost(lapses.iter().copied()),
        share: share(lapses.iter().copied(), total),
    };
    let mut costs: Vec<_> = by_habit.into_iter().map(measure).collect();
    costs.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    costs
}

pub fn section(games: &[Performance], costs: &[HabitCost]) -> Section {
    let columns = &["Times", "Games", "Cost", "Share"];
    let mut section = Section::new(Topic::Habits, "The habits that cost most", columns);
    section.examples_in_text = EXAMPLES_IN_TEXT;
    section.rows = (1..=HABITS_SHOWN).zip(costs).map(|(rank, it)| row(games, rank, it)).collect();

    let errors = games.iter().flat_map(Performance::errors);
    let unexplained = errors.clone().filter(|lapse| lapse.habit().is_none()).count();
    let aside = match unexplained {
        0 => String::new(),
        _ => format!(", of which {unexplained} had no plain reason"),
    };
    let total = cost(lapses(games));
    section.remarks.push(match errors.count() {
        0 => "You made no mistake or blunder.".to_owned(),
        errors => format!(
            "Errors (mistakes and blunders): {errors}{aside}. \
             In all you gave away the worth of {total:.1} wins. {}",
            tactics(games, total)
        ),
    });
    let wins = won_games(games).filter(|game| game.points == Some(1.0)).count();
    if let chances @ 1.. = won_games(games).count() {
        let count = counted(chances, "game");
        section.remarks.push(format!("You had a won position in {count}, and won {wins}."));
    }
    section
}

fn row(games: &[Performance], rank: usize, cost: &HabitCost) -> Row {
    let lapses: Vec<_> = lapses(games).filter(|lapse| lapse.habit() == Some(cost.habit)).collect();
    let cells = [
        cost.times.to_string(),
        cost.games.to_string(),
        format!("{:.1}", cost.cost),
        format!("{:.0}%", cost.share),
    ];
    let mut label = format!("{rank}. {}", cost.name);
    let usual = usual_fault(&lapses).filter(|&kind| cost.habit != Habit::Fault(kind));
    label.extend(usual.map(|kind| format!(", mostly {}", kind.name())));
    let row = Row::new(label, cells, cost.share, lapses);
    Row { note: Some(cost.cure.to_owned()), habit: Some(cost.habit), ..row }
}

fn lapses<'a>(games: &'a [Performance]) -> impl Iterator<Item = Lapse<'a>> {
    games.iter().flat_map(Performance::lapses)
}

/// The games in which the player had a won position, and whose ends are known.
fn won_games<'a>(games: &'a [Performance]) -> impl Iterator<Item = &'a Performance<'a>> {
    games.iter().filter(|game| game.was_won() && game.last_phase.is_some() && game.points.is_some())
}

/// The kind of more than half of them.
fn usual_fault(lapses: &[Lapse]) -> Option<FaultKind> {
    let count = |kind| lapses.iter().filter(|lapse| lapse.kind() == Some(kind)).count();
    FaultKind::ALL.into_iter().find(|&kind| 2 * count(kind) > lapses.len())
}

/// No one habit may stand out, where tactics as a whole do.
fn tactics(games: &[Performance], total: f32) -> String {
    use FaultKind::*;
    let is_miss = |kind| {
        matches!(
            kind,
            MissedMate | MissedCapture | MissedFork | MissedPin | MissedDiscovery | MissedMaterial
        )
    };
    let [allowed, missed] = [FaultKind::is_loss, is_miss].map(|is_tactic| {
        share(lapses(games).filter(|lapse| lapse.kind().is_some_and(is_tactic)), total)
    });
    format!(
        "Tactics that you allowed cost {allowed:.0}% of that, and those that you missed {missed:.0}%."
    )
}

/// In wins.
fn cost<'a>(lapses: impl Iterator<Item = Lapse<'a>>) -> f32 {
    lapses.fold(0.0, |sum, lapse| sum + lapse.loss / 100.0)
}

fn share<'a>(lapses: impl Iterator<Item = Lapse<'a>>, total: f32) -> f32 {
    100.0 * cost(lapses) / total.max(f32::EPSILON)
}
