//! How long to think.
//!
//! A move gets an allowance, after which no new iteration begins, and a deadline, at which one is
//! cut short. The allowance shrinks when the choice is clear and grows when it is in doubt.

use std::time::Duration;

use crate::search::{Clock, Control, Limits, tunables};

/// The most of the clock that one move may use, however large the increment.
const MAX_SHARE: f64 = 0.7;
/// Moves' worth of overhead that is kept back, so that a long game without increment can be
/// finished.
const RESERVE_MOVES: u32 = 20;

/// How settled the search's choice is.
pub struct Confidence {
    /// The share of all nodes that went into the best move. If it is high, the others were easy to
    /// refute.
    pub effort: f64,
    /// For how many iterations the best move has stood.
    pub stable_iterations: u32,
    /// Centipawns by which the score has lately fallen.
    pub score_drop: i32,
    /// Whether thinking on could not change the move.
    pub is_forced: bool,
}

impl Confidence {
    fn time_factor(&self) -> f64 {
        let effort = 1.9 - 1.3 * self.effort;
        let stability = 1.3 - 0.07 * f64::from(self.stable_iterations.min(7));
        let trouble = (1.0 + f64::from(self.score_drop) / 100.0).clamp(0.9, 1.4);
        if self.is_forced { 0.0 } else { effort * stability * trouble }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TimeManager {
    allowance: Option<Duration>,
    deadline: Option<Duration>,
}

impl TimeManager {
    /// `overhead` is the time that a move takes to reach the clock.
    pub fn new(limits: &Limits, overhead: Duration) -> Self {
        let planned = limits.clock.map(|clock| plan(clock, overhead));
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

/// The allowance and the deadline.
fn plan(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let a_year = Duration::from_secs(365 * 24 * 3600);
    let (usable, increment) =
        (clock.remaining.saturating_sub(overhead).min(a_year), clock.increment.min(a_year));
    let horizon = tunables::clock_horizon() as u32;
    let moves = clock.moves_to_go.map_or(horizon, |moves| (u32::from(moves) + 1).min(horizon));
    let reserve =
        overhead.saturating_sub(increment).saturating_mul(moves.min(RESERVE_MOVES)).min(usable / 2);
    let allowance =
        (usable - reserve) / moves + increment * tunables::clock_increment_share() as u32 / 100;
    let deadline =
        (allowance * tunables::clock_overrun() as u32).min((usable - reserve).mul_f64(MAX_SHARE));
    (allowance.min(deadline), deadline)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn no_plan_uses_the_whole_clock(left in 0..100_000u64, increment: u64, moves_to_go: Option<u8>, lag in 0..500u64) {
            let [remaining, increment, overhead] = [left, increment, lag].map(Duration::from_millis);
            let (allowance, deadline) = plan(Clock { remaining, increment, moves_to_go }, overhead);
            prop_assert!(allowance <= deadline && deadline <= remaining.saturating_sub(overhead) * 3 / 4);
        }
    }
}
