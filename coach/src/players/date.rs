//! When a game was played.

use std::fmt;
use std::str::FromStr;

use chrono::{Month, NaiveDate};
use portcullis_engine::notation::pgn::Record;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A year, and perhaps a month, and then perhaps a day. Displaying it gives `2026.03.01`, `2026.03`
/// or `2026`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ts_rs::TS)]
#[ts(as = "String")]
pub struct GameDate {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
}

impl GameDate {
    /// The date in UTC if the record has that, and otherwise its `Date`.
    pub fn of(record: &Record) -> Option<Self> {
        Self::all_of(record).next()
    }

    pub(super) fn all_of(record: &Record) -> impl Iterator<Item = Self> {
        ["UTCDate", "Date"].into_iter().filter_map(|name| Self::read(record.known_tag(name)?))
    }

    /// Reads as much of a date as is sure. Of `01/02/2026` that is only the year.
    fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        let parts: Vec<_> = match text.split_at_checked(4) {
            Some((year, rest)) if text.len() == 8 && text.bytes().all(|it| it.is_ascii_digit()) => {
                vec![year, &rest[..2], &rest[2..]]
            }
            _ => text.split(['.', '-', '/', ' ', ',', 'T']).filter(|it| !it.is_empty()).collect(),
        };
        let is_word = |part: &str| part.parse::<Month>().is_ok();
        let is_day = |part: &str| part.parse::<u8>().is_ok_and(|day| day > 12);
        let [year, month, day] = match parts[..] {
            [one, other, year, ..] if year.len() == 4 && year.parse::<u16>().is_ok() => {
                if is_word(one) || is_day(other) {
                    [year, one, other]
                } else if is_word(other) || is_day(one) || one == other || text.contains('.') {
                    [year, other, one]
                } else {
                    [year, "", ""]
                }
            }
            _ => [0, 1, 2].map(|index| parts.get(index).copied().unwrap_or_default()),
        };
        let year: u16 = year.parse().ok().filter(|_| year.len() == 4)?;
        let named = || Some(month.parse::<Month>().ok()?.number_from_month() as u8);
        let month = month.parse().ok().or_else(named).filter(|month| (1..=12).contains(month));
        let exists = |month: u8, day: u8| {
            NaiveDate::from_ymd_opt(year.into(), month.into(), day.into()).is_some()
        };
        let day = day.parse().ok().filter(|&day| month.is_some_and(|month| exists(month, day)));
        Some(Self { year, month, day })
    }

    /// Whether it names a day.
    pub fn is_whole(self) -> bool {
        self.day.is_some()
    }

    /// The first and the last day that it could be, in a form that compares by date.
    pub fn span(self) -> [(u16, u8, u8); 2] {
        [(1, 1), (12, 31)]
            .map(|(month, day)| (self.year, self.month.unwrap_or(month), self.day.unwrap_or(day)))
    }

    /// Whether both could be the same day.
    pub(super) fn overlaps(self, other: Self) -> bool {
        self.span()[0] <= other.span()[1] && other.span()[0] <= self.span()[1]
    }
}

/// The seconds from midnight to the game's start, in UTC if the record has that. Where it gives
/// only the end, as Chess.com's may, it is that.
pub fn time_of_day(record: &Record) -> Option<u32> {
    TIME_TAGS.into_iter().find_map(|name| time_in(record, name))
}

pub(super) const TIME_TAGS: [&str; 4] = ["UTCTime", "Time", "StartTime", "EndTime"];

pub(super) fn time_in(record: &Record, tag: &str) -> Option<u32> {
    let digits = record.known_tag(tag)?.split_whitespace().next()?;
    let mut parts = digits.split([':', '.']).map(|part| part.parse::<u8>().ok().map(u32::from));
    Some(3600 * parts.next()?? + 60 * parts.next()?? + parts.next().flatten().unwrap_or(0))
}

/// Reads a user's `2026-03-01`, `2026-03` or `2026`, with dashes or dots. It guesses nothing.
impl FromStr for GameDate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts: Vec<_> = text.trim().split(['-', '.', '/']).collect();
        let is_all_read =
            |date: &Self| parts[0].len() == 4 && date.to_string().split('.').count() == parts.len();
        let date = Self::read(text).filter(is_all_read);
        date.ok_or("write a day as 2026-03-01, a month as 2026-03, or a year as 2026")
    }
}

impl fmt::Display for GameDate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        self.month.iter().chain(&self.day).try_for_each(|number| write!(f, ".{number:02}"))
    }
}

impl Serialize for GameDate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for GameDate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_as_far_as_it_is_sure() {
        let read = |text| GameDate::read(text).map_or(String::new(), |date| date.to_string());
        for text in ["2026.03.01", "2026-3-1", "20260301", "01.03.2026", "1 March 2026"] {
            assert_eq!(read(text), "2026.03.01", "{text}");
        }
        assert_eq!(["13/03/2026", "03/13/2026", "Mar 13, 2026"].map(read), ["2026.03.13"; 3]);
        assert_eq!(["01/03/2026", "2026.??.??", "2026.13.01"].map(read), ["2026"; 3]);
        assert_eq!(["2026.02.30", "????.03.01", "soon"].map(read), ["2026.02", "", ""]);
    }

    #[test]
    fn a_users_date_is_taken_whole_or_refused() {
        let is_taken = |text: &str| text.parse::<GameDate>().is_ok();
        assert!(["2026", "2026-03", "2026.3.1"].into_iter().all(is_taken));
        assert!(!["2026-13", "2026-02-30", "01/03/2026", "2026-", ""].into_iter().any(is_taken));
    }
}
