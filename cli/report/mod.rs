//! `portcullis report`: one player's habits across games.

mod cache;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cache::Cache;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use portcullis_coach::drill::{Candidate, candidates};
use portcullis_coach::report::{self, PlayerGame, Scoresheet, Subject};
use portcullis_coach::{Coach, Reviewer};
use portcullis_engine::file::check_writable;
use portcullis_engine::notation::pgn::Entry;
use portcullis_engine::search::STACK_BYTES;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::arguments::{check_target, is_same_file};
use crate::drill::DeckFile;
use crate::generated;
use crate::input::{Files, Input};

/// Finds the habits that cost a player most points, across many games, and sets puzzles from them
#[derive(clap::Args)]
pub struct Report {
    #[command(flatten)]
    input: Input,
    /// Whose games to report on [default: the player who is in most]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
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
        let mut subject = Subject::choose(read(&mut files)?, self.player.as_deref())?;
        self.analyse(&mut subject.games)?;
        let report = report::Report::new(&subject);
        // A closed output is no reason to leave the files unwritten.
        let printed = write!(io::stdout(), "{report}");
        if let Some(path) = &self.html {
            generated::write(path, &report.to_html()).context("cannot write the page")?;
        }
        if let Some(path) = &self.puzzles {
            let news = self.set_puzzles(path, candidates(&subject, report.rating()))?;
            writeln!(io::stdout(), "\n{news}")?;
        }
        printed?;
        files.ensure_all_read()
    }

    /// Fails before any search if a file could not be written, or holds something else.
    fn check_outputs(&self, files: &Files) -> Result<()> {
        let mut taken: Vec<_> = files.paths.iter().map(PathBuf::as_path).collect();
        if let Some(path) = &self.puzzles {
            let is_input = taken.iter().any(|input| is_same_file(input, path));
            let deck = DeckFile(path).read_or_begin()?;
            ensure!(
                !is_input
                    && (deck.puzzles().next().is_some() || deck.to_string().trim().is_empty()),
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
        let is_waiting = |player_game: &mut PlayerGame| {
            player_game.needs_analysis() && !cache.recall(player_game)
        };
        let waiting: Vec<_> = games
            .par_iter_mut()
            .filter_map(|player_game| is_waiting(player_game).then_some(player_game))
            .collect();
        let progress = progress_bar(waiting.len(), "games reviewed")?;
        waiting.into_par_iter().with_max_len(1).try_for_each(|player_game| {
            cache.analyse(player_game, &progress)?;
            progress.inc(1);
            Ok(())
        })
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

fn read(files: &mut Files) -> Result<Vec<Scoresheet>> {
    let mut sheets = Vec::new();
    let progress = files.progress.clone();
    files.read(|entry, end| {
        if let Entry::Game(record) = entry {
            sheets.push(Scoresheet::read(&record));
        }
        progress.set_position(end);
        Ok(())
    })?;
    progress.finish_and_clear();
    files.ensure_some_game().map(|()| sheets)
}

fn progress_bar(length: usize, what: &str) -> Result<ProgressBar> {
    let template = format!("{{wide_bar}} {{pos}} of {{len}} {what}, {{eta}} left");
    let bar = ProgressBar::new(length as u64).with_style(ProgressStyle::with_template(&template)?);
    bar.tick();
    Ok(bar.with_finish(ProgressFinish::AndClear))
}
