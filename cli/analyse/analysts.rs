//! The threads that search, each with a position of its own.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use portcullis_engine::search::{
    Analysis, AnalysisFile, Control, Limits, Report, STACK_BYTES, Searcher, Settings,
};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::positions::Task;

const DEFAULT_NODES: u64 = 1_000_000;
/// The hash table is cleared for each position, so it is no larger than the search can fill.
const NODES_PER_MEGABYTE: u64 = 50_000;
const MAX_MEGABYTES: u64 = 256;
/// Rough figures, for the size of the hash table.
const NODES_PER_MILLISECOND: u64 = 1000;
const NODES_GROWTH_PER_PLY: f64 = 2.1;

/// The arguments that say how to search.
#[derive(clap::Args)]
pub struct Effort {
    /// Nodes to search in each position [default: 1000000]
    #[arg(long, value_name = "N", group = "limit", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies to search in each position
    #[arg(long, value_name = "N", group = "limit", value_parser = clap::value_parser!(u8).range(1..))]
    depth: Option<u8>,
    /// Milliseconds to search in each position
    #[arg(long, value_name = "N", group = "limit", value_parser = clap::value_parser!(u32).range(1..))]
    ms: Option<u32>,
    /// Lines to show for each position
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=500))]
    lines: u16,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// An EPD file that keeps results of depth 18 or more, and whose results are used
    #[arg(long, value_name = "FILE")]
    pub analysis_file: Option<PathBuf>,
}

impl Effort {
    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.depth = self.depth;
        limits.move_time = self.ms.map(|ms| Duration::from_millis(ms.into()));
        limits.nodes = self.nodes.or((limits == Limits::default()).then_some(DEFAULT_NODES));
        limits
    }

    fn megabytes(&self, threads: usize) -> usize {
        let by_depth = self.depth.map(|depth| NODES_GROWTH_PER_PLY.powi(depth.into()) as u64);
        let by_time = self.ms.map(|ms| u64::from(ms) * NODES_PER_MILLISECOND * threads as u64);
        let nodes = self.nodes.or(by_depth).or(by_time).unwrap_or(DEFAULT_NODES);
        (nodes / NODES_PER_MEGABYTE).clamp(1, MAX_MEGABYTES) as usize
    }

    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        settings.lines = self.lines.into();
        settings.move_overhead = Duration::ZERO;
        settings.reports_progress = false;
        if let Some(path) = &self.analysis_file {
            let file = AnalysisFile::open(path)
                .with_context(|| format!("cannot use {}", path.display()))?;
            settings.analysis_file = Some(Arc::new(file));
        }
        Ok(settings)
    }
}

/// A position and what was found.
pub struct Analysed {
    pub task: Task,
    pub analysis: Analysis,
    /// What went wrong with the analysis file.
    pub troubles: Vec<String>,
}

impl Analysed {
    /// `None` unless the position is a test.
    pub fn is_solved(&self) -> Option<bool> {
        let (mv, mate) = (self.analysis.best_move(), self.analysis.score().mate_in_moves());
        Some(self.task.problem.as_ref()?.is_solved_by(mv, mate))
    }
}

pub struct Analysts {
    pool: ThreadPool,
    shared: Arc<Shared>,
}

struct Shared {
    settings: Settings,
    limits: Limits,
    /// There is one searcher for each thread of the pool.
    idle: Mutex<Vec<Searcher>>,
}

impl Analysts {
    /// A search by time is not repeatable in any case, so there the threads that a few `positions`
    /// would leave idle help with those.
    pub fn new(effort: &Effort, positions: Option<usize>) -> Result<Self> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = effort.threads.map_or_else(cores, usize::from);
        let count = threads.min(positions.unwrap_or(threads));
        let threads_each = if effort.ms.is_some() { threads / count } else { 1 };
        let searcher = |_| {
            let mut searcher = Searcher::new(effort.megabytes(threads_each))?;
            searcher.set_threads(threads_each)?;
            Ok(searcher)
        };
        let idle = (0..count).map(searcher).collect::<Result<Vec<_>>>();
        let idle = idle.context("there is not enough memory; give fewer --threads")?.into();
        Ok(Self {
            pool: ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build()?,
            shared: Arc::new(Shared {
                settings: effort.settings()?,
                limits: effort.limits(),
                idle,
            }),
        })
    }

    pub fn count(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Queues a search, and returns where its result will come.
    pub fn begin(&self, task: Task) -> Receiver<Analysed> {
        let (sender, result) = mpsc::sync_channel(1);
        let shared = Arc::clone(&self.shared);
        self.pool.spawn_fifo(move || drop(sender.send(shared.analyse(task))));
        result
    }
}

impl Shared {
    /// Each search starts afresh, so its result depends on no other, nor on the number of threads.
    fn analyse(&self, task: Task) -> Analysed {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut searcher = idle().pop().expect("there is a searcher for each thread");
        searcher.clear();
        let mut troubles = Vec::new();
        let mut listener = |report| {
            if let Report::Note(trouble) = report {
                troubles.push(trouble);
            }
        };
        let analysis = searcher.search(
            &task.game,
            &self.settings,
            &self.limits,
            &Control::default(),
            &mut listener,
        );
        idle().push(searcher);
        Analysed { task, analysis, troubles }
    }
}
