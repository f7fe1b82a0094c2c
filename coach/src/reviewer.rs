//! Reviews whole games: on all threads, or a search at a time on the caller's.

use std::io;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::analyst::Analyst;
use super::findings::Findings;
use super::review::Review;
use super::segment::{Segment, segments};
use portcullis_engine::chess::Game;
use portcullis_engine::search::STACK_BYTES;

/// Reviews games on threads of its own.
pub struct Reviewer {
    pool: ThreadPool,
    analysts: Vec<Mutex<Analyst>>,
    nodes: u64,
}

impl Reviewer {
    /// The nodes for the average position, with which the marks were measured.
    pub const DEFAULT_NODES: u64 = 180_000;

    /// It spends about `nodes` on the average position. Zero threads means one for each core.
    pub fn new(threads: usize, nodes: u64) -> io::Result<Self> {
        let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        let pool = builder.build().map_err(io::Error::other)?;
        let analysts = (0..pool.current_num_threads()).map(|_| Analyst::new(nodes).map(Mutex::new));
        Ok(Self { analysts: analysts.collect::<io::Result<_>>()?, pool, nodes })
    }

    /// How many threads it has.
    pub fn threads(&self) -> usize {
        self.analysts.len()
    }

    /// A review of each game. `progress` is told the share that is done.
    pub fn review(&self, games: &[Game], progress: &(dyn Fn(f64) + Sync)) -> Vec<Review> {
        let total = games.iter().map(positions).sum::<f64>();
        let done = Mutex::new(0.0);
        let advance = |positions| {
            let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
            *done += positions;
            progress(f64::min(*done / total, 1.0));
        };
        let review = |game: &Game| {
            let segments = segments(game).into_par_iter().with_max_len(1);
            let findings = segments.flat_map_iter(|range| self.search(game, range, &advance));
            Review::new(game, &findings.collect::<Vec<_>>(), self.nodes)
        };
        self.pool.install(|| games.par_iter().with_max_len(1).map(review).collect())
    }

    fn search(&self, game: &Game, range: Range<usize>, advance: &dyn Fn(f64)) -> Vec<Findings> {
        let analyst = &self.analysts[self.pool.current_thread_index().unwrap_or(0)];
        let mut analyst = analyst.lock().unwrap_or_else(PoisonError::into_inner);
        let mut segment = Segment::new(game, range, self.nodes);
        let mut told = 0.0;
        loop {
            let goes_on = segment.step(&mut analyst);
            advance(segment.progress() - told);
            told = segment.progress();
            if !goes_on {
                return segment.findings().to_vec();
            }
        }
    }
}

/// The review of one game, made in small steps on the caller's thread, which needs
/// [`STACK_BYTES`] of stack. It comes to the same as a [`Reviewer`]'s. Drop it to cancel.
///
/// ```
/// # use portcullis_engine::{chess::Game, coach::Reviewing};
/// let mut reviewing = Reviewing::new(&Game::default(), 1000)?;
/// let review = loop {
///     match reviewing.step() {
///         Some(review) => break review,
///         None => assert!(reviewing.progress() <= 1.0),
///     }
/// };
/// assert!(review.plies.is_empty());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reviewing {
    game: Game,
    analyst: Analyst,
    nodes: u64,
    /// The segments that are not done, the next one last.
    waiting: Vec<Segment>,
    findings: Vec<Findings>,
}

impl Reviewing {
    /// It will spend about `nodes` on the average position.
    pub fn new(game: &Game, nodes: u64) -> io::Result<Self> {
        let ranges = segments(game).into_iter().rev();
        Ok(Self {
            game: game.clone(),
            analyst: Analyst::new(nodes)?,
            nodes,
            waiting: ranges.map(|range| Segment::new(game, range, nodes)).collect(),
            findings: Vec::new(),
        })
    }

    /// Searches one position, or returns the review once there is none left.
    pub fn step(&mut self) -> Option<Review> {
        while let Some(segment) = self.waiting.last_mut() {
            if segment.step(&mut self.analyst) {
                return None;
            }
            self.findings.extend_from_slice(segment.findings());
            self.waiting.pop();
        }
        Some(Review::new(&self.game, &self.findings, self.nodes))
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let begun = self.waiting.last().map_or(0.0, Segment::progress);
        (self.findings.len() as f64 + begun) / positions(&self.game)
    }
}

fn positions(game: &Game) -> f64 {
    game.history().len() as f64 + 1.0
}
