//! One player's habits across games.
//!
//! A [`Subject`] is a player and their games, each counted once. A [`PlayerGame`] counts only when
//! it has been analysed: its scores are held against a short search, and it is searched further only
//! as far as its notes fall short. A [`Report`] is then plain data, which is displayed as text,
//! written as a page, or serialised for a page to draw.
//!
//! ```
//! use portcullis_coach::FaultKind;
//! use portcullis_coach::report::{Filter, Habit, Report, Subject};
//! use portcullis_engine::notation::pgn::Reader;
//!
//! let pgn = "[White \"Roe, Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1";
//! let records: Vec<_> = Reader::new(pgn.as_bytes()).flatten().flatten().collect();
//! let mut subject = Subject::choose(&records, &["ann".to_owned()], &Filter::default())?;
//! for game in &mut subject.games {
//!     game.analyse(5000)?;
//! }
//! let report = Report::new(&subject);
//! assert_eq!(report.habits[0].habit, Habit::Fault(FaultKind::AllowedMate));
//! assert_eq!(report.sections[0].rows[0].examples[0].ply, 2);
//! assert!(report.to_string().starts_with("Roe, Ann: 1 game"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The files come in four layers, and each uses only those before it.
//!
//! | Layer | Files |
//! |---|---|
//! | Which games count | `wording`, `scoresheet`, `audit`, `player_game`, `filter`, `subject` |
//! | What happened in each | `pace`, `habit`, `performance`, `analysis` |
//! | What they show together | `significance`, `example`, `section`, `clock`, `habits`, `rating`, `norms`, `tables`, `openings`, `series`, `contents` |
//! | How that is laid out | `text`, `diagram`, `html` |

mod analysis;
mod audit;
mod clock;
mod contents;
mod diagram;
mod example;
mod filter;
mod habit;
mod habits;
mod html;
mod norms;
mod openings;
mod pace;
mod performance;
mod player_game;
mod rating;
mod scoresheet;
mod section;
mod series;
mod significance;
mod subject;
mod tables;
mod text;
mod wording;

pub use audit::review_holds;
pub use contents::Report;
pub use example::{Example, ExampleMove};
pub use filter::Filter;
pub use habit::Habit;
pub use habits::HabitCost;
pub(super) use performance::Performance;
pub use player_game::PlayerGame;
pub use rating::PlaysLike;
pub use section::{Row, Section, Topic};
pub use series::{GameError, GameSummary, HabitRate, Period};
pub use subject::{Census, Gathering, NoSuchPlayer, Subject};
