//! `portcullis annotate`: reviews the games of a PGN file.
//!
//! Games are read, searched and written a batch at a time, so memory does not grow with the file.

mod batches;
mod destination;
mod graph;
mod legend;
mod page;
mod reports;
mod summary;

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use batches::{Batches, Totals};
use destination::Destination;
pub use page::page_of;
use portcullis_engine::coach::Reviewer;
use portcullis_engine::notation::Encoding;
use portcullis_engine::notation::pgn::Reader;
use reports::{ReportFiles, Reports};

use crate::arguments::is_same_file;

/// Reviews games: marks the errors and the fine moves, shows better lines, and sums up each
/// player's accuracy
#[derive(clap::Args)]
pub struct Annotate {
    /// The PGN file, or - for standard input
    file: PathBuf,
    /// Write the PGN here and not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The encoding of whatever is not UTF-8, such as windows-1251 [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = read_encoding)]
    encoding: Option<&'static Encoding>,
    /// Nodes to search in the average position
    #[arg(long, default_value_t = 400_000, value_parser = clap::value_parser!(u64).range(1..))]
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
        let file = self.open().with_context(|| self.unreadable())?;
        let mut destination = Destination::open(self.output.as_deref())?;
        ensure!(
            !destination.feeds(file.as_ref()),
            "the output goes to the file that is being read; to review a file in place, \
             name it with --output"
        );
        let Totals { games, damaged, .. } =
            self.review_games(file, &mut destination, &mut reports)?;
        ensure!(games > 0, "{} holds no game that can be read", self.file.display());

        let is_in_place = self.output.as_ref().is_some_and(|path| is_same_file(path, &self.file));
        destination.finish(self.encoding.filter(|_| is_in_place))?;
        reports.finish()?;
        ensure!(
            damaged == 0,
            "{damaged} of {} games could not be read, and were copied unchanged",
            games + damaged
        );
        Ok(())
    }

    /// It closes the input, since some file systems will not replace a file that is open.
    fn review_games(
        &self,
        file: Option<File>,
        destination: &mut Destination,
        reports: &mut Reports,
    ) -> Result<Totals> {
        let length = file
            .as_ref()
            .and_then(|file| Some(file.metadata().ok()?.len()))
            .filter(|&length| length > 0);
        let reviewer = Reviewer::new(self.threads.map_or(0, usize::from), self.nodes)?;
        let mut batches = Batches::new(destination.writer(), &reviewer, reports, length)?;
        let bytes: Box<dyn io::Read> = match file {
            Some(file) => Box::new(file),
            None => Box::new(io::stdin()),
        };
        let mut reader = Reader::with_encoding(BufReader::new(bytes), self.encoding);
        while let Some(entry) = reader.next_entry().with_context(|| self.unreadable())? {
            batches.add(entry, reader.bytes_read())?;
        }
        let totals = batches.finish()?;
        if let Some(guess) = reader.guessed_encoding() {
            crate::warn(format_args!(
                "what is not UTF-8 was read as {}; if that is wrong, give --encoding",
                guess.name()
            ));
        }
        if let Some(opening) = totals.first_text.as_ref().filter(|_| totals.games > 0) {
            crate::warn(format_args!(
                "text outside the games was copied, beginning with '{opening}'"
            ));
        }
        Ok(totals)
    }

    /// `None` stands for standard input.
    fn open(&self) -> io::Result<Option<File>> {
        if self.file == Path::new("-") { Ok(None) } else { File::open(&self.file).map(Some) }
    }

    fn unreadable(&self) -> String {
        format!("cannot read {}", self.file.display())
    }
}

fn read_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or(
        "name an encoding, such as windows-1252, windows-1251, iso-8859-2, shift_jis or utf-16le",
    )
}
