//! `portcullis annotate`: reviews the games of a PGN file.
//!
//! Games are read, searched and written a batch at a time, so memory does not grow with the file.

mod analyst;
mod graph;
mod judgement;
mod notes;
mod review;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use analyst::Analysts;
use anyhow::{Context, Result, ensure};
use portcullis_engine::Replacement;
use portcullis_engine::notation::pgn::Reader;
use review::{Review, Totals};

/// Reviews games: marks the errors and the fine moves, shows better lines, and sums up each player's accuracy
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
        let mut others = [Some(&self.file), self.output.as_ref()].into_iter().flatten();
        let clashes = |graph: &PathBuf| others.any(|other| crate::is_same_file(graph, other));
        ensure!(!self.graph.as_ref().is_some_and(clashes), "--graph must not name a file of games");
        let unreadable = || format!("cannot read {}", self.file.display());
        let (input, length) = self.open().with_context(unreadable)?;
        let (mut pgn_file, graph_file) = (begin(self.output.as_deref())?, begin(self.graph.as_deref())?);

        let analysts = Analysts::new(self.threads.map_or(0, usize::from), self.nodes)?;
        let mut stdout = io::stdout();
        let mut review = Review::new(pgn_file.as_mut().map_or(&mut stdout, |file| file), &analysts, length)?;
        let mut reader = Reader::new(input);
        while let Some(entry) = reader.next() {
            review.add(entry.with_context(unreadable)?, reader.bytes_read())?;
        }
        let Totals { graph, games, damaged } = review.finish()?;

        ensure!(games > 0, "{} holds no game that can be read", self.file.display());
        pgn_file.map_or(Ok(()), Replacement::commit).context("cannot write the games")?;
        if let Some(mut file) = graph_file {
            file.write_all(graph.to_svg().as_bytes()).and_then(|()| file.commit()).context("cannot write the graph")?;
        }
        ensure!(damaged == 0, "{damaged} of {} games could not be read, and were copied unchanged", games + damaged);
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

/// Nothing is replaced until the whole of the new file has been written, so the input may also be the output.
fn begin(path: Option<&Path>) -> Result<Option<Replacement>> {
    path.map(|path| Replacement::begin(path).with_context(|| format!("cannot write {}", path.display()))).transpose()
}
