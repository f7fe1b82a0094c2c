//! The Universal Chess Interface of Portcullis, over any reader and writer.
//!
//! Two threads share the work. The *receiver* reads and parses, and acts at once on what cannot
//! wait for a search: `stop`, `ponderhit`, `isready` and `quit`. All else goes in order to the
//! *session*, which owns the engine.
//!
//! ```text
//! bytes -> input -> command -> receiver -> session -> player -> reply -> output
//! ```
//!
//! The options are one table, in `options`.

mod bench;
mod blocking;
mod book;
mod command;
mod engine;
mod go;
#[doc(hidden)]
pub mod hosted;
mod input;
mod inspect;
mod logging;
mod names;
mod openings;
mod options;
mod output;
mod parser;
mod perft;
mod position;
mod receiver;
mod reply;
mod session;
mod strength;
#[cfg(feature = "tune")]
mod tuning;

use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

// For the `portcullis` command. They are no part of the public interface.
#[doc(hidden)]
pub use {bench::bench, logging::start_logging, perft::perft};

/// After `quit`, a command that takes longer than this is held to be stuck.
const PATIENCE_AFTER_QUIT: Duration = Duration::from_millis(600);

/// Speaks UCI until `quit`, the end of `input`, or a failure to write `output`.
///
/// It searches on the calling thread, which should have [`portcullis_engine::search::STACK_BYTES`]
/// of stack. It fails only if the engine cannot get the memory or the thread that it needs to
/// start.
pub fn run(
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    run_with_watchdog(input, output, || {})
}

/// As [`run`], but calls `give_up` if `quit` finds the engine stuck in something that cannot be
/// interrupted, such as a write that nobody reads or the clearing of a huge hash table.
#[doc(hidden)]
pub fn run_with_watchdog(
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
    give_up: fn(),
) -> io::Result<()> {
    let output = output::Output::new(output);
    let session = session::Session::new(output.clone())?;
    let (sender, tasks) = mpsc::channel();
    let (heartbeat, heartbeats) = mpsc::sync_channel(1);
    let receiver = receiver::Receiver::new(sender, output);
    // Never joined: when the output closes, it may be blocked in a read that nothing can interrupt.
    thread::Builder::new().name("receiver".into()).spawn(move || {
        if receiver.run(input) == receiver::Exit::Now && is_stuck(&heartbeats) {
            give_up();
        }
    })?;
    session.run(tasks, &heartbeat);
    Ok(())
}

/// Waits until the session ends, or spends too long on one task.
fn is_stuck(heartbeats: &mpsc::Receiver<()>) -> bool {
    loop {
        if let Err(cause) = heartbeats.recv_timeout(PATIENCE_AFTER_QUIT) {
            return cause == mpsc::RecvTimeoutError::Timeout;
        }
    }
}
