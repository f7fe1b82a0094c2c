//! Searches every position of some games, on all threads.

use std::io;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::judgement::{Review, judge};
use crate::chess::Game;
use crate::search::{Analysis, Control, Limits, STACK_BYTES, Searcher, Settings};

/// A thread takes this many positions at a time, and starts each such stretch with an empty memory.
/// So one game keeps several threads busy, and the result does not depend on their number.
const STRETCH: usize = 16;
/// No position from further back than this many plies can matter: the game would have been drawn in
/// between.
const MEMORY: usize = 150;
const NODES_PER_MEGABYTE: u64 = 20_000;
const MAX_MEGABYTES: u64 = 64;

pub struct Reviewer {
    pool: ThreadPool,
    searchers: Vec<Mutex<Searcher>>,
    settings: Settings,
    limits: Limits,
}

impl Reviewer {
    /// Zero threads means one for each core.
    pub fn new(threads: usize, nodes: u64) -> io::Result<Self> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(STACK_BYTES)
            .build()
            .map_err(io::Error::other)?;
        let megabytes = (nodes / NODES_PER_MEGABYTE).clamp(1, MAX_MEGABYTES) as usize;
        let searchers =
            (0..pool.current_num_threads()).map(|_| Searcher::new(megabytes).map(Mutex::new));
        let mut settings = Settings::default();
        // The second line shows whether the first was the only good move.
        (settings.lines, settings.reports_progress) = (2, false);
        Ok(Self {
            searchers: searchers.collect::<Result<_, _>>()?,
            pool,
            settings,
            limits: Limits::to_nodes(nodes),
        })
    }

    pub fn threads(&self) -> usize {
        self.searchers.len()
    }

    /// A review of each game. `progress` is told the share that is done.
    pub fn review(&self, games: &[Game], progress: &(dyn Fn(f64) + Sync)) -> Vec<Review> {
        let analysed = games.iter().zip(self.analyse(games, progress));
        analysed.map(|(game, analyses)| Review { plies: judge(game, &analyses) }).collect()
    }

    /// For each game, an analysis of each position, the last included. `progress` is told the share
    /// that is done.
    fn analyse(&self, games: &[Game], progress: &(dyn Fn(f64) + Sync)) -> Vec<Vec<Analysis>> {
        let mut analyses: Vec<_> =
            games.iter().map(|game| vec![Analysis::default(); game.history().len() + 1]).collect();
        let (total, done) = (analyses.iter().map(Vec::len).sum::<usize>(), AtomicUsize::new(0));
        let stretches = games.iter().zip(&mut analyses).flat_map(|(game, analyses)| {
            (0..)
                .step_by(STRETCH)
                .zip(analyses.chunks_mut(STRETCH))
                .map(move |(first, stretch)| (game, first, stretch))
        });
        self.pool.install(|| {
            stretches.par_bridge().for_each(|(game, first, stretch)| {
                self.analyse_stretch(game, first, stretch);
                progress(
                    (done.fetch_add(stretch.len(), Relaxed) + stretch.len()) as f64 / total as f64,
                );
            });
        });
        analyses
    }

    /// Works backwards, so that each search knows what the game went on to reveal.
    fn analyse_stretch(&self, whole: &Game, first: usize, stretch: &mut [Analysis]) {
        let searcher = &self.searchers[self.pool.current_thread_index().unwrap_or(0)];
        let mut searcher = searcher.lock().unwrap_or_else(PoisonError::into_inner);
        searcher.clear();
        let mut game = excerpt(whole, first.saturating_sub(MEMORY)..first + stretch.len() - 1);
        for analysis in stretch.iter_mut().rev() {
            *analysis = searcher.search(
                &game,
                &self.settings,
                &self.limits,
                &Control::default(),
                &mut |_| {},
            );
            game.undo();
        }
    }
}

/// Some plies of a game, as a game of their own.
fn excerpt(whole: &Game, plies: Range<usize>) -> Game {
    let mut game = Game::new(
        whole.history().get(plies.start).map_or(*whole.position(), |&(position, _)| position),
    );
    for &(_, played) in &whole.history()[plies] {
        match played {
            Some(mv) => game.play(mv),
            None if game.pass() => {}
            None => break,
        }
    }
    game
}
