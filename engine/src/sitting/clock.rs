//! Time controls, and times as people and PGN write them.

use std::num::NonZeroU16;
use std::str::FromStr;
use std::time::Duration;

const LONGEST: Duration = Duration::from_secs(1000 * 3600);

/// One or more periods. If the last has a number of moves, it repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeControl(Vec<Period>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Period {
    /// `None` for the rest of the game.
    moves: Option<NonZeroU16>,
    time: Duration,
    increment: Duration,
}

impl TimeControl {
    /// What a clock shows at the start. With no time of its own, as in `0+1`, that is an increment.
    pub fn base(&self) -> Duration {
        let Period { time, increment, .. } = self.0[0];
        if time.is_zero() { increment } else { time }
    }

    /// What every move brings in the period of this move number.
    pub fn increment(&self, move_number: u16) -> Duration {
        self.period(move_number).0.increment
    }

    /// The moves that are left in the period, this one included.
    pub fn moves_to_go(&self, move_number: u16) -> Option<u16> {
        self.period(move_number).1
    }

    /// What is added after a move: its increment, and the next period's time if it ends one.
    pub fn bonus(&self, move_number: u16) -> Duration {
        match self.period(move_number) {
            (period, Some(1)) => {
                period.increment + self.period(move_number.saturating_add(1)).0.time
            }
            (period, _) => period.increment,
        }
    }

    /// The period of a move, and the moves to go in it.
    fn period(&self, move_number: u16) -> (Period, Option<u16>) {
        let mut played = move_number.saturating_sub(1);
        let mut index = 0;
        loop {
            let period = self.0[index];
            match period.moves.map(NonZeroU16::get) {
                Some(moves) if played >= moves => played -= moves,
                moves => return (period, moves.map(|moves| moves - played)),
            }
            index = (index + 1).min(self.0.len() - 1);
        }
    }

    /// The value of PGN's `TimeControl` tag, which counts whole seconds.
    pub fn to_tag(&self) -> String {
        self.write(|time| time.as_secs_f64().ceil())
    }

    /// The same with any fractions of a second.
    pub fn to_exact_tag(&self) -> String {
        self.write(|time| time.as_millis() as f64 / 1000.0)
    }

    fn write(&self, in_seconds: fn(Duration) -> f64) -> String {
        let write_period = |period: &Period| {
            let moves = period.moves.map_or(String::new(), |moves| format!("{moves}/"));
            if period.increment.is_zero() && (period.moves.is_some() || self.0.len() > 1) {
                format!("{moves}{}", in_seconds(period.time))
            } else {
                format!("{moves}{}+{}", in_seconds(period.time), in_seconds(period.increment))
            }
        };
        self.0.iter().map(write_period).collect::<Vec<_>>().join(":")
    }

    /// Reads such as `300+3` or `40/7200:3600`.
    pub fn from_tag(text: &str) -> Option<Self> {
        let read_period = |text: &str| match text.split_once('/') {
            Some((moves, rest)) => {
                Some(Period { moves: Some(moves.trim().parse().ok()?), ..Period::read(rest, 1.0)? })
            }
            None => Period::read(text, 1.0),
        };
        text.split(':').map(read_period).collect::<Option<_>>().map(Self)
    }
}

impl Period {
    /// A time in some unit, and perhaps `+` and an increment in seconds.
    fn read(text: &str, seconds_per_unit: f64) -> Option<Self> {
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        let time = seconds(time.trim().parse::<f64>().ok()? * seconds_per_unit)?;
        let increment = seconds(increment.trim().parse().ok()?)?;
        (!(time + increment).is_zero()).then_some(Self { moves: None, time, increment })
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Period::read(text, 60.0)
            .map(|period| Self(vec![period]))
            .ok_or("write the minutes, then '+' and the seconds added with each move, as in 5+3")
    }
}

/// To the nearest millisecond.
fn seconds(count: f64) -> Option<Duration> {
    (0.0..=LONGEST.as_secs_f64())
        .contains(&count)
        .then(|| Duration::from_millis((count * 1000.0).round() as u64))
}

pub fn to_comment(time: Duration) -> String {
    let whole = time.as_secs();
    format!(
        "[%clk {}:{:02}:{:02}.{:03}]",
        whole / 3600,
        whole / 60 % 60,
        whole % 60,
        time.subsec_millis()
    )
}

pub fn from_comment(comment: &str) -> Option<Duration> {
    let (time, _) = comment.split_once("[%clk")?.1.split_once(']')?;
    let mut parts = time.split(':').zip([3600.0, 60.0, 1.0]);
    seconds(
        parts.try_fold(0.0, |sum, (part, unit)| {
            Some(sum + unit * part.trim().parse::<f64>().ok()?)
        })?,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_period_brings_its_time_and_the_last_repeats() {
        let bonuses = |tag, moves: [u16; 4]| {
            let control = TimeControl::from_tag(tag).unwrap();
            assert_eq!(control.to_tag(), tag);
            moves.map(|number| control.bonus(number).as_secs())
        };
        assert_eq!(bonuses("40/7200:3600", [39, 40, 41, 80]), [0, 3600, 0, 0]);
        assert_eq!(bonuses("40/5400+30:20/600", [1, 40, 60, 80]), [30, 630, 600, 600]);
    }
}
