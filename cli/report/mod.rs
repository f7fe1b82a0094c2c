//! `portcullis report`: one player's habits across games.

mod cache;
mod reading;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cache::Cache;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use portcullis_coach::drill::{Candidate, candidates};
use portcullis_coach::players::{GameDate, Speed};
use portcullis_coach::report::{self, Filter, PlayerGame};
use portcullis_coach::view::Side;
use portcullis_coach::{Coach, Reviewer};
use portcullis_engine::file::check_writable;
use portcullis_engine::search::STACK_BYTES;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use reading::read_subject;

use crate::arguments::{check_target, is_same_file};
use crate::drill::DeckFile;
use crate::generated;
use crate::input::{Files, Input};

/// So many games are analysed between one pruning of the cache and the next.
const BATCH: usize = 1000;

/// Finds the habits that cost a player most, across many games, and sets puzzles from them
#[derive(clap::Args)]
pub struct Report {
    #[command(flatten)]
    input: Input,
    /// Whose games to report on; give it again for each further name of theirs [default: the player
    /// who is in most]
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Count only the games that the player had with this colour
    #[arg(long, visible_aliases = ["colour", "color"], value_name = "white|black", value_parser = read_side)]
    side: Option<Side>,
    /// Count only games at these speeds: bullet, blitz, rapid, classical or daily
    #[arg(long, value_name = "SPEED,...", value_delimiter = ',')]
    speed: Vec<Speed>,
    /// Count only games from this day, month or year on, such as 2026-03-01
    #[arg(long, value_name = "DATE")]
    since: Option<GameDate>,
    /// Count only games up to the end of this day, month or year
    #[arg(long, value_name = "DATE")]
    until: Option<GameDate>,
    /// Write a page with charts that lead to the positions
    #[arg(long, value_name = "FILE.html")]
    html: Option<PathBuf>,
    /// Add the player's errors to this file, as puzzles for `portcullis drill`
    #[arg(long, value_name = "FILE.pgn")]
    puzzles: Option<PathBuf>,
    /// Nodes to search in the average position of a game that has no review
    #[arg(long, default_value_t = Reviewer::DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Report {
    pub fn run(&self) -> Result<()> {
        let threads = self.threads.map_or(0, usize::from);
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?;
        pool.install(|| self.make())
    }

    fn make(&self) -> Result<()> {
        let is_output = |path: &Path| self.puzzles.iter().any(|own| is_same_file(own, path));
        let mut files = self.input.find(is_output)?;
        self.check_outputs(&files)?;
        let mut subject = read_subject(&mut files, &self.player, &self.filter()?)?;
        self.analyse(&mut subject.games)?;
        let report = report::Report::new(&subject);
        // A closed output is no reason to leave the files unwritten.
        let printed = write!(io::stdout(), "{report}");
        if let Some(path) = &self.html {
            generated::write(path, &report.to_html()).context("cannot write the page")?;
        }
        if let Some(path) = &self.puzzles {
            let news = self.set_puzzles(path, candidates(&subject, &report, None))?;
            writeln!(io::stdout(), "\n{news}")?;
        }
        printed?;
        files.ensure_all_read()
    }

    fn filter(&self) -> Result<Filter> {
        let Self { side, since, until, .. } = *self;
        if let Some((since, until)) = since.zip(until) {
            ensure!(since.span()[0] <= until.span()[1], "--since {since} is after --until {until}");
        }
        Ok(Filter { side, speeds: self.speed.clone(), since, until })
    }

    /// Fails before any search if a file could not be written, or holds something else.
    fn check_outputs(&self, files: &Files) -> Result<()> {
        let mut taken: Vec<_> = files.paths.iter().map(PathBuf::as_path).collect();
        if let Some(path) = &self.puzzles {
            let is_input = taken.iter().any(|input| is_same_file(input, path));
            let deck = DeckFile(path).read_or_begin()?;
            ensure!(
                !is_input && deck.is_for_puzzles(),
                "{} is not a file of puzzles; give --puzzles another name",
                path.display()
            );
            check_writable(path).with_context(|| format!("cannot write {}", path.display()))?;
            taken.push(path);
        }
        self.html.iter().try_for_each(|path| check_target(path, "--html", &["html", "htm"], &taken))
    }

    fn analyse(&self, games: &mut [PlayerGame]) -> Result<()> {
        let cache = Cache::new(self.nodes);
        let mut waiting: Vec<_> =
            games.par_iter_mut().filter_map(|game| (!cache.recall(game)).then_some(game)).collect();
        let progress = progress_bar(waiting.len(), "games reviewed")?;
        for batch in waiting.chunks_mut(BATCH) {
            batch
                .par_iter_mut()
                .with_max_len(1)
                .try_for_each(|game| cache.analyse(game, &progress).map(|()| progress.inc(1)))?;
            cache.prune();
        }
        Ok(())
    }

    /// Returns a sentence on what was added.
    fn set_puzzles(&self, path: &Path, mut candidates: Vec<Candidate>) -> Result<String> {
        let file = DeckFile(path);
        let known = file.read_or_begin()?;
        candidates.retain(|candidate| !known.has(candidate.position()));
        let progress = progress_bar(candidates.len(), "puzzles checked")?;
        let verify = |candidate: &Candidate| {
            let puzzle = candidate.verify(&mut Coach::new(self.nodes)?);
            progress.inc(1);
            Ok(puzzle)
        };
        let puzzles: Vec<_> = candidates.par_iter().map(verify).collect::<io::Result<_>>()?;
        let (added, total) = file.change(|deck| {
            let added = puzzles.into_iter().flatten().map(|puzzle| usize::from(deck.add(puzzle)));
            (added.sum::<usize>(), deck.puzzles().count())
        })?;
        let path = path.display();
        Ok(match total {
            0 => format!("No error has an answer clear enough for a puzzle, so {path} has none."),
            _ => format!(
                "Puzzles: {added} new, {total} in all. Practise with: portcullis drill {path}"
            ),
        })
    }
}

fn read_side(name: &str) -> Result<Side, &'static str> {
    match name.to_lowercase().as_str() {
        "white" => Ok(Side::White),
        "black" => Ok(Side::Black),
        _ => Err("the colours are white and black"),
    }
}

fn progress_bar(length: usize, what: &str) -> Result<ProgressBar> {
    let template = format!("{{wide_bar}} {{pos}} of {{len}} {what}, {{eta}} left");
    let bar = ProgressBar::new(length as u64).with_style(ProgressStyle::with_template(&template)?);
    bar.tick();
    Ok(bar.with_finish(ProgressFinish::AndClear))
}
