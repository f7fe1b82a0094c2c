//! How fast a game was played.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use portcullis_engine::notation::clock::{self, TimeControl};
use portcullis_engine::notation::pgn::{Item, Record};

/// The moves over which a game's time is reckoned to be spread, as in Lichess's classes of speed.
pub(super) const USUAL_MOVES: u32 = 40;
/// The seconds for those moves from which each speed begins, the slowest first.
const LEAST_SECONDS: [(u64, Speed); 4] =
    [(21_600, Speed::Daily), (1500, Speed::Classical), (480, Speed::Rapid), (180, Speed::Blitz)];
/// A clock that is this many times what it should be is in other units, which are 60 times larger.
const OTHER_UNITS: u32 = 30;

/// The speed of a game, as Lichess classes it. Displaying it gives such as `blitz`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    /// Under 3 minutes for 40 moves.
    Bullet,
    /// Under 8 minutes.
    Blitz,
    /// Under 25 minutes.
    Rapid,
    /// Under 6 hours.
    Classical,
    /// Correspondence chess, with a day or more for a move, or no limit.
    Daily,
}

impl Speed {
    /// Every speed, the fastest first.
    pub const ALL: [Self; 5] =
        [Self::Bullet, Self::Blitz, Self::Rapid, Self::Classical, Self::Daily];

    /// By the `TimeControl` tag, or else by the first clock. There is none if both are missing.
    pub fn of(record: &Record) -> Option<Self> {
        if record.tag("TimeControl").is_some_and(|tag| tag.trim() == "-") {
            return Some(Self::Daily);
        }
        let length = match Control::of(record) {
            Some(control) => control.length(),
            None => readings(record).next()?,
        };
        let class = LEAST_SECONDS.iter().find(|&&(least, _)| length.as_secs() >= least);
        Some(class.map_or(Self::Bullet, |&(_, speed)| speed))
    }

    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bullet => "bullet",
            Self::Blitz => "blitz",
            Self::Rapid => "rapid",
            Self::Classical => "classical",
            Self::Daily => "daily",
        }
    }
}

/// A game's time control, as its clocks bear it out.
pub(super) struct Control {
    pub periods: TimeControl,
    /// What the clocks must be divided by: 60 where `[%clk 4:58]` is minutes and seconds.
    pub clock_divisor: u32,
}

impl Control {
    /// People write `90+30` for ninety minutes, though the standard counts seconds.
    pub fn of(record: &Record) -> Option<Self> {
        let tag = record.tag("TimeControl")?;
        let mut control = Self { periods: TimeControl::from_tag(tag)?, clock_divisor: 1 };
        if readings(record).next().is_some_and(|it| it > control.periods.base() * OTHER_UNITS) {
            if readings(record).all(|reading| reading.as_secs() % 60 == 0) {
                control.clock_divisor = 60;
            } else if let Ok(in_minutes) = tag.parse() {
                control.periods = in_minutes;
            }
        }
        Some(control)
    }

    /// The time that a player has for the usual number of moves.
    fn length(&self) -> Duration {
        let bonuses = (1..USUAL_MOVES as u16).map(|number| self.periods.bonus(number));
        self.periods.base() + bonuses.sum::<Duration>() + self.periods.increment(1)
    }
}

/// The main line's clocks, as they are written.
fn readings(record: &Record) -> impl Iterator<Item = Duration> {
    record.items.iter().filter_map(Item::comment).filter_map(clock::from_comment)
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let speed = Self::ALL.into_iter().find(|speed| speed.name().eq_ignore_ascii_case(text));
        speed.ok_or("the speeds are bullet, blitz, rapid, classical and daily")
    }
}
