//! In WebAssembly, with `web/engine/host.ts` on the other side.

use std::io;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;
pub use web_time::Instant;

use super::ALIGNMENT;

/// The most threads that a search may be given.
pub const MAX_THREADS: usize = 1;

#[wasm_bindgen(raw_module = "#host")]
extern "C" {
    /// Returns after a message, or after so long. With zero, it suspends only now and then.
    fn pause(milliseconds: f64);
}

#[wasm_bindgen(js_namespace = Math)]
extern "C" {
    fn random() -> f64;
}

/// Differs from run to run.
pub fn seed() -> u64 {
    random().to_bits()
}

pub fn let_host_run() {
    pause(0.0);
}

/// Waits, while the host goes on.
pub fn sleep(time: Duration) {
    Signal {}.wait_while(&Mutex::new(()), time, |()| true);
}

/// Memory never shrinks here, so a trial would use it up. One allocation takes at most half of it.
pub fn check_room(_: usize) -> io::Result<()> {
    Ok(())
}

/// Writable bytes, all zeros at first.
pub struct Zeroed {
    start: AtomicPtr<u8>,
    _owner: Vec<u8>,
}

impl Zeroed {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let length = bytes.saturating_add(ALIGNMENT);
        let mut owner = Vec::new();
        owner.try_reserve_exact(length)?;
        owner.resize(length, 0);
        let start = owner.as_mut_ptr().map_addr(|address| address.next_multiple_of(ALIGNMENT));
        Ok(Self { start: start.into(), _owner: owner })
    }

    #[inline(always)]
    pub fn start(&self) -> *mut u8 {
        self.start.load(Relaxed)
    }
}

/// Only a message can change anything, and that ends a pause.
#[derive(Debug, Default)]
pub struct Signal {}

impl Signal {
    pub fn notify(&self) {}

    /// Pauses while `holds`, but no longer than `limit`.
    pub fn wait_while<T>(&self, state: &Mutex<T>, limit: Duration, holds: impl Fn(&mut T) -> bool) {
        let began = Instant::now();
        while let Some(left) = limit.checked_sub(began.elapsed())
            && holds(&mut state.lock().unwrap_or_else(PoisonError::into_inner))
        {
            pause(left.as_secs_f64() * 1000.0);
        }
    }
}
