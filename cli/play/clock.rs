//! Time controls, and times as people and PGN write them.

use std::str::FromStr;
use std::time::Duration;

const LONGEST: Duration = Duration::from_secs(1000 * 3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// The value of PGN's `TimeControl` tag, which counts in seconds.
    pub fn to_tag(self) -> String {
        format!(
            "{}+{}",
            self.base.as_millis() as f64 / 1000.0,
            self.increment.as_millis() as f64 / 1000.0
        )
    }

    pub fn from_tag(text: &str) -> Option<Self> {
        Self::read(text, 1.0)
    }

    fn read(text: &str, seconds_per_unit: f64) -> Option<Self> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let base = seconds(base.trim().parse::<f64>().ok()? * seconds_per_unit)
            .filter(|base| !base.is_zero())?;
        Some(Self { base, increment: seconds(increment.trim().parse().ok()?)? })
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text, 60.0)
            .ok_or("write the minutes (more than zero), then '+' and the seconds added with each move, as in 5+3")
    }
}

/// To the nearest millisecond.
fn seconds(count: f64) -> Option<Duration> {
    (0.0..=LONGEST.as_secs_f64())
        .contains(&count)
        .then(|| Duration::from_millis((count * 1000.0).round() as u64))
}

/// As a clock's face shows it, with tenths when time is short.
pub fn display(time: Duration) -> String {
    match time.as_secs() {
        whole @ ..20 => format!("0:{whole:02}.{}", time.subsec_millis() / 100),
        whole @ ..3600 => format!("{}:{:02}", whole / 60, whole % 60),
        whole => format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
    }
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
    seconds(
        time.split(':')
            .try_fold(0.0, |total, part| Some(60.0 * total + part.trim().parse::<f64>().ok()?))?,
    )
}
