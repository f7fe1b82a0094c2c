//! What differs between an operating system and a JavaScript host: the clock, memory, a seed, and
//! waiting.
//!
//! WebAssembly has one thread, which must now and then let its host hear a `stop`. So what blocks or
//! polls on a system *pauses* there: the host suspends the whole call, deals with its messages as a
//! second thread would, and resumes it. No lock may be held meanwhile.
//!
//! A function that may pause is rewritten so that it can be resumed, which makes all its code slow.
//! So those of the search's longer steps that never pause are `inline(never)` in WebAssembly.

#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod this;

pub use this::{Instant, MAX_THREADS, sleep};
pub(crate) use this::{Signal, Zeroed, check_room, let_host_run};

use crate::Random;

/// The alignment of [`Zeroed`] memory.
pub(crate) const ALIGNMENT: usize = 4096;

impl Random {
    /// A generator that differs from run to run.
    pub fn unpredictable() -> Self {
        Self::new(this::seed())
    }
}
