//! What a review makes besides the PGN: the graph, the page, and the summary at a terminal.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use portcullis_coach::RecordReview;
use portcullis_engine::notation::pgn::Record;

use super::graph::Graph;
use super::page::Page;
use super::summary::Summary;
use crate::arguments::check_target;
use crate::generated;

/// The reports that the command line asks for.
#[derive(clap::Args)]
pub struct ReportFiles {
    /// Draw the course of each game, up to the first 20
    #[arg(long, value_name = "FILE.svg")]
    graph: Option<PathBuf>,
    /// Write a page to look at in a browser, with up to the first 200 games
    #[arg(long, value_name = "FILE.html")]
    html: Option<PathBuf>,
}

impl ReportFiles {
    /// What would be left unmade if the review ended early, as in "no graph was drawn".
    pub fn unmade(&self) -> Option<&'static str> {
        match (&self.graph, &self.html) {
            (Some(_), Some(_)) => Some("no graph was drawn and no page was written"),
            (Some(_), None) => Some("no graph was drawn"),
            (None, Some(_)) => Some("no page was written"),
            (None, None) => None,
        }
    }
}

/// Gathers reviewed games, and writes the reports when all are in.
pub struct Reports<'a> {
    graph: Option<(&'a Path, Graph)>,
    page: Option<(&'a Path, Page)>,
    summary: Option<Summary>,
    unchecked_variations: usize,
}

impl<'a> Reports<'a> {
    /// Fails before any search if a report could not be written, or would overwrite games: those of
    /// `inputs`, or of `output` if the PGN goes to a file.
    pub fn begin(
        files: &'a ReportFiles,
        inputs: &[PathBuf],
        output: Option<&Path>,
    ) -> Result<Self> {
        let mut taken: Vec<_> =
            output.into_iter().chain(inputs.iter().map(PathBuf::as_path)).collect();
        if let Some(path) = &files.graph {
            check_target(path, "--graph", &["svg"], &taken)?;
            taken.push(path);
        }
        if let Some(path) = &files.html {
            check_target(path, "--html", &["html", "htm"], &taken)?;
        }
        let is_watched = output.is_some() && io::stdout().is_terminal();
        Ok(Self {
            graph: files.graph.as_deref().map(|path| (path, Graph::default())),
            page: files.html.as_deref().map(|path| (path, Page::default())),
            summary: is_watched.then(Summary::default),
            unchecked_variations: 0,
        })
    }

    /// Takes in a game that has been annotated with its review.
    pub fn add(&mut self, record: &Record, review: &RecordReview) {
        if let Some((_, graph)) = &mut self.graph {
            graph.add(record, &review.main_line);
        }
        if let Some((_, page)) = &mut self.page {
            page.add(record, &review.main_line);
        }
        if let Some(summary) = &mut self.summary {
            summary.add(record, review);
        }
        self.unchecked_variations += review.unchecked_variations;
    }

    /// Writes the reports. Call it once the PGN is safe.
    pub fn finish(self) -> Result<()> {
        if let Some((path, graph)) = self.graph {
            generated::write(path, &graph.to_svg()).context("cannot write the graph")?;
        }
        if let Some((path, page)) = self.page {
            generated::write(path, &page.to_html()).context("cannot write the page")?;
        }
        if let Some(summary) = self.summary {
            writeln!(io::stdout(), "{summary}")?;
        }
        let advice = "give --variations to check every line";
        match self.unchecked_variations {
            0 => {}
            1 => crate::warn(format_args!("1 variation was not checked; {advice}")),
            count => crate::warn(format_args!("{count} variations were not checked; {advice}")),
        }
        Ok(())
    }
}
