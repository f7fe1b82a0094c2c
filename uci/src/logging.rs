//! Diagnostics. They are off unless asked for, and never go to the protocol's output.
//!
//! env_logger fixes its target when it is built, but `Debug Log File` can change at any time. So
//! the process's logger is a holder whose env_logger can be replaced.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{PoisonError, RwLock};

use env_logger::{Builder, Logger, Target};
use log::{LevelFilter, Log, Metadata, Record};
use once_cell::sync::Lazy;
use portcullis_engine::file::refuse_irregular;
use portcullis_engine::platform::Instant;

static HOLDER: Lazy<Holder> = Lazy::new(|| Holder(RwLock::new(build(None))));
static STARTED: Lazy<Instant> = Lazy::new(Instant::now);

struct Holder(RwLock<Logger>);

impl Log for Holder {
    fn enabled(&self, metadata: &Metadata) -> bool {
        self.0.read().is_ok_and(|logger| logger.enabled(metadata))
    }

    fn log(&self, record: &Record) {
        self.0.read().unwrap_or_else(PoisonError::into_inner).log(record);
    }

    fn flush(&self) {}
}

/// Sends diagnostics to standard error as `RUST_LOG` directs, unless the process already has a
/// logger.
pub fn start_logging() {
    if log::set_logger(&*HOLDER).is_ok() {
        redirect(None);
    }
}

/// Appends to a file from now on, or with an empty path goes back to standard error.
pub fn log_to(path: &str) -> io::Result<()> {
    let file = if path.is_empty() { None } else { Some(append_to_regular(Path::new(path))?) };
    redirect(file);
    Ok(())
}

fn append_to_regular(path: &Path) -> io::Result<File> {
    refuse_irregular(path)?;
    File::options().append(true).create(true).open(path)
}

fn redirect(file: Option<File>) {
    let logger = build(file);
    log::set_max_level(logger.filter());
    *HOLDER.0.write().unwrap_or_else(PoisonError::into_inner) = logger;
}

/// Someone who names a file wants the whole dialogue in it, unless `RUST_LOG` sets another level
/// for us.
fn build(file: Option<File>) -> Logger {
    Builder::new()
        .filter_level(if file.is_some() { LevelFilter::Debug } else { LevelFilter::Off })
        .parse_default_env()
        .target(file.map_or(Target::Stderr, |file| Target::Pipe(Box::new(file))))
        .format(|out, record| {
            writeln!(
                out,
                "{:10.4} {:5} {}",
                STARTED.elapsed().as_secs_f64(),
                record.level(),
                record.args()
            )
        })
        .build()
}
