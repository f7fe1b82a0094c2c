//! Time controls, and the times of PGN's `[%clk]` command.
//!
//! ```
//! use portcullis_engine::notation::clock::{self, TimeControl};
//!
//! assert_eq!(clock::from_comment("Slow! [%clk 1:30]").unwrap().as_secs(), 90 * 60);
//! assert_eq!(TimeControl::from_tag("180+2").unwrap().increment(1).as_secs(), 2);
//! ```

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
    /// What a clock shows at the start. Under such as `0+1`, that is the first increment.
    pub fn base(&self) -> Duration {
        let first = self.0[0];
        if first.time.is_zero() { first.increment } else { first.time }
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
        Self::read(text, 1.0)
    }

    fn read(text: &str, seconds_per_unit: f64) -> Option<Self> {
        let read_period = |text: &str| match text.split_once('/') {
            Some((moves, rest)) => Some(Period {
                moves: Some(moves.trim().parse().ok()?),
                ..Period::read(rest, seconds_per_unit)?
            }),
            None => Period::read(text, seconds_per_unit),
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
        (time + increment > Duration::ZERO).then_some(Self { moves: None, time, increment })
    }
}

/// Reads such as `5+3` or `40/90+30:30+30`, where each period's time is in minutes.
impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // No period can follow one that lasts for the rest of the game, so `1:30` is a slip.
        let is_reached =
            |control: &Self| control.0.iter().rev().skip(1).all(|it| it.moves.is_some());
        Self::read(text, 60.0).filter(is_reached).ok_or(
            "write the minutes, then '+' and the seconds added with each move, as in 5+3; \
             one of them must be more than zero. For 90 minutes every 40 moves, write 40/90+30",
        )
    }
}

/// To the nearest millisecond.
fn seconds(count: f64) -> Option<Duration> {
    (0.0..=LONGEST.as_secs_f64())
        .contains(&count)
        .then(|| Duration::from_millis((count * 1000.0).round() as u64))
}

/// The `[%clk]` command for a time.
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

/// The time of a comment's `[%clk]` command. It begins with the hours, so `1:30` has no seconds, and
/// `1:30.15` has fifteen.
pub fn from_comment(comment: &str) -> Option<Duration> {
    read_time(argument(comment, "[%clk")?)
}

/// The time that a move took, by a comment's `[%emt]` command, or by Chess.com's `[%timestamp]`,
/// which counts tenths of a second.
pub fn elapsed_in_comment(comment: &str) -> Option<Duration> {
    let tenths = || argument(comment, "[%timestamp")?.trim().parse::<f64>().ok();
    argument(comment, "[%emt").and_then(read_time).or_else(|| seconds(tenths()? / 10.0))
}

fn argument<'a>(comment: &'a str, opening: &str) -> Option<&'a str> {
    Some(comment.split_once(opening)?.1.split_once(']')?.0)
}

fn read_time(time: &str) -> Option<Duration> {
    let (hours, minutes, rest) = match time.split_once(':') {
        Some((hours, rest)) => {
            let (minutes, rest) = rest.split_once([':', '.']).unwrap_or((rest, "0"));
            (hours, minutes, rest)
        }
        None => ("0", "0", time),
    };
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|&number| number >= 0.0);
    seconds(3600.0 * number(hours)? + 60.0 * number(minutes)? + number(rest)?)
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

    #[test]
    fn typed_periods_are_in_minutes() {
        let tag = |text: &str| Some(text.parse::<TimeControl>().ok()?.to_tag());
        assert_eq!(tag("40/90+30:30+30").unwrap(), "40/5400+30:1800+30");
        assert_eq!(["1:30", "0/90", "40/"].map(tag), [const { None }; 3]);
    }

    #[test]
    fn an_increment_alone_is_a_clock() {
        let control = TimeControl::from_tag("0+1").unwrap();
        assert_eq!((control.to_tag().as_str(), control.base().as_secs()), ("0+1", 1));
        assert_eq!("0+1".parse(), Ok(control));
        assert_eq!(["0", "0+0", "-", "?"].map(TimeControl::from_tag), [const { None }; 4]);
    }

    #[test]
    fn a_time_begins_with_its_hours() {
        let millis = |time| Some(from_comment(&format!("a [%clk {time}] b"))?.as_millis());
        assert_eq!(
            ["1:30", "1:30.15", "0:01:30", "0:00:09.25", "1:-30", "soon"].map(millis),
            [Some(5_400_000), Some(5_415_000), Some(90_000), Some(9_250), None, None]
        );
    }
}
