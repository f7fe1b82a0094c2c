//! When a puzzle is due again, by the Free Spaced Repetition Scheduler (FSRS).
//!
//! Users' files hold this in a tag, so its form never changes:
//!
//! ```text
//! [Drill "due=2026-03-04 last=2026-03-01 stability=3.13 difficulty=5.31 tries=1 lapses=0"]
//! ```

use std::cmp::Reverse;
use std::fmt;

use chrono::{Datelike, NaiveTime};
use rs_fsrs::{Card, FSRS, Parameters, Rating, State};

use super::Date;

/// The tag's name.
pub const TAG: &str = "Drill";
/// The tag that holds the day on which a puzzle was deleted, as `2026-03-01`.
pub const DELETED_TAG: &str = "DrillDeleted";
/// All the tags that practice writes.
pub const TAGS: [&str; 2] = [TAG, DELETED_TAG];
/// The names of the fields that hold the progress.
pub const FIELDS: [&str; 6] = ["due", "last", "stability", "difficulty", "tries", "lapses"];

/// How a try at a puzzle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// A wrong move was tried, or the answer asked for.
    Failed,
    /// It took a hint.
    Helped,
    /// It was solved at once.
    Solved,
}

/// What is known of someone's memory of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub due: Date,
    /// The day of the last try.
    pub last: Date,
    /// The days after which nine tries in ten would still succeed.
    stability: f64,
    /// From 1 to 10.
    difficulty: f64,
    tries: u16,
    lapses: u16,
}

impl Progress {
    /// Reads a tag's value. It passes over fields that it does not know.
    pub fn read(text: &str) -> Option<Self> {
        let field = |name: &str| {
            text.split_whitespace().find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
        };
        let date = |name| field(name)?.parse().ok().filter(|date: &Date| date.year().abs() <= 9999);
        let number = |name| field(name)?.parse().ok().filter(|number: &f64| number.is_finite());
        Some(Self {
            due: date("due")?,
            last: date("last")?,
            stability: number("stability")?.clamp(0.01, 36_500.0),
            difficulty: number("difficulty")?.clamp(1.0, 10.0),
            tries: field("tries")?.parse().ok()?,
            lapses: field("lapses")?.parse().ok()?,
        })
    }

    /// What is greater in the later of two copies. Of two tries at once, the worse counts.
    pub fn recency(&self) -> (Date, u16, u16, Reverse<Date>) {
        (self.last, self.tries, self.lapses, Reverse(self.due))
    }

    /// The progress after a try today. It is never due again before tomorrow.
    pub fn after(earlier: Option<Self>, grade: Grade, today: Date) -> Self {
        let midnight = |date: Date| date.and_time(NaiveTime::MIN).and_utc();
        let card = earlier.map_or_else(Card::default, |earlier| Card {
            stability: earlier.stability,
            difficulty: earlier.difficulty,
            state: State::Review,
            // The calendar may have been put back.
            last_review: midnight(earlier.last.min(today)),
            ..Card::default()
        });
        let rating = match grade {
            Grade::Failed => Rating::Again,
            Grade::Helped => Rating::Hard,
            Grade::Solved => Rating::Good,
        };
        let scheduler = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
        let card = scheduler.next(card, midnight(today), rating).card;
        let (tries, lapses) = earlier.map_or((0, 0), |earlier| (earlier.tries, earlier.lapses));
        Self {
            due: card.due.date_naive(),
            last: today,
            stability: card.stability,
            difficulty: card.difficulty,
            tries: tries.saturating_add(1),
            lapses: lapses.saturating_add((grade == Grade::Failed).into()),
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { due, last, stability, difficulty, tries, lapses } = self;
        write!(f, "due={due} last={last} stability={stability:.2} difficulty={difficulty:.2} ")?;
        write!(f, "tries={tries} lapses={lapses}")
    }
}
