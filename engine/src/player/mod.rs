//! The whole engine: turns a game into a move, from the book or by a search, at full strength or at
//! a level.

mod deliberation;
mod level;
mod pace;
mod resignation;
mod skill;
mod style;

use std::io;
use std::time::Duration;

use deliberation::Deliberation;
pub use level::Level;
use skill::Skill;
pub use style::{Style, UnknownStyle};

use crate::book::{Book, Usage};
use crate::chess::{Color, Game, Move, Position};
use crate::eval::Evaluation;
use crate::notation::san;
use crate::search::{Analysis, Control, Handicap, Limits, Report, Searcher, Settings};
use crate::tablebase::Tablebase;
use crate::{Random, human};

/// A book move is searched this deep, so that it comes with a score and a line as any other does.
const BOOK_MOVE_DEPTH: u8 = 4;

/// What a move is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// To be played against an opponent.
    Play,
    /// To learn the truth about a position. The book, the level and contempt are left out.
    Analysis,
}

/// A chess player.
pub struct Player {
    /// How it searches.
    pub settings: Settings,
    /// A limit on its strength.
    pub level: Option<Level>,
    /// How it plays at a level.
    pub style: Style,
    /// Whether it takes a person's time over each move that it plays.
    pub human_pace: bool,
    /// Its opening book.
    pub book: Option<Book>,
    /// Whether it plays from that book.
    pub uses_book: bool,
    /// How it chooses there.
    pub book_usage: Usage,
    searcher: Searcher,
    /// What the scores in the hash table were judged by.
    judged_by: Option<Judge>,
    random: Random,
    /// Seeds an `Engine` level's handicap for one game.
    mood: u64,
}

/// The settings that a score in the hash table depends on.
#[derive(PartialEq)]
struct Judge {
    evaluation: Evaluation,
    handicap: Option<Handicap>,
    white_contempt: i32,
    tablebase_men: usize,
    fifty_move_rule: bool,
}

impl Player {
    /// A player at full strength, with a hash table of so many megabytes.
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let mut random = Random::unpredictable();
        Ok(Self {
            settings: Settings::default(),
            level: None,
            style: Style::default(),
            human_pace: false,
            book: None,
            uses_book: false,
            book_usage: Usage::default(),
            searcher: Searcher::new(megabytes)?,
            judged_by: None,
            mood: random.bits(),
            random,
        })
    }

    /// Makes its choices in the book and at a level the same on every run.
    pub fn seed(&mut self, seed: u64) {
        self.random = Random::new(seed);
        self.mood = self.random.bits();
    }

    /// Its hash table and threads.
    pub fn searcher(&mut self) -> &mut Searcher {
        &mut self.searcher
    }

    /// Forgets the last game.
    pub fn new_game(&mut self) {
        self.searcher.clear();
        self.judged_by = None;
        self.mood = self.random.bits();
    }

    /// Chooses a move, as [`Searcher::search`] does. With [`Limits::mate`] it looks for a proof of
    /// mate. At a [`Style::Human`] level the first line is the move to play, even if another scores
    /// more.
    pub fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        purpose: Purpose,
        control: &Control,
        listener: &mut dyn FnMut(Report),
    ) -> Analysis {
        let mut settings = self.settings.clone();
        let analysis = if purpose == Purpose::Play && limits.mate.is_none() {
            self.play(game, &mut settings, limits.clone(), control, listener)
        } else {
            settings.contempt = 0;
            self.prepare(&mut settings, game.position());
            match limits.mate {
                Some(moves) => self.searcher.search_for_mate(
                    game,
                    &settings,
                    (moves, limits),
                    control,
                    listener,
                ),
                None => self.searcher.search(game, &settings, limits, control, listener),
            }
        };
        settings.tablebase.take_failures().into_iter().map(Report::Note).for_each(listener);
        analysis
    }

    /// Whether it resigns instead of moving. Only [`Style::Human`] does: in a hopeless game, about
    /// as soon as people of its rating, and never at a beginner's level. The answer is a matter of
    /// chance, so ask once a turn.
    pub fn resigns(&mut self, game: &Game) -> bool {
        let hazard = resignation::hazard(self.level.unwrap_or(Level::new(Level::STRONGEST)));
        if self.style != Style::Human || game.ending().is_some() || self.random.fraction() >= hazard
        {
            return false;
        }
        let mut settings = self.settings.clone();
        if self.limiting_level().is_some() {
            weaken(&mut settings, Handicap::NONE);
        }
        self.prepare(&mut settings, game.position());
        let limits = Limits::to_nodes(resignation::NODES);
        let analysis =
            self.searcher.search(game, &settings, &limits, &Control::default(), &mut |_| {});
        resignation::is_hopeless(game.position(), &analysis.lines[0])
    }

    fn play(
        &mut self,
        game: &Game,
        settings: &mut Settings,
        mut limits: Limits,
        control: &Control,
        listener: &mut dyn FnMut(Report),
    ) -> Analysis {
        self.follow_book(game, &mut limits, listener);
        let analysis = match self.limiting_level() {
            Some(level) if self.style == Style::Human => {
                weaken(settings, Handicap::NONE);
                self.prepare(settings, game.position());
                let searcher = &mut self.searcher;
                let skill = Skill::new(level, game);
                Deliberation { searcher, game, settings, limits: &limits, control, skill, nodes: 0 }
                    .choose(&human::predict(game, level.elo()), &mut self.random)
            }
            level => {
                if let Some(level) = level {
                    weaken(settings, level.restrict(game.position(), &mut limits, self.mood));
                }
                self.prepare(settings, game.position());
                self.searcher.search(game, settings, &limits, control, listener)
            }
        };
        if self.human_pace
            && let Some(mv) = analysis.best_move()
        {
            control.wait_for(self.thinking_time(game, mv, &limits));
        }
        analysis
    }

    /// How long a person of its rating might take over `mv`.
    pub fn thinking_time(&mut self, game: &Game, mv: Move, limits: &Limits) -> Duration {
        let prediction = human::predict(game, self.level.map_or(Level::STRONGEST, Level::elo));
        let overhead = self.settings.move_overhead;
        pace::thinking_time(game, mv, &prediction, limits, overhead, &mut self.random)
    }

    /// Its level, unless that is full strength.
    fn limiting_level(&self) -> Option<Level> {
        self.level.filter(|level| level.elo() < Level::STRONGEST)
    }

    /// If the book has a move, says so and narrows the search to it.
    fn follow_book(&mut self, game: &Game, limits: &mut Limits, listener: &mut dyn FnMut(Report)) {
        let Some(book) = self.book.as_ref().filter(|_| self.uses_book) else { return };
        let allowed = limits.allowed_moves(game.position());
        match book.choose(game, &allowed, self.book_usage, &mut self.random) {
            Ok(Some((mv, share))) => {
                let name = san::write(game.position(), mv);
                listener(Report::Note(format!("book move {name} ({:.0}%)", 100.0 * share)));
                limits.root_moves = vec![mv];
                limits.depth = Some(limits.depth.unwrap_or(u8::MAX).min(BOOK_MOVE_DEPTH));
            }
            Ok(None) => {}
            Err(error) => listener(Report::Note(format!("cannot read the book: {error}"))),
        }
    }

    /// Clears the hash table if its scores come from other settings, and drops contempt where a
    /// draw is all that there can be.
    fn prepare(&mut self, settings: &mut Settings, position: &Position) {
        let sign = if position.turn() == Color::White { 1 } else { -1 };
        let judge = Judge {
            evaluation: settings.evaluation.clone(),
            handicap: settings.handicap,
            white_contempt: sign * settings.contempt,
            tablebase_men: settings.tablebase.max_men(),
            fifty_move_rule: settings.tablebase.fifty_move_rule,
        };
        if self.judged_by.as_ref().is_some_and(|last| *last != judge) {
            self.searcher.clear();
        }
        self.judged_by = Some(judge);
        if position.is_dead() {
            settings.contempt = 0;
        }
    }
}

/// A level has a handicap and no tablebases.
fn weaken(settings: &mut Settings, handicap: Handicap) {
    settings.handicap = Some(handicap);
    settings.tablebase = Tablebase::default();
}
