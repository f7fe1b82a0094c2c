//! Searches the positions of whole games, on all threads.
//!
//! Every position gets a short search. Then the nodes go where they can change a mark: to the moves
//! that are nearest to a threshold.

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::analyst::{Analyst, Findings};
use super::judgement::Ply;
use super::review::Review;
use crate::chess::Game;
use crate::search::STACK_BYTES;

/// The rounds of searching: the share of a game's positions in each, and the multiple of the
/// nominal nodes that those get.
const ROUNDS: [(f64, f64); 3] = [(1.0, 0.15), (0.55, 0.7), (0.22, 2.0)];
/// The multiple of the nominal nodes that goes to the rivals of a best move.
const RIVAL_EFFORT: f64 = 0.12;
/// A thread takes this many positions at a time, and starts each such stretch with an empty hash
/// table. So one game keeps several threads busy, and the result does not depend on their number.
const STRETCH: usize = 16;
/// No position from further back than this many plies can matter: the game would have been drawn in
/// between.
const RELEVANT_PLIES: usize = 150;

/// What a round does with one position.
#[derive(Clone, Copy, PartialEq)]
enum Task {
    Skip,
    Study,
    FindRivals(usize),
}

/// Reviews games.
pub struct Reviewer {
    pool: ThreadPool,
    analysts: Vec<Mutex<Analyst>>,
    nodes: u64,
}

impl Reviewer {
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
        let positions = |game: &Game| game.history().len() + 1;
        let effort: f64 = ROUNDS.iter().map(|(share, effort)| share * effort).sum();
        let total = games.iter().map(positions).sum::<usize>() as f64 * effort * self.nodes as f64;
        let done = AtomicU64::new(0);
        let count = |nodes| progress((done.fetch_add(nodes, Relaxed) as f64 / total).min(1.0));

        let review = |game: &Game| {
            let mut findings = vec![Findings::default(); positions(game)];
            for (share, effort) in ROUNDS {
                let tasks = most_doubtful(game, &findings, share);
                self.run_round(game, &mut findings, &tasks, effort, &count);
            }
            let tasks = wanted_rivals(game, &findings);
            self.run_round(game, &mut findings, &tasks, RIVAL_EFFORT, &|_| {});
            Review::new(game, &findings)
        };
        self.pool.install(|| games.par_iter().with_max_len(1).map(review).collect())
    }

    /// Each stretch is worked backwards, so that a search knows what the game went on to reveal.
    fn run_round(
        &self,
        whole: &Game,
        findings: &mut [Findings],
        tasks: &[Task],
        effort: f64,
        count: &(dyn Fn(u64) + Sync),
    ) {
        let nodes = (self.nodes as f64 * effort) as u64;
        let stretches = findings.par_chunks_mut(STRETCH).zip(tasks.par_chunks(STRETCH)).enumerate();
        stretches.with_max_len(1).for_each(|(index, (findings, tasks))| {
            if tasks.iter().all(|&task| task == Task::Skip) {
                return;
            }
            let analyst = &self.analysts[self.pool.current_thread_index().unwrap_or(0)];
            let mut analyst = analyst.lock().unwrap_or_else(PoisonError::into_inner);
            analyst.clear();
            let mut game = up_to(whole, index * STRETCH + tasks.len() - 1);
            for (findings, &task) in findings.iter_mut().zip(tasks).rev() {
                match task {
                    Task::Skip => {}
                    Task::Study => {
                        *findings = analyst.study(&game, nodes);
                        count(nodes);
                    }
                    Task::FindRivals(lines) => analyst.find_rivals(&game, findings, lines, nodes),
                }
                game.undo();
            }
        });
    }
}

/// Chooses the positions before and after the moves whose marks are least sure, until it has
/// `share` of them all.
fn most_doubtful(game: &Game, findings: &[Findings], share: f64) -> Vec<Task> {
    if share >= 1.0 {
        return vec![Task::Study; findings.len()];
    }
    let mut plies: Vec<_> =
        Ply::all(game, findings).map(|ply| ply.certainty()).enumerate().collect();
    plies.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    let mut tasks = vec![Task::Skip; findings.len()];
    let mut chosen = 0;
    for (index, _) in plies {
        if chosen as f64 >= share * findings.len() as f64 {
            break;
        }
        for task in &mut tasks[index..=index + 1] {
            chosen += usize::from(*task == Task::Skip);
            *task = Task::Study;
        }
    }
    tasks
}

fn wanted_rivals(game: &Game, findings: &[Findings]) -> Vec<Task> {
    let task = |ply: Ply| match ply.rivals_wanted() {
        0 => Task::Skip,
        lines => Task::FindRivals(lines),
    };
    Ply::all(game, findings).map(task).chain([Task::Skip]).collect()
}

/// A game's first `plies`, less those that are too old to matter to any position of a stretch.
fn up_to(whole: &Game, plies: usize) -> Game {
    let history = &whole.history()[plies.saturating_sub(RELEVANT_PLIES + STRETCH)..plies];
    let mut game = Game::new(history.first().map_or(*whole.start(), |&(position, _)| position));
    for &(_, played) in history {
        match played {
            Some(mv) => game.play(mv),
            None if game.pass() => {}
            None => break,
        }
    }
    game
}
