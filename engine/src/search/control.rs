//! How a caller steers a search that is running: `stop` and `ponderhit`.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Lets another thread stop one search, or end its pondering. Time counts from when it is made.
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
    /// A control whose clock has run since `start`, or with `None`, waits for
    /// [`Control::start_clock`].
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

    /// Blocks until the search is stopped or the clock has run for `time`.
    pub(crate) fn wait_for(&self, time: Duration) {
        self.wait(true);
        let start = self.clock_start.lock().unwrap_or_else(PoisonError::into_inner);
        let left = start.map_or(Duration::ZERO, |start| time.saturating_sub(start.elapsed()));
        drop(self.changed.wait_timeout_while(start, left, |_| !self.is_stopped()));
    }

    /// Whether [`Control::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub(crate) fn time_used(&self) -> Option<Duration> {
        self.clock_start.lock().unwrap_or_else(PoisonError::into_inner).map(|start| start.elapsed())
    }
}
