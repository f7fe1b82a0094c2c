//! The Universal Chess Interface of Portcullis, over any reader and writer.
//!
//! Two threads share the work. The *receiver* reads and parses, and acts at once on what cannot
//! wait for a search: `stop`, `ponderhit` and `isready`. All else goes in order to the *session*,
//! which owns the engine.
//!
//! ```text
//! bytes -> input -> command -> receiver -> session -> player -> reply -> output
//! ```

mod bench;
mod command;
mod engine;
mod go;
mod input;
mod inspect;
mod logging;
mod openings;
mod options;
mod output;
mod parser;
mod perft;
mod position;
mod receiver;
mod reply;
mod session;
#[cfg(feature = "tune")]
mod tuning;

use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::thread;

// For the `portcullis` command. They are no part of the public interface.
#[doc(hidden)]
pub use {bench::bench, logging::start_logging, perft::perft};

/// Speaks UCI until `quit`, the end of `input`, or a failure to write `output`.
///
/// It searches on the calling thread, which should have [`portcullis_engine::search::STACK_BYTES`]
/// of stack. It fails only if the engine cannot get the memory or the thread that it needs to
/// start.
pub fn run(
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let output = output::Output::new(output);
    let (sender, tasks) = mpsc::channel();
    let receiver = receiver::Receiver::new(sender, output.clone());
    // Never joined: when the output closes, it may be blocked in a read that nothing can interrupt.
    thread::Builder::new().name("receiver".into()).spawn(move || receiver.run(input))?;
    session::Session::new(output)?.run(tasks);
    Ok(())
}
