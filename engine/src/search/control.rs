//! How a caller steers a search that is running: `stop` and `ponderhit`.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::platform::{Instant, Signal, let_host_run};

/// Lets another thread stop one search, or end its pondering. Time counts from when it is made.
#[derive(Debug)]
pub struct Control {
    stopped: AtomicBool,
    /// When the clock began to run; `None` while pondering.
    clock_start: Mutex<Option<Instant>>,
    changed: Signal,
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
            changed: Signal::default(),
        }
    }

    /// Ends the search as soon as possible.
    pub fn stop(&self) {
        let _waiters_excluded = self.clock_start.lock();
        self.stopped.store(true, Relaxed);
        self.changed.notify();
    }

    /// Ends pondering: the time limits count from now. Otherwise it does nothing.
    pub fn start_clock(&self) {
        self.clock_start
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get_or_insert_with(Instant::now);
        self.changed.notify();
    }

    /// Blocks until the search is stopped or, with `clock_will_do`, until the clock runs.
    pub fn wait(&self, clock_will_do: bool) {
        self.changed.wait_while(&self.clock_start, Duration::MAX, |start| {
            !(self.stopped.load(Relaxed) || clock_will_do && start.is_some())
        });
    }

    /// Blocks until the search is stopped or the clock has run for `time`.
    pub(crate) fn wait_for(&self, time: Duration) {
        self.wait(true);
        let left = self.time_used().map_or(Duration::ZERO, |used| time.saturating_sub(used));
        self.changed.wait_while(&self.clock_start, left, |_| !self.stopped.load(Relaxed));
    }

    /// Whether [`Control::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        let_host_run();
        self.stopped.load(Relaxed)
    }

    pub(crate) fn time_used(&self) -> Option<Duration> {
        self.clock_start.lock().unwrap_or_else(PoisonError::into_inner).map(|start| start.elapsed())
    }
}
