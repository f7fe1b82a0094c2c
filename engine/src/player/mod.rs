//! The whole engine: turns a game into a move, from the book or by a search, at full strength or at
//! a level.

mod level;

use std::io;

pub use level::Level;

use crate::book::Book;
use crate::chess::{Color, Game};
use crate::eval::Evaluation;
use crate::search::{Analysis, Control, Handicap, Limits, Report, Searcher, Settings};
use crate::tablebase::Tablebase;
use crate::{Random, mate};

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
    /// Its opening book.
    pub book: Option<Book>,
    /// Whether it plays from that book.
    pub uses_book: bool,
    searcher: Searcher,
    /// What the scores in the hash table were judged by.
    judged_by: Option<(Evaluation, Option<Handicap>, i32, usize, bool)>,
    random: Random,
    /// Gives a level its whims for one game.
    mood: u64,
}

impl Player {
    /// A player at full strength, with a hash table of so many megabytes.
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let (settings, searcher, mut random) =
            (Settings::default(), Searcher::new(megabytes)?, Random::unpredictable());
        let mood = random.bits();
        Ok(Self {
            settings,
            level: None,
            book: None,
            uses_book: false,
            searcher,
            judged_by: None,
            random,
            mood,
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
        (self.judged_by, self.mood) = (None, self.random.bits());
    }

    /// Chooses a move, as [`Searcher::search`] does. With [`Limits::mate`] it looks for a proof of
    /// mate.
    pub fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        purpose: Purpose,
        control: &Control,
        listener: &mut dyn FnMut(Report),
    ) -> Analysis {
        let (mut settings, mut limits) = (self.settings.clone(), limits.clone());
        let is_playing = purpose == Purpose::Play && limits.mate.is_none();
        if !is_playing {
            settings.contempt = 0;
        }
        if is_playing {
            self.follow_book(game, &mut limits, listener);
            if let Some(level) = self.level.filter(|level| level.elo() < Level::STRONGEST) {
                settings.handicap = Some(level.restrict(game.position(), &mut limits, self.mood));
                settings.tablebase = Tablebase::default();
            }
        }
        self.forget_other_judgements(&settings, game.position().turn());
        if game.position().is_dead() {
            settings.contempt = 0;
        }
        let analysis = match limits.mate {
            Some(moves) => mate::search(
                &mut self.searcher,
                game,
                &settings,
                (moves, &limits),
                control,
                listener,
            ),
            None => self.searcher.search(game, &settings, &limits, control, listener),
        };
        settings.tablebase.take_failures().into_iter().map(Report::Note).for_each(listener);
        analysis
    }

    /// If the book has a move, narrows the search to it.
    fn follow_book(&mut self, game: &Game, limits: &mut Limits, listener: &mut dyn FnMut(Report)) {
        let Some(book) = self.book.as_ref().filter(|_| self.uses_book) else { return };
        match book.choose(game, &limits.allowed_moves(game.position()), &mut self.random) {
            Ok(Some(mv)) => {
                (limits.root_moves, limits.depth) =
                    (vec![mv], Some(limits.depth.unwrap_or(u8::MAX).min(BOOK_MOVE_DEPTH)))
            }
            Ok(None) => {}
            Err(error) => listener(Report::Note(format!("cannot read the book: {error}"))),
        }
    }

    /// Scores from another evaluation, level, contempt or set of tables would mislead this search.
    fn forget_other_judgements(&mut self, settings: &Settings, mover: Color) {
        let Settings { evaluation, handicap, tablebase, .. } = settings;
        let contempt = if mover == Color::White { settings.contempt } else { -settings.contempt };
        let judge = (
            evaluation.clone(),
            *handicap,
            contempt,
            tablebase.max_men(),
            tablebase.fifty_move_rule,
        );
        if self.judged_by.as_ref().is_some_and(|last| *last != judge) {
            self.searcher.clear();
        }
        self.judged_by = Some(judge);
    }
}
