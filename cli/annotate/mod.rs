//! `portcullis annotate`: reviews the games of a PGN file.
//!
//! Games are read, searched and written a batch at a time, so memory does not grow with the file.

mod analyst;
mod graph;
mod judgement;
mod notes;
mod review;

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use analyst::Analysts;
use anyhow::{Context, Result, bail, ensure};
use portcullis_engine::notation::pgn::Reader;
use review::{Review, Totals};

use crate::replacement::{Replacement, write_atomically};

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
    /// Draw the course of each game, up to the first 20
    #[arg(long, value_name = "FILE.svg")]
    graph: Option<PathBuf>,
}

impl Annotate {
    pub fn run(&self) -> Result<()> {
        match self.review() {
            // A closed output is a quiet way to end, unless that leaves the graph undrawn.
            Err(error) if self.graph.is_some() && crate::is_closed_output(&error) => {
                bail!("the output was closed, so no graph was drawn")
            }
            outcome => outcome,
        }
    }

    fn review(&self) -> Result<()> {
        self.graph.as_deref().map_or(Ok(()), |path| self.check_graph(path))?;
        let unreadable = || format!("cannot read {}", self.file.display());
        let (input, length) = self.open().with_context(unreadable)?;
        let mut pgn_file = self.output.as_deref().map(begin).transpose()?;

        let analysts = Analysts::new(self.threads.map_or(0, usize::from), self.nodes)?;
        let mut stdout = io::stdout();
        let mut review =
            Review::new(pgn_file.as_mut().map_or(&mut stdout, |file| file), &analysts, length)?;
        let mut reader = Reader::new(input);
        while let Some(entry) = reader.next() {
            review.add(entry.with_context(unreadable)?, reader.bytes_read())?;
        }
        // Some file systems will not replace a file that is open.
        drop(reader);
        let Totals { graph, games, damaged } = review.finish()?;

        ensure!(games > 0, "{} holds no game that can be read", self.file.display());
        pgn_file.map_or(Ok(()), Replacement::commit).context("cannot write the games")?;
        if let Some(path) = &self.graph {
            write_atomically(path, graph.to_svg().as_bytes()).context("cannot write the graph")?;
        }
        ensure!(
            damaged == 0,
            "{damaged} of {} games could not be read, and were copied unchanged",
            games + damaged
        );
        Ok(())
    }

    /// `--graph` is easily taken for a switch, and then the name after it is a file of games.
    fn check_graph(&self, path: &Path) -> Result<()> {
        let holds_games = [Some(&self.file), self.output.as_ref()]
            .into_iter()
            .flatten()
            .any(|games| crate::arguments::is_same_file(path, games));
        let is_svg =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        ensure!(
            !holds_games && (is_svg || !path.is_file()),
            "--graph would overwrite {}; give it a name that ends in .svg",
            path.display()
        );
        begin(path).map(drop)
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
