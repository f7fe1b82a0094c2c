//! Time management: how long to think.
//!
//! A move gets an allowance (the soft limit), after which no new iteration begins, and a deadline
//! (the hard limit), at which one is cut short. The allowance shrinks when the choice is clear and
//! grows when it is in doubt.

use std::time::Duration;

use crate::chess::Position;
use crate::search::{Clock, Control, Limits, Score, Settings, tunables};

/// What is kept back from the clock when there are tablebases. The first probe of a table unpacks
/// its header, which takes some milliseconds and cannot be interrupted, and one move may open several.
const OPENING_TABLES: Duration = Duration::from_millis(40);
/// What no move plans to spend, however long the game, since the system may hold up any process.
const STALL: Duration = Duration::from_millis(40);

/// How settled the search's choice is.
pub struct Confidence {
    /// The share of all nodes that went into the best move. If it is high, the others were easy to
    /// refute.
    pub effort: f64,
    /// For how many iterations the best move has stood.
    pub stable_iterations: u32,
    /// How often the last iteration found a new best move.
    pub changes_of_mind: u32,
    pub trend: ScoreTrend,
    /// Whether thinking on could not change the move.
    pub is_forced: bool,
}

impl Confidence {
    /// What the allowance is multiplied by.
    fn time_factor(&self) -> f64 {
        if self.is_forced {
            return 0.0;
        }
        let streak = |iterations: u32| (iterations as i32).min(tunables::clock_streak());
        let effort = percent(tunables::clock_no_effort())
            - percent(tunables::clock_per_effort()) * self.effort;
        let stability = percent(
            tunables::clock_new_move()
                - tunables::clock_per_stable_iteration() * streak(self.stable_iterations),
        );
        let changes = percent(
            (100 + tunables::clock_per_change() * self.changes_of_mind as i32)
                .min(tunables::clock_most_changes()),
        );
        let calm = percent(
            tunables::clock_new_score()
                - tunables::clock_per_calm_iteration() * streak(self.trend.calm_iterations),
        );
        let trouble = percent(
            (100 + self.trend.fall)
                .clamp(tunables::clock_least_trouble(), tunables::clock_most_trouble()),
        );
        effort * stability * changes * calm * trouble
    }
}

/// How the score has moved, over this search's iterations and since the move before.
#[derive(Clone, Copy)]
pub struct ScoreTrend {
    previous_move: Option<Score>,
    /// A running mean over the iterations.
    usual: Option<Score>,
    /// The centipawns by which the score is below those two, on average.
    fall: i32,
    /// For how many iterations it has stayed near that mean.
    calm_iterations: u32,
}

impl ScoreTrend {
    pub fn after(previous_move: Option<Score>) -> Self {
        Self { previous_move, usual: None, fall: 0, calm_iterations: 0 }
    }

    /// Takes in an iteration's score.
    pub fn note(&mut self, score: Score) {
        let lately = self.usual.unwrap_or(score) - score;
        let since_previous_move = self.previous_move.map_or(lately, |previous| previous - score);
        self.fall = (lately + since_previous_move) / 2;
        let is_calm = lately.abs() <= tunables::clock_calm_margin();
        self.calm_iterations = if is_calm { self.calm_iterations + 1 } else { 0 };
        self.usual = Some(score + lately * 2 / 3);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TimeManager {
    allowance: Option<Duration>,
    deadline: Option<Duration>,
}

impl TimeManager {
    pub fn new(position: &Position, limits: &Limits, settings: &Settings) -> Self {
        let overhead = settings.move_overhead;
        let kept = if settings.tablebase.max_men() > 0 { OPENING_TABLES } else { Duration::ZERO };
        let planned = limits.clock.map(|clock| {
            let clock = Clock { remaining: clock.remaining.saturating_sub(kept), ..clock };
            plan(clock, position.move_number(), overhead)
        });
        let fixed = limits.move_time.map(|time| time - overhead.min(time / 2));
        let deadline = planned.map(|(_, deadline)| deadline).into_iter().chain(fixed).min();
        Self { allowance: planned.map(|(allowance, _)| allowance), deadline }
    }

    /// The most time that the move may take.
    pub fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    /// Whether the search must end now.
    pub fn is_spent(&self, control: &Control) -> bool {
        control.is_stopped()
            || self.deadline.is_some_and(|deadline| control.time_used() >= Some(deadline))
    }

    /// Whether half the time that this move would usually get has gone.
    pub fn is_half_spent(&self, control: &Control) -> bool {
        control.is_stopped()
            || self
                .allowance
                .or(self.deadline)
                .is_some_and(|time| control.time_used() >= Some(time / 2))
    }

    /// Whether another iteration is worth beginning.
    pub fn allows_more(&self, control: &Control, confidence: &Confidence) -> bool {
        let allowed = self.allowance.map(|allowance| allowance.mul_f64(confidence.time_factor()));
        !self.is_spent(control) && allowed.is_none_or(|allowed| control.time_used() < Some(allowed))
    }
}

/// The allowance and the deadline. `overhead` is the time that a move takes to reach the clock.
fn plan(clock: Clock, move_number: u16, overhead: Duration) -> (Duration, Duration) {
    let a_year = Duration::from_secs(365 * 24 * 3600);
    let increment = clock.increment.min(a_year);
    let moves = horizon(clock, move_number);
    let usable = clock.remaining.saturating_sub(overhead).min(a_year);
    // What the coming moves will lose on their way to the clock, and a little for a late one.
    let reserve = overhead
        .saturating_sub(increment)
        .saturating_mul(moves)
        .saturating_add(overhead.saturating_mul(tunables::clock_reserve() as u32));
    let spendable = usable.saturating_sub(reserve.min(usable / 2).max(STALL));
    let allowance =
        spendable / moves + increment.mul_f64(percent(tunables::clock_increment_share()));
    let deadline = spendable.mul_f64(percent(tunables::clock_hard_limit()));
    (allowance.min(deadline), deadline)
}

/// The number of moves that the rest of the clock is spread over. It falls as the game goes on.
fn horizon(clock: Clock, move_number: u16) -> u32 {
    let least = tunables::clock_late_horizon();
    let expected =
        (tunables::clock_early_horizon() - i32::from(move_number) * 3 / 4).max(least) as u32;
    clock.moves_to_go.map_or(expected, |moves| (u32::from(moves) + 1).min(expected))
}

fn percent(hundredths: i32) -> f64 {
    f64::from(hundredths) / 100.0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_long_game_with_no_increment_keeps_time_for_a_stall() {
        let overhead = Duration::from_millis(10);
        let mut clock = Clock { remaining: Duration::from_secs(1), ..Clock::default() };
        for move_number in 1..300 {
            clock.remaining -= plan(clock, move_number, overhead).1;
        }
        assert!(clock.remaining >= Duration::from_millis(50), "{clock:?}");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn no_plan_uses_the_whole_clock(left in 0..100_000u64, increment: u64, moves_to_go: Option<u8>, move_number: u16, lag in 0..500u64) {
            let [remaining, increment, overhead] = [left, increment, lag].map(Duration::from_millis);
            let (allowance, deadline) = plan(Clock { remaining, increment, moves_to_go }, move_number, overhead);
            prop_assert!(allowance <= deadline && deadline <= remaining.saturating_sub(overhead) * 3 / 4);
        }
    }
}
