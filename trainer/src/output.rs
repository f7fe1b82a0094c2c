//! The trainer's messages, and the files that its commands name.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::{Evaluation, Network};
use portcullis_engine::file;

/// Prints a line. A closed output is no reason to lose hours of work, so it does not fail.
pub fn say(line: impl Display) {
    // The test harness captures only `println`.
    if cfg!(test) {
        return println!("{line}");
    }
    let _ = writeln!(io::stdout(), "{line}");
}

/// As [`say`], on standard error.
pub fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "portcullis-trainer: {line}");
}

/// A bar for so many `things`, which only a terminal shows.
pub fn progress_bar(length: u64, things: &str) -> Result<ProgressBar> {
    let template =
        format!("{{wide_bar}} {{human_pos}}/{{human_len}} {things}, {{per_sec:0}}, {{eta}} left");
    Ok(ProgressBar::new(length).with_style(ProgressStyle::with_template(&template)?))
}

/// As [`file::write_atomically`], with an error that names the file.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    file::write_atomically(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// As [`file::check_writable`], with an error that names the file.
pub fn check_writable(path: &Path) -> Result<()> {
    file::check_writable(path).with_context(|| format!("cannot write {}", path.display()))
}

/// As [`Weights::open`], with an error that names the file.
pub fn open_network(path: &Path) -> Result<Weights> {
    Weights::open(path).with_context(|| format!("cannot use {}", path.display()))
}

/// The evaluation of the network in a file, or else of the embedded one.
pub fn open_player(path: Option<&Path>) -> Result<Evaluation> {
    let Some(path) = path else { return Ok(Evaluation::default()) };
    let network = Network::open(path).with_context(|| format!("cannot use {}", path.display()))?;
    Ok(Evaluation::Full(network.into()))
}

/// A network may replace another, but no other file.
pub fn check_network_output(path: &Path) -> Result<()> {
    ensure!(
        !path.exists() || Network::open(path).is_ok(),
        "{} exists and is not a network",
        path.display()
    );
    check_writable(path)
}
