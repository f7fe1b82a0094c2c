//! What lasts from one search to the next: the hash table, the threads, and what each has learned.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::driver::threads;
use super::driver::time::TimeManager;
use super::kept::{AnalysisFile, Recall};
use super::state::{Shared, ThreadData};
use super::table::{TranspositionTable, ensure_room};
use super::tree::correction::{Corrections, still_apply};
use super::{Analysis, Bound, Control, Handicap, Limits, Line, Report, Score};
use crate::chess::{Game, Position};
use crate::eval::Evaluation;
use crate::platform::Instant;
use crate::tablebase::Tablebase;

/// Enough stack for a thread that searches, however long the lines. Only the part that is used
/// takes memory.
pub const STACK_BYTES: usize = 8 << 20;
/// More than a helper's `ThreadData` takes, even with the widest network.
const HELPER_BYTES: usize = 4 << 20;

/// How to search, as opposed to how long.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// What the leaves are judged by. A [`Searcher`] that has used another must be cleared.
    pub evaluation: Evaluation,
    /// How many of the best moves get a line of their own.
    pub lines: usize,
    /// Centipawns by which the side to move at the root dislikes a draw.
    pub contempt: i32,
    /// The time that a move takes to reach the clock.
    pub move_overhead: Duration,
    /// Whether each iteration is reported and the hash table's fullness measured. Very short
    /// searches are quicker without.
    pub reports_progress: bool,
    /// The endgame tables.
    pub tablebase: Tablebase,
    /// Where deep results are kept, and are taken from. It is for analysis: leave it out in a game.
    pub analysis_file: Option<Arc<AnalysisFile>>,
    pub(crate) handicap: Option<Handicap>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            evaluation: Evaluation::default(),
            lines: 1,
            contempt: 0,
            move_overhead: Duration::from_millis(10),
            reports_progress: true,
            tablebase: Tablebase::default(),
            analysis_file: None,
            handicap: None,
        }
    }
}

/// Searches positions. The calling thread does the work, with helpers if [`Searcher::set_threads`]
/// adds any.
pub struct Searcher {
    table: TranspositionTable,
    corrections: Corrections,
    main: ThreadData,
    helpers: Vec<ThreadData>,
    pool: Option<ThreadPool>,
    /// The score of the last search for White, and for Black.
    last_scores: [Option<Score>; 2],
    /// The position of the last search.
    last_root: Option<Position>,
    /// Whether the hash table was filled with the help of an analysis file. `None` if it is empty.
    had_analysis_file: Option<bool>,
}

impl Searcher {
    /// A searcher with one thread and a hash table of so many megabytes.
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let mut table = TranspositionTable::new(megabytes)?;
        table.clear(None);
        Ok(Self {
            table,
            corrections: Corrections::new()?,
            main: ThreadData::new()?,
            helpers: Vec::new(),
            pool: None,
            last_scores: [None; 2],
            last_root: None,
            had_analysis_file: None,
        })
    }

    /// Replaces the hash table with an empty one. If a larger one cannot be had, the old one stays.
    pub fn set_hash(&mut self, megabytes: usize) -> io::Result<()> {
        // A smaller table fits in the old one's place, even where the two would not fit together.
        if megabytes < self.table.megabytes() {
            self.table = TranspositionTable::new(1)?;
        }
        let table = TranspositionTable::new(megabytes)?;
        if megabytes > self.table.megabytes() {
            ensure_room(0)?;
        }
        self.table = table;
        self.table.clear(self.pool.as_ref());
        Ok(())
    }

    /// Sets the number of threads, the caller's included. If they cannot be started, the old ones
    /// stay.
    pub fn set_threads(&mut self, threads: usize) -> io::Result<()> {
        let helpers = threads.saturating_sub(1);
        if helpers > self.helpers.len() {
            ensure_room(helpers.saturating_mul(STACK_BYTES + HELPER_BYTES))?;
        }
        if helpers != self.helpers.len() {
            let added = (self.helpers.len()..helpers).map(|_| ThreadData::new());
            let added = added.collect::<io::Result<Vec<_>>>()?;
            let builder = ThreadPoolBuilder::new().num_threads(helpers).stack_size(STACK_BYTES);
            self.pool =
                (helpers > 0).then(|| builder.build()).transpose().map_err(io::Error::other)?;
            self.helpers.extend(added);
            self.helpers.truncate(helpers);
        }
        Ok(())
    }

    /// Forgets all that earlier searches found.
    pub fn clear(&mut self) {
        self.table.clear(self.pool.as_ref());
        self.corrections.clear();
        self.last_scores = [None; 2];
        self.last_root = None;
        self.had_analysis_file = None;
        for data in self.helpers.iter_mut().chain([&mut self.main]) {
            data.history.clear();
        }
    }

    /// Searches until a limit is reached or `control` says stop. The result is returned, and not
    /// also reported.
    pub fn search(
        &mut self,
        game: &Game,
        settings: &Settings,
        limits: &Limits,
        control: &Control,
        listener: &mut dyn FnMut(Report),
    ) -> Analysis {
        if game.position().count_moves() == 0 {
            let score = if game.position().in_check() { -Score::mate_at(0) } else { Score::ZERO };
            return Analysis {
                lines: vec![Line::new(game, &[], score, Bound::Exact)],
                ..Analysis::default()
            };
        }
        // What came from the file must not reach a game, and older scores must not hide it.
        if self.had_analysis_file == Some(settings.analysis_file.is_none()) {
            self.clear();
        }
        let analysis = match &settings.analysis_file {
            Some(file) => self.search_with_file(file, game, settings, limits, control, listener),
            None => self.search_tree(game, settings, limits, control, None, listener),
        };
        self.had_analysis_file = Some(settings.analysis_file.is_some());
        analysis
    }

    /// The search itself, of a position that has a legal move.
    pub(super) fn search_tree(
        &mut self,
        game: &Game,
        settings: &Settings,
        limits: &Limits,
        control: &Control,
        recall: Option<&Recall>,
        listener: &mut dyn FnMut(Report),
    ) -> Analysis {
        self.table.begin_search();
        if self.last_root.replace(*game.position()).is_some_and(|last| !still_apply(&last, game)) {
            self.corrections.clear();
        }
        // A level is a number of nodes on one thread, whatever the computer has.
        let pool = self.pool.as_ref().filter(|_| settings.handicap.is_none());
        self.corrections.make_room_for(1 + pool.map_or(0, ThreadPool::current_num_threads));
        let started = Instant::now();
        let time = TimeManager::new(game.position(), limits, settings);
        let last_score = &mut self.last_scores[game.position().turn() as usize];
        let root_moves = limits.allowed_moves(game.position());
        let ranking = settings.tablebase.rank(game, &root_moves, &|| time.is_half_spent(control));
        let has_distances = ranking.as_ref().is_some_and(|ranking| ranking.has_distances);
        let tablebase_men = if has_distances { 0 } else { settings.tablebase.max_men() };
        let shared = &Shared {
            game,
            settings,
            limits,
            control,
            table: &self.table,
            corrections: &self.corrections,
            time,
            started,
            previous_score: *last_score,
            tablebase_men,
            recall,
            most_men_known: if recall.is_some() { usize::MAX } else { tablebase_men },
            finished: false.into(),
            nodes: 0.into(),
            tablebase_hits: ranking.as_ref().map_or(0, |_| root_moves.len() as u64).into(),
            root_moves,
            ranking,
        };
        let analysis = match pool {
            Some(pool) => {
                threads::search_together(shared, pool, &mut self.main, &mut self.helpers, listener)
            }
            None => threads::search_alone(shared, &mut self.main, Some(listener)),
        };
        *last_score = Some(analysis.score());
        analysis
    }
}

#[cfg(test)]
mod tests {
    use super::super::ordering::context::{Context, PieceTo};
    use super::*;
    use crate::chess::Variant;
    use crate::notation::fen;

    #[test]
    fn a_book_draw_teaches_no_correction() {
        let learned = |fen| {
            let game = Game::new(fen::read(fen, Variant::Standard).unwrap().position);
            let (mut searcher, limits) = (Searcher::new(1).unwrap(), Limits::to_depth(4));
            searcher.search(&game, &Settings::default(), &limits, &Control::default(), &mut |_| {});
            searcher.corrections.look_up(game.position(), [PieceTo::NONE; 3]).correction()
        };
        assert_eq!(learned("7k/8/8/7P/8/8/4B3/6K1 w - - 30 60"), 0, "the wrong bishop");
        assert_ne!(learned("7k/8/8/7P/8/8/3B4/6K1 w - - 30 60"), 0, "the right bishop");
    }

    #[test]
    fn corrections_last_through_a_game_and_no_further() {
        let read = |fen| Game::new(fen::read(fen, Variant::Standard).unwrap().position);
        let first = read("7k/8/8/7P/8/8/3B4/6K1 w - - 30 60");
        let outlasts = |next: &Game| {
            let (mut searcher, settings) = (Searcher::new(1).unwrap(), Settings::default());
            for (game, depth) in [(&first, 4), (next, 1)] {
                let limits = Limits::to_depth(depth);
                searcher.search(game, &settings, &limits, &Control::default(), &mut |_| {});
            }
            searcher.corrections.look_up(first.position(), [PieceTo::NONE; 3]).correction() != 0
        };
        let mut later = first.clone();
        (0..6).for_each(|_| later.play(later.position().legal_moves()[0]));
        assert!(outlasts(&later));
        assert!(outlasts(&read("6k1/8/7P/8/8/8/3B4/6K1 w - - 1 61")), "a move later, as a FEN");
        assert!(!outlasts(&read("8/8/3k4/8/2b5/8/8/R3K3 b - - 0 1")));
    }

    #[test]
    #[cfg(feature = "syzygy")]
    #[ignore = "needs PORTCULLIS_TEST_DATA"]
    fn a_search_for_the_mate_leaves_a_proven_result_in_the_table() {
        let game =
            Game::new(fen::read("8/8/8/3k4/8/8/1r6/KBN5 w", Variant::Standard).unwrap().position);
        let mut settings = Settings::default();
        settings.tablebase.open(&(std::env::var("PORTCULLIS_TEST_DATA").unwrap() + "/syzygy"));
        let (mut searcher, limits) = (Searcher::new(1).unwrap(), Limits::to_depth(6));
        let analysis = searcher.search(&game, &settings, &limits, &Control::default(), &mut |_| {});
        let lost = game.position().after(analysis.best_move().unwrap());
        let stored = searcher.table.probe(crate::search::table::key(&lost), 1).unwrap();
        assert!(stored.entry.unwrap().score.is_loss(), "{stored:?}");
    }

    #[test]
    fn every_helper_searches() {
        let game = Game::default();
        let mut searcher = Searcher::new(1).unwrap();
        searcher.set_threads(8).unwrap();
        let limits = Limits::to_depth(6);
        searcher.search(&game, &Settings::default(), &limits, &Control::default(), &mut |_| {});
        let context = Context::new(game.position(), [PieceTo::NONE; 3]);
        assert_eq!(searcher.helpers.len(), 7);
        for helper in &searcher.helpers {
            let scores = helper.history.quiet_scores(game.position(), &context);
            assert!(game.position().legal_moves().into_iter().any(|mv| scores.of(mv) != 0));
        }
    }
}
