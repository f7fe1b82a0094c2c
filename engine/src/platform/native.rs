//! On an operating system.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::{Condvar, Mutex, PoisonError};
pub use std::thread::sleep;
use std::time::Duration;
pub use std::time::Instant;

use memmap2::{MmapMut, MmapRaw};

/// The most threads that a search may be given.
pub const MAX_THREADS: usize = 1024;
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Differs from run to run.
pub fn seed() -> u64 {
    RandomState::new().hash_one(0)
}

/// Other threads run in any case.
#[inline(always)]
pub fn let_host_run() {}

/// Fails unless the system would grant so many more bytes.
pub fn check_room(bytes: usize) -> io::Result<()> {
    MmapMut::map_anon(bytes).map(drop)
}

/// Writable bytes, all zeros at first. They ask for huge pages, which spare a table that is read at
/// random most of its misses in address translation.
pub struct Zeroed(MmapRaw);

impl Zeroed {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let bytes = bytes.checked_next_multiple_of(HUGE_PAGE_BYTES);
        let mapping = MmapMut::map_anon(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = mapping.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        Ok(Self(mapping.into()))
    }

    #[inline(always)]
    pub fn start(&self) -> *mut u8 {
        self.0.as_mut_ptr()
    }
}

/// Tells those who wait that something has changed.
#[derive(Debug, Default)]
pub struct Signal(Condvar);

impl Signal {
    pub fn notify(&self) {
        self.0.notify_all();
    }

    /// Blocks while `holds`, but no longer than `limit`.
    pub fn wait_while<T>(&self, state: &Mutex<T>, limit: Duration, holds: impl Fn(&mut T) -> bool) {
        let state = state.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.0.wait_timeout_while(state, limit, holds));
    }
}
