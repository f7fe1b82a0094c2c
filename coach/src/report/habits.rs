//! The habits that cost most points.
//!
//! Each error counts for one habit, so that the shares add up. That is its circumstance, where the
//! player is shown to be weak in that: a piece that is hung with two seconds left calls for another
//! cure than one hung at leisure. Otherwise it is the kind of its fault.

use std::collections::BTreeMap;

use super::clock::{Pace, causes_errors};
use super::performance::{Lapse, Performance};
use super::section::{Row, Section, capitalised, counted};
use crate::FaultKind;

const HABITS_SHOWN: usize = 3;
const EXAMPLES_IN_TEXT: usize = 2;
/// Letting won games slip is a habit from this many games on, if they are also more than one in
/// this many of the won ones.
const SLIPS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Habit {
    TimeTrouble,
    Haste,
    Slips,
    Fault(FaultKind),
}

pub fn section(games: &[Performance]) -> Section {
    let mut section =
        Section::new("The habits that cost most", &["Times", "Games", "Points", "Share"]);
    section.examples_in_text = EXAMPLES_IN_TEXT;
    let won = games.iter().filter(|game| game.was_won() && game.points.is_some());
    let (won, slipped) = (won.clone().count(), won.filter(|game| game.points != Some(1.0)).count());
    let slips = games.iter().filter_map(Performance::slip).count();
    let mut habits = attribute(games, slips >= SLIPS && slips * SLIPS > won);
    let total: f32 = habits.values().map(|lapses| cost(lapses)).sum();
    let unexplained = habits.remove(&None).map_or(0, |lapses| lapses.len());
    let mut habits: Vec<_> =
        habits.into_iter().filter_map(|(habit, lapses)| Some((habit?, lapses))).collect();
    habits.sort_by(|(_, one), (_, other)| cost(other).total_cmp(&cost(one)));

    for (rank, (habit, lapses)) in (1..=HABITS_SHOWN).zip(habits) {
        let share = share(&lapses, total);
        let mut numbers: Vec<_> =
            lapses.iter().map(|lapse| lapse.game.player_game.number).collect();
        numbers.dedup();
        let cells = [
            lapses.len().to_string(),
            numbers.len().to_string(),
            format!("{:.1}", cost(&lapses)),
            format!("{share:.0}%"),
        ];
        let mut label = format!("{rank}. {}", capitalised(habit.name()));
        let usual = usual_fault(&lapses).filter(|&kind| habit != Habit::Fault(kind));
        label.extend(usual.map(|kind| format!(", mostly {}", kind.name())));
        let row = Row::new(label, cells, share, lapses);
        section.rows.push(Row { note: Some(habit.cure().to_owned()), ..row });
    }
    let errors = games.iter().flat_map(Performance::errors).count();
    section.remarks.push(match (errors, unexplained) {
        (0, _) => "You made no mistake or blunder.".to_owned(),
        _ => format!(
            "Errors (mistakes and blunders): {errors}, with no plain reason for {unexplained}. \
             In all you gave away {total:.1} points, where a win is one. {}",
            tactics(games, total)
        ),
    });

    if won > 0 {
        let count = counted(won, "game");
        section
            .remarks
            .push(format!("You had a won position in {count}, and won {}.", won - slipped));
    }
    section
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
        let is_counted = |lapse: &Lapse| lapse.kind().is_some_and(is_tactic);
        share(&Vec::from_iter(games.iter().flat_map(Performance::errors).filter(is_counted)), total)
    });
    format!(
        "Tactics that you allowed cost {allowed:.0}% of that, and those that you missed {missed:.0}%."
    )
}

/// Every lapse under its habit, in the order of the games.
fn attribute<'a>(
    games: &'a [Performance],
    lets_wins_slip: bool,
) -> BTreeMap<Option<Habit>, Vec<Lapse<'a>>> {
    let [suffers_from_haste, suffers_from_trouble] =
        [Pace::Hasty, Pace::TimeTrouble].map(|pace| causes_errors(games, pace));
    let mut habits = BTreeMap::<_, Vec<_>>::new();
    for game in games {
        let slip = game.slip().filter(|_| lets_wins_slip).map(|lapse| lapse.ply);
        for lapse in game.errors() {
            let habit = match lapse.turn().and_then(|turn| turn.pace) {
                Some(Pace::TimeTrouble) if suffers_from_trouble => Some(Habit::TimeTrouble),
                Some(Pace::Hasty) if suffers_from_haste => Some(Habit::Haste),
                _ if slip == Some(lapse.ply) => Some(Habit::Slips),
                _ => lapse.kind().map(Habit::Fault),
            };
            habits.entry(habit).or_default().push(lapse);
        }
        if let Some(flag) = game.flag() {
            habits.entry(Some(Habit::TimeTrouble)).or_default().push(flag);
        }
    }
    habits
}

/// In points, of which a win is one.
fn cost(lapses: &[Lapse]) -> f32 {
    lapses.iter().fold(0.0, |sum, lapse| sum + lapse.loss / 100.0)
}

fn share(lapses: &[Lapse], total: f32) -> f32 {
    100.0 * cost(lapses) / total.max(f32::EPSILON)
}

impl Habit {
    fn name(self) -> &'static str {
        match self {
            Self::TimeTrouble => "time trouble",
            Self::Haste => "moving too quickly",
            Self::Slips => "letting won games slip",
            Self::Fault(kind) => kind.name(),
        }
    }

    fn cure(self) -> &'static str {
        use FaultKind::*;
        match self {
            Self::TimeTrouble => "Decide sooner in quiet positions, and keep time for the end.",
            Self::Haste => "When you have time in hand, look once more before you move.",
            Self::Slips => "When you are winning, first ask what your opponent can still try.",
            Self::Fault(HungPiece | HungPawn) => "Before you move, see what can then be taken.",
            Self::Fault(IgnoredThreat) => "After each move, ask what it threatens.",
            Self::Fault(AllowedMate | KingSafety) => {
                "Before you move, look at every check that your opponent will have."
            }
            Self::Fault(AllowedFork | AllowedPin | AllowedDiscovery | LostMaterial) => {
                "Keep your pieces defended, and look at your opponent's checks and captures."
            }
            Self::Fault(TrappedPiece) => "Before a piece goes in, see how it gets out.",
            Self::Fault(MissedCapture) => "At each turn, look at everything that you can take.",
            Self::Fault(MissedFork | MissedPin | MissedDiscovery | MissedMaterial) => {
                "Look for your opponent's loose pieces, and try your checks and captures first."
            }
            Self::Fault(MissedMate | MissedAttack) => "Near the enemy king, try every check.",
            Self::Fault(Draw) => "Watch for stalemates and repetitions, on both sides.",
            Self::Fault(PassedPawn | Ending) => "In endings, count the moves before you commit.",
            Self::Fault(Trade) => "Before a trade, picture what stays on the board.",
            Self::Fault(Initiative) => "Look for moves that make a threat, for both sides.",
            Self::Fault(PawnStructure) => "Before a pawn moves, see what it stops guarding.",
            Self::Fault(Activity) => "When nothing is urgent, improve your worst piece.",
            Self::Fault(Opening) => "Take the centre, bring out your pieces, and castle.",
        }
    }
}
