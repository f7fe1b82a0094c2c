//! `portcullis annotate`: reviews the games of a PGN file.
//!
//! Games are read, searched and written a batch at a time, so memory does not grow with the file.

mod batches;
mod graph;
mod legend;
mod page;
mod reports;
mod summary;

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use batches::{Batches, Totals};
#[allow(unused_imports, reason = "`play` is about to use it")]
pub use page::page_of;
use portcullis_engine::coach::Reviewer;
use portcullis_engine::notation::pgn::Reader;
use reports::{ReportFiles, Reports};

use crate::replacement::Replacement;

/// Reviews games: marks the errors and the fine moves, shows better lines, and sums up each
/// player's accuracy
#[derive(clap::Args)]
pub struct Annotate {
    /// The PGN file, or - for standard input
    file: PathBuf,
    /// Write the PGN here and not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Nodes to search in each position
    #[arg(long, default_value_t = 300_000, value_parser = clap::value_parser!(u64).range(1..))]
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
        let mut reports = Reports::begin(&self.reports, &self.file, self.output.as_deref())?;
        let unreadable = || format!("cannot read {}", self.file.display());
        let (input, length) = self.open().with_context(unreadable)?;
        let mut pgn_file = self.output.as_deref().map(begin).transpose()?;

        let reviewer = Reviewer::new(self.threads.map_or(0, usize::from), self.nodes)?;
        let mut stdout = io::stdout();
        let mut batches = Batches::new(
            pgn_file.as_mut().map_or(&mut stdout, |file| file),
            &reviewer,
            &mut reports,
            length,
        )?;
        let mut reader = Reader::new(input);
        while let Some(entry) = reader.next() {
            batches.add(entry.with_context(unreadable)?, reader.bytes_read())?;
        }
        // Some file systems will not replace a file that is open.
        drop(reader);
        let Totals { games, damaged } = batches.finish()?;

        ensure!(games > 0, "{} holds no game that can be read", self.file.display());
        pgn_file.map_or(Ok(()), Replacement::commit).context("cannot write the games")?;
        reports.finish()?;
        ensure!(
            damaged == 0,
            "{damaged} of {} games could not be read, and were copied unchanged",
            games + damaged
        );
        Ok(())
    }

    /// The input, and its length if that is known.
    fn open(&self) -> io::Result<(Box<dyn BufRead>, Option<u64>)> {
        if self.file == Path::new("-") {
            return Ok((Box::new(io::stdin().lock()), None));
        }
        let file = File::open(&self.file)?;
        let length = Some(file.metadata()?.len()).filter(|&length| length > 0);
        Ok((Box::new(BufReader::new(file)), length))
    }
}

/// Nothing is replaced until the whole of the new file has been written, so the input may also be
/// the output.
fn begin(path: &Path) -> Result<Replacement> {
    Replacement::begin(path).with_context(|| format!("cannot write {}", path.display()))
}
