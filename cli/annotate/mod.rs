//! `portcullis annotate`: reviews the games of PGN files.
//!
//! Games are read, searched and written a batch at a time, so memory does not grow with the file.

mod batches;
mod destination;
mod graph;
mod page;
mod reports;
mod summary;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use batches::Batches;
use destination::Destination;
pub use page::page_of;
use portcullis_coach::Reviewer;
use reports::{ReportFiles, Reports};

use crate::input::Input;

/// Reviews games: marks the errors and the fine moves, shows better lines, and sums up each
/// player's accuracy
#[derive(clap::Args)]
pub struct Annotate {
    #[command(flatten)]
    input: Input,
    /// Write the PGN here and not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Check every variation too, as in a repertoire or a study
    #[arg(long)]
    variations: bool,
    /// Nodes to search in the average position
    #[arg(long, default_value_t = Reviewer::DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    reports: ReportFiles,
}

impl Annotate {
    pub fn run(&self) -> Result<()> {
        match (self.review(), self.reports.unmade()) {
            // A closed output is a quiet way to end, unless that leaves a report unmade.
            (Err(error), Some(unmade)) if crate::is_closed_output(&error) => {
                bail!("the output was closed, so {unmade}")
            }
            (outcome, _) => outcome,
        }
    }

    fn review(&self) -> Result<()> {
        // First, so that it will notice whatever is saved into the file from now on.
        let mut destination = Destination::open(self.output.as_deref())?;
        let mut files = self.input.find(|path| destination.is(path))?;
        let mut reports = Reports::begin(&self.reports, &files.paths, self.output.as_deref())?;
        ensure!(
            !files.paths.iter().any(|path| destination.feeds(path)),
            "the output goes to the file that is being read; to review a file in place, \
             name it with --output"
        );
        let reviewer = Reviewer::new(self.threads.map_or(0, usize::from), self.nodes)?;
        let progress = files.progress.clone();
        let mut batches =
            Batches::new(destination.writer(), &reviewer, self.variations, &mut reports, progress);
        files.read(|entry, end| Ok(batches.add(entry, end)?))?;
        let first_text = batches.finish()?;
        files.progress.finish_and_clear();
        files.ensure_some_game()?;
        if let Some(opening) = first_text {
            crate::warn(format_args!(
                "text outside the games was copied, beginning with '{opening}'"
            ));
        }
        let is_misread = files.doubtful.iter().any(|path| destination.is(path));
        destination.finish(is_misread)?;
        reports.finish()?;
        files.ensure_all_read()
    }
}
