//! What a review makes besides the PGN: the graph, and the summary at a terminal.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use portcullis_engine::coach::Review;
use portcullis_engine::notation::pgn::Record;

use super::graph::Graph;
use crate::arguments::is_same_file;
use crate::replacement::{Replacement, write_atomically};

/// The reports that the command line asks for.
#[derive(clap::Args)]
pub struct ReportFiles {
    /// Draw the course of each game, up to the first 20
    #[arg(long, value_name = "FILE.svg")]
    graph: Option<PathBuf>,
}

impl ReportFiles {
    /// What would be left unmade if the review ended early, as in "no graph was drawn".
    pub fn unmade(&self) -> Option<&'static str> {
        self.graph.as_ref().map(|_| "no graph was drawn")
    }
}

/// Gathers reviewed games, and writes the reports when all are in.
pub struct Reports<'a> {
    files: &'a ReportFiles,
    graph: Graph,
}

impl<'a> Reports<'a> {
    /// Fails before any search if a report could not be written, or would overwrite games: those
    /// of `input`, or of `output` if the PGN goes to a file.
    pub fn begin(files: &'a ReportFiles, input: &Path, output: Option<&Path>) -> Result<Self> {
        if let Some(path) = &files.graph {
            // `--graph` is easily taken for a switch, and then the name after it is a file of
            // games.
            let holds_games = output.into_iter().chain([input]).any(|pgn| is_same_file(path, pgn));
            let is_svg =
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
            ensure!(
                !holds_games && (is_svg || !path.is_file()),
                "--graph would overwrite {}; give it a name that ends in .svg",
                path.display()
            );
            Replacement::begin(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(Self { files, graph: Graph::default() })
    }

    /// Takes in a game that has been annotated with its review.
    pub fn add(&mut self, record: &Record, review: &Review) {
        self.graph.add(record, review);
    }

    /// Writes the reports. Call it once the PGN is safe.
    pub fn finish(self) -> Result<()> {
        if let Some(path) = &self.files.graph {
            write_atomically(path, self.graph.to_svg().as_bytes())
                .context("cannot write the graph")?;
        }
        Ok(())
    }
}
