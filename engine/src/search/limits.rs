//! What a caller asks of a search, and how it steers one that is running.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::chess::{Move, Position};

/// When to stop. The first limit that is reached ends the search; with none, it runs to the
/// greatest depth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Plies.
    pub depth: Option<u8>,
    /// Nodes, at which the search is cut short.
    pub nodes: Option<u64>,
    /// Nodes, after which no new iteration begins.
    pub soft_nodes: Option<u64>,
    /// Time for this move.
    pub move_time: Option<Duration>,
    /// The mover's clock.
    pub clock: Option<Clock>,
    /// Look only for a forced mate in at most this many moves. A [`Player`](crate::player::Player)
    /// does; a bare [`Searcher`](super::Searcher) takes no notice.
    pub mate: Option<u8>,
    /// Choose among these moves only. If none is legal, all moves are allowed.
    pub root_moves: Vec<Move>,
}

impl Limits {
    /// No limit but a depth.
    pub fn to_depth(plies: u8) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// No limit but a number of nodes.
    pub fn to_nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// The legal moves that may be chosen.
    pub(crate) fn allowed_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves();
        if moves.iter().any(|mv| self.root_moves.contains(mv)) {
            moves.retain(|mv| self.root_moves.contains(mv));
        }
        moves
    }
}

/// A player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// What it shows.
    pub remaining: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// Moves until more time is given, if it ever is.
    pub moves_to_go: Option<u8>,
}

/// The reins of one search, to be held by another thread. Time counts from when it is made.
#[derive(Debug)]
pub struct Control {
    stopped: AtomicBool,
    /// When the clock began to run; `None` while pondering.
    clock_start: Mutex<Option<Instant>>,
    changed: Condvar,
}

impl Default for Control {
    fn default() -> Self {
        Self::since(Some(Instant::now()))
    }
}

impl Control {
    /// Reins whose clock has run since `start`, or with `None`, waits for [`Control::start_clock`].
    pub fn since(start: Option<Instant>) -> Self {
        Self {
            stopped: AtomicBool::new(false),
            clock_start: Mutex::new(start),
            changed: Condvar::new(),
        }
    }

    /// Ends the search as soon as possible.
    pub fn stop(&self) {
        let _waiters_excluded = self.clock_start.lock();
        self.stopped.store(true, Relaxed);
        self.changed.notify_all();
    }

    /// Ends pondering: the time limits count from now. Otherwise it does nothing.
    pub fn start_clock(&self) {
        self.clock_start
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get_or_insert_with(Instant::now);
        self.changed.notify_all();
    }

    /// Blocks until the search is stopped or, with `clock_will_do`, until the clock runs.
    pub fn wait(&self, clock_will_do: bool) {
        let start = self.clock_start.lock().unwrap_or_else(PoisonError::into_inner);
        drop(
            self.changed.wait_while(start, |start| {
                !(self.is_stopped() || clock_will_do && start.is_some())
            }),
        );
    }

    /// Whether [`Control::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub(crate) fn time_used(&self) -> Option<Duration> {
        self.clock_start.lock().unwrap_or_else(PoisonError::into_inner).map(|start| start.elapsed())
    }
}
