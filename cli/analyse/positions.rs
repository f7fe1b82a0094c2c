//! The positions that the arguments name, in order, and whatever is amiss in them.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use portcullis_engine::chess::{Game, Move, Variant};
use portcullis_engine::file::{files_in, has_extension};
use portcullis_engine::notation::epd::{self, Problem, Record};
use portcullis_engine::notation::{decode, pgn};

use crate::arguments::is_same_file;
use crate::input::{STDIN, length_of, open, progress_bar};

/// Those of the files that are taken from a folder.
const EXTENSIONS: [&str; 3] = ["epd", "fen", "pgn"];

/// A position to analyse.
pub struct Task {
    pub origin: Origin,
    /// The position, after any moves that led to it.
    pub game: Game,
    /// The position with its operations.
    pub record: Record,
    pub problem: Option<Problem>,
    /// The move that its game went on with.
    pub played: Option<Move>,
    /// How much of all the input has been read with it.
    pub bytes_read: u64,
}

/// Where a position is from. Lines and games count from 1.
#[derive(Clone, Default, serde::Serialize)]
pub struct Origin {
    pub file: Option<String>,
    pub line: Option<u64>,
    pub game: Option<u64>,
    /// The plies of the game before it.
    pub ply: Option<usize>,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.clone().filter(|name| name != STDIN);
        let line = self.line.map(|line| format!("line {line}"));
        let game = self.game.map(|game| format!("game {game}"));
        f.write_str(&[file, line, game].into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

pub enum Item {
    Task(Box<Task>),
    /// Something amiss that costs no position.
    Remark(String),
    /// Why some input is left out.
    Fault(String),
}

enum Source {
    Fen(String),
    File(PathBuf),
    Fault(String),
}

pub struct Sources {
    sources: Vec<Source>,
    variant: Variant,
}

impl Sources {
    /// The analysis file grows while it is read, so it cannot be among them.
    pub fn new(paths: &[PathBuf], variant: Variant, analysis_file: Option<&Path>) -> Result<Self> {
        let is_output = |path: &Path| analysis_file.is_some_and(|file| is_same_file(file, path));
        let mut sources = Vec::new();
        for path in paths {
            ensure!(
                !is_output(path),
                "{} cannot be both input and the analysis file",
                path.display()
            );
            let text = path.to_string_lossy();
            if path != STDIN && path.is_dir() {
                sources.extend(sources_in(path, is_output));
            } else if !path.exists() && is_meant_as_fen(&text) {
                ensure!(
                    text.contains(char::is_whitespace),
                    "put the whole FEN in quotation marks, as in \"{text} w KQkq -\""
                );
                sources.push(Source::Fen(text.into_owned()));
            } else {
                sources.push(Source::File(path.clone()));
            }
        }
        Ok(Self { sources, variant })
    }

    pub fn count_if_only_fens(&self) -> Option<usize> {
        self.sources
            .iter()
            .all(|source| matches!(source, Source::Fen(_)))
            .then_some(self.sources.len())
    }

    /// It counts bytes of input, since the number of positions is not known until the end.
    pub fn progress_bar(&self) -> Result<ProgressBar> {
        let length = |source: &Source| match source {
            Source::Fen(text) => Some(text.len() as u64),
            Source::File(path) => length_of(path),
            Source::Fault(_) => Some(0),
        };
        progress_bar(self.sources.iter().map(length).sum())
    }

    /// Gives `take` each item, until that fails.
    pub fn read(&self, take: &mut dyn FnMut(Item) -> io::Result<()>) -> io::Result<()> {
        let mut reading = Reading { take, variant: self.variant, bytes_before: 0 };
        for source in &self.sources {
            match source {
                Source::Fen(text) => {
                    let record = Record::read(text, self.variant);
                    reading.give_record(
                        record,
                        Origin::default(),
                        &format!("'{text}'"),
                        text.len() as u64,
                    )?;
                    reading.bytes_before += text.len() as u64;
                }
                Source::File(path) => {
                    if let Err(error) = reading.read_file(path) {
                        (reading.take)(Item::Fault(format!(
                            "cannot read {}: {error}",
                            path.display()
                        )))?;
                    }
                }
                Source::Fault(sentence) => (reading.take)(Item::Fault(sentence.clone()))?,
            }
        }
        Ok(())
    }
}

/// Even a damaged FEN has several ranks, and nothing but pieces and numbers in them.
fn is_meant_as_fen(text: &str) -> bool {
    let board = text.split_whitespace().next().unwrap_or_default();
    board.matches('/').count() > 4 && !board.starts_with('/') && !board.contains('.')
}

fn sources_in(folder: &Path, is_output: impl Fn(&Path) -> bool) -> Vec<Source> {
    let mut found = Vec::new();
    for file in files_in(folder, &EXTENSIONS) {
        match file {
            Ok(path) if is_output(&path) => {}
            Ok(path) => found.push(Source::File(path)),
            Err(error) => found.push(Source::Fault(error.to_string())),
        }
    }
    if found.is_empty() {
        found.push(Source::Fault(format!("{} holds no .epd, .fen or .pgn file", folder.display())));
    }
    found
}

/// The first board or tag at the `start` of a file tells its kind, whatever its name is.
fn is_pgn(path: &Path, start: &str) -> bool {
    let lines = || start.split(['\n', '\r']).map(str::trim_start);
    let is_tag = |line: &str| line.starts_with('[') && line.contains('"');
    match lines().find(|line| epd::begins_with_board(line) || is_tag(line)) {
        Some(line) => is_tag(line),
        None => has_extension(path, "pgn") || lines().any(|line| line.starts_with("1.")),
    }
}

struct Reading<'a> {
    take: &'a mut dyn FnMut(Item) -> io::Result<()>,
    variant: Variant,
    /// The length of the sources that are done.
    bytes_before: u64,
}

impl Reading<'_> {
    fn read_file(&mut self, path: &Path) -> io::Result<()> {
        let mut input = BufReader::new(open(path)?);
        let file = Origin { file: Some(path.display().to_string()), ..Origin::default() };
        let found = if is_pgn(path, &decode(input.fill_buf()?)) {
            self.read_pgn(input, &file)?
        } else {
            self.read_epd(input, &file)?
        };
        if found == 0 { Err(io::Error::other("it holds no position")) } else { Ok(()) }
    }

    /// Returns the number of records, good or bad.
    fn read_epd(&mut self, input: impl Read, file: &Origin) -> io::Result<u64> {
        let mut reader = epd::Reader::new(input, self.variant);
        let mut records = 0;
        while let Some(record) = reader.next_record()? {
            let origin = Origin { line: Some(reader.line()), ..file.clone() };
            let name = origin.to_string();
            self.give_record(record, origin, &name, reader.bytes_read())?;
            records += 1;
        }
        self.bytes_before += reader.bytes_read();
        Ok(records)
    }

    fn give_record(
        &mut self,
        record: Result<Record, epd::Error>,
        origin: Origin,
        name: &str,
        end: u64,
    ) -> io::Result<()> {
        let (problem, record) = match record.and_then(|record| Ok((record.problem()?, record))) {
            Ok(whole) => whole,
            Err(cause) => return (self.take)(Item::Fault(format!("{name}: {cause}"))),
        };
        for repair in &record.repairs {
            (self.take)(Item::Remark(format!("{name}: {repair}")))?;
        }
        let (game, bytes_read) = (Game::new(record.position), self.bytes_before + end);
        (self.take)(Item::Task(Box::new(Task {
            origin,
            game,
            record,
            problem,
            played: None,
            bytes_read,
        })))
    }

    /// Returns the number of games, good or bad. A damaged one is analysed as far as it goes.
    fn read_pgn(&mut self, input: impl BufRead, file: &Origin) -> io::Result<u64> {
        let mut reader = pgn::Reader::new(input);
        let (mut games, mut start) = (0, 0);
        while let Some(entry) = reader.next().transpose()? {
            if entry.as_ref().is_err_and(|damaged| damaged.is_continuation) {
                continue;
            }
            games += 1;
            let at = |line| Origin { line: Some(line), ..file.clone() };
            for warning in reader.warnings() {
                (self.take)(Item::Remark(format!("{}: {}", at(warning.line), warning.cause)))?;
            }
            if let Err(damaged) = &entry {
                (self.take)(Item::Fault(format!("{}: {}", at(damaged.line), damaged.cause)))?;
            }
            if let Some(record) =
                entry.map_or_else(|damaged| damaged.readable, |record| Some(record.into()))
            {
                let origin = Origin { game: Some(games), ..file.clone() };
                self.give_game(&record, &origin, start, reader.bytes_read())?;
            }
            start = reader.bytes_read();
        }
        self.bytes_before += reader.bytes_read();
        Ok(games)
    }

    /// Each position of the main line, the last included. The game lies between the bytes `start`
    /// and `end`.
    fn give_game(
        &mut self,
        pgn: &pgn::Record,
        origin: &Origin,
        start: u64,
        end: u64,
    ) -> io::Result<()> {
        let players = pgn.known_tag("White").zip(pgn.known_tag("Black"));
        let title = players.map(|(white, black)| format!("{white} - {black}"));
        let whole = pgn.game();
        let count = whole.history().len() as u64 + 1;
        let mut game = Game::new(pgn.start);
        for (ply, played) in whole.history().iter().map(|&(_, mv)| mv).chain([None]).enumerate() {
            let mut record = Record::new(*game.position());
            title.iter().for_each(|title| record.set_text("id", title));
            played.iter().for_each(|&mv| record.set_line("sm", &[mv]));
            let bytes_read = self.bytes_before + start + (end - start) * (ply as u64 + 1) / count;
            let origin = Origin { ply: Some(ply), ..origin.clone() };
            let task =
                Task { origin, game: game.clone(), record, problem: None, played, bytes_read };
            (self.take)(Item::Task(Box::new(task)))?;
            match played {
                Some(mv) => game.play(mv),
                None if game.pass() => {}
                None => break,
            }
        }
        Ok(())
    }
}
