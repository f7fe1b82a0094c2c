//! Human Pace: how long a person would think about a move.
//!
//! The time is log-normal. Its mean is a usual share of the clock, times a factor for each thing
//! that makes a move easy or hard. `scripts/people.py pace` fits those to people's clocks.

use std::f64::consts::TAU;
use std::time::Duration;

use crate::Random;
use crate::chess::{Game, Move};
use crate::search::{Clock, Limits};

/// The usual time is the clock divided by this, plus the increment.
const HORIZON: f64 = 30.0;
/// The usual time without a clock, which is that of the middle of a blitz game.
const UNTIMED_SECONDS: f64 = 3.0;

/// Factors on the usual time: for any move, for each nat of the prediction's entropy, for a recapture,
/// and for the first move. The last fades out over the opening.
const BASE: f64 = 0.83;
const PER_NAT: f64 = 1.28;
const RECAPTURE: f64 = 0.54;
const FIRST_MOVE: f64 = 0.13;
const OPENING_MOVES: f64 = 14.0;
/// The standard deviation of the time's logarithm.
const SPREAD: f64 = 1.0;

/// It moves at once when the clock is down to this and so many moves' overhead.
const RESERVE: Duration = Duration::from_secs(1);
const RESERVE_MOVES: u32 = 20;
/// A move takes at most one part in so many of the clock above that reserve.
const CLOCK_PARTS: u32 = 5;
/// Nor does it take more than this many times the usual time, which keeps nobody waiting for long.
const LONGEST: f64 = 5.0;

/// The time to take over `mv`, which is within `limits`.
pub fn thinking_time(
    game: &Game,
    mv: Move,
    prediction: &[(Move, f32)],
    limits: &Limits,
    overhead: Duration,
    random: &mut Random,
) -> Duration {
    let usual = limits.clock.map_or(UNTIMED_SECONDS, usual_seconds);
    let luck = (SPREAD * normal(random) - SPREAD * SPREAD / 2.0).exp();
    let seconds = usual * (difficulty(game, mv, prediction) * luck).min(LONGEST);
    let mut time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    if let Some(clock) = limits.clock {
        let reserve = RESERVE.saturating_add(overhead.saturating_mul(RESERVE_MOVES));
        time = time.min(clock.remaining.saturating_sub(reserve) / CLOCK_PARTS);
    }
    if let Some(move_time) = limits.move_time {
        time = time.min(move_time.saturating_sub(overhead));
    }
    time
}

fn usual_seconds(clock: Clock) -> f64 {
    let moves = clock.moves_to_go.map_or(HORIZON, |moves| HORIZON.min(f64::from(moves) + 1.0));
    clock.remaining.as_secs_f64() / moves + clock.increment.as_secs_f64()
}

/// The mean time for such a move, as a multiple of the usual time.
fn difficulty(game: &Game, mv: Move, prediction: &[(Move, f32)]) -> f64 {
    let chances =
        prediction.iter().map(|&(_, chance)| f64::from(chance)).filter(|&chance| chance > 0.0);
    let entropy: f64 = chances.map(|chance| -chance * chance.ln()).sum();
    let moves_made = f64::from(game.position().move_number().saturating_sub(1));
    let earliness = (1.0 - moves_made / OPENING_MOVES).max(0.0);
    let recapture = if is_recapture(game, mv) { RECAPTURE } else { 1.0 };
    BASE * PER_NAT.powf(entropy) * recapture * FIRST_MOVE.powf(earliness)
}

fn is_recapture(game: &Game, mv: Move) -> bool {
    let Some((before, Some(last))) = game.history().last() else { return false };
    before.victim(*last).is_some() && last.to() == mv.to()
}

/// A standard normal deviate, by the Box-Muller transform.
fn normal(random: &mut Random) -> f64 {
    (-2.0 * random.fraction().ln()).sqrt() * (TAU * random.fraction()).cos()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::human::predict;
    use crate::notation::san;

    /// The difficulty of the last of `moves`.
    fn difficulty_of(moves: &str) -> f64 {
        let mut game = Game::default();
        for text in moves.split(' ') {
            game.play(san::read(game.position(), text).unwrap());
        }
        let mv = game.history().last().unwrap().1.unwrap();
        game.undo();
        difficulty(&game, mv, &predict(&game, 1500))
    }

    #[test]
    fn openings_and_recaptures_are_quicker_than_open_choices() {
        let line = "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 Nbd7 Rc1 c6 Bd3 dxc4 Bxc4 Nd5 Bxe7 Qxe7 O-O Nxc3 Rxc3";
        let choice = difficulty_of(&format!("{line} e5 Qc2"));
        assert!(difficulty_of("d4") < choice / 2.0);
        assert!(difficulty_of(line) < choice / 2.0);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn most_of_the_clock_is_always_left(left in 0..100_000u64, increment: u64, moves_to_go: Option<u8>, seed: u64) {
            let [remaining, increment, overhead] = [left, increment, 10].map(Duration::from_millis);
            let limits = Limits { clock: Some(Clock { remaining, increment, moves_to_go }), ..Limits::default() };
            let game = Game::default();
            let mv = game.position().legal_moves()[0];
            let time = thinking_time(&game, mv, &[(mv, 1.0)], &limits, overhead, &mut Random::new(seed));
            prop_assert!(time <= remaining.saturating_sub(RESERVE) / 5);
        }
    }
}
