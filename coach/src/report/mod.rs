//! One player's habits across games.
//!
//! Each game is cut down to a [`Scoresheet`]. A [`Subject`] picks the player's games from those, as
//! [`PlayerGame`]s, which are searched only as far as their notes fall short. `performance` measures
//! each, and `habits`, `clock`, `norms`, `tables` and `openings` make sections of that, which
//! `text` and `html` only lay out.
//!
//! ```
//! use portcullis_coach::report::{Report, Scoresheet, Subject};
//! use portcullis_engine::notation::pgn::Reader;
//!
//! let pgn = "[White \"Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1";
//! let sheets = vec![Scoresheet::read(&Reader::new(pgn.as_bytes()).next().unwrap()??)];
//! let mut subject = Subject::choose(sheets, None)?;
//! subject.games[0].analyse(5000)?;
//! assert!(Report::new(&subject).to_string().contains("Allowing mates"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod diagram;
mod example;
mod habits;
mod html;
mod norms;
mod openings;
mod performance;
mod player_game;
mod rating;
mod scoresheet;
mod section;
mod subject;
mod tables;
mod text;

pub(super) use performance::Performance;
pub use player_game::PlayerGame;
use rating::Estimate;
pub use scoresheet::Scoresheet;
use section::{Section, counted};
pub use subject::{NoSuchPlayer, Subject};

/// With fewer games, one bad day can pass for a habit.
const ENOUGH_GAMES: usize = 10;
/// A difference of this many standard errors is taken to be more than chance.
const SIGNIFICANT: f32 = 2.0;

/// What a player's games show. Displaying it gives a page of text.
pub struct Report {
    title: String,
    /// Whole sentences, each a paragraph.
    summary: Vec<String>,
    estimate: Option<Estimate>,
    sections: Vec<Section>,
}

impl Report {
    /// It searches nothing, and leaves out any game that has no scores yet.
    pub fn new(subject: &Subject) -> Self {
        let games: Vec<_> = subject.games.iter().filter_map(Performance::of).collect();
        let estimate = Estimate::of(&games);
        let mut summary = subject.remarks.clone();
        if games.len() < subject.games.len() {
            let count = counted(subject.games.len() - games.len(), "game");
            summary.push(format!("Left out: {count} with no review yet."));
        }
        summary.extend(tables::overall(&games));
        summary.push(match estimate {
            Some(estimate) => format!("Plays like: {estimate}"),
            None => "There are too few moves to tell a rating.".to_owned(),
        });
        if games.len() < ENOUGH_GAMES {
            summary.push(format!(
                "There are too few games to tell habits from chance: that takes {ENOUGH_GAMES} or more."
            ));
        }
        let sections = [
            Some(habits::section(&games)),
            estimate.map(|estimate| norms::section(&games, estimate.rating)),
            Some(tables::by_phase(&games)),
            Some(tables::by_colour(&games)),
            openings::results(&games),
            openings::first_errors(&games),
            Some(clock::section(&games)),
            Some(tables::over_time(&games)),
        ];
        Self {
            title: format!("{}: {}", subject.name, counted(games.len(), "game")),
            summary,
            estimate,
            sections: sections.into_iter().flatten().filter(|_| !games.is_empty()).collect(),
        }
    }

    /// The rating that the moves look like, if there are enough of them.
    pub fn rating(&self) -> Option<u16> {
        self.estimate.map(|estimate| estimate.rating)
    }
}
