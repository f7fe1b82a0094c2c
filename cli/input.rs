//! The PGN files and folders that a command is given. It reads them in order, and tells of whatever
//! is amiss in them.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use portcullis_engine::file::pgn_files;
use portcullis_engine::notation::Encoding;
use portcullis_engine::notation::pgn::{Damaged, Entry, Reader};

/// The name that stands for standard input.
pub const STDIN: &str = "-";

/// The arguments that name them.
#[derive(clap::Args)]
pub struct Input {
    /// PGN files, folders of them, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The encoding of whatever is not UTF-8, such as windows-1251 [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = read_encoding)]
    encoding: Option<&'static Encoding>,
}

/// The files that were found, and what has been read of them.
pub struct Files {
    pub paths: Vec<PathBuf>,
    /// Those whose names and comments may have been decoded wrongly.
    pub doubtful: Vec<PathBuf>,
    /// It counts bytes of input, since the number of games is not known until the end. Whoever
    /// works on the entries moves it on.
    pub progress: ProgressBar,
    encoding: Option<&'static Encoding>,
    /// The one path that was given, if there was only one.
    only_name: Option<PathBuf>,
    bytes_read: u64,
    /// The games that were read, whole or in part.
    games: u64,
    cut_games: u64,
    unread_games: u64,
    unread_paths: u64,
}

impl Input {
    /// Finds each file once. A folder gives the `.pgn` files at any depth within it, by name and
    /// through links, but not hidden ones, nor any that `is_output`.
    pub fn find(&self, is_output: impl Fn(&Path) -> bool) -> Result<Files> {
        let mut files = Files {
            paths: Vec::new(),
            doubtful: Vec::new(),
            progress: ProgressBar::hidden(),
            encoding: self.encoding,
            only_name: if let [path] = &self.paths[..] { Some(path.clone()) } else { None },
            bytes_read: 0,
            games: 0,
            cut_games: 0,
            unread_games: 0,
            unread_paths: 0,
        };
        for path in &self.paths {
            if path != STDIN && path.is_dir() {
                files.add_folder(path, &is_output)?;
            } else {
                files.paths.push(path.clone());
            }
        }
        let mut seen = HashSet::new();
        files.paths.retain(|path| seen.insert(path.canonicalize().unwrap_or(path.clone())));
        files.progress = progress_bar(files.paths.iter().map(|path| length_of(path)).sum())?;
        Ok(files)
    }
}

impl Files {
    fn add_folder(&mut self, folder: &Path, is_output: impl Fn(&Path) -> bool) -> Result<()> {
        let found = self.paths.len();
        for file in pgn_files(folder) {
            match file {
                Ok(path) if is_output(&path) => {}
                Ok(path) => self.paths.push(path),
                Err(error) => {
                    self.unread_paths += 1;
                    self.warn(error);
                }
            }
        }
        if self.paths.len() == found {
            self.pass_over(anyhow!("{} holds no .pgn file", folder.display()))?;
        }
        Ok(())
    }

    /// Gives `take` each entry, and the bytes of input up to its end. A damaged game comes as a game
    /// as far as it goes, if it goes anywhere.
    pub fn read(&mut self, mut take: impl FnMut(Entry, u64) -> Result<()>) -> Result<()> {
        for path in self.paths.clone() {
            match open(&path).with_context(|| unreadable(&path)) {
                Ok(bytes) => self.read_file(&path, bytes, &mut take)?,
                Err(error) => self.pass_over(error)?,
            }
        }
        Ok(())
    }

    fn read_file(
        &mut self,
        path: &Path,
        bytes: impl Read,
        take: &mut impl FnMut(Entry, u64) -> Result<()>,
    ) -> Result<()> {
        let mut reader = Reader::with_encoding(BufReader::new(bytes), self.encoding);
        let games_before = self.games + self.unread_games;
        loop {
            let entry = match reader.next_entry().with_context(|| unreadable(path)) {
                Ok(Some(entry)) => entry,
                Ok(None) => break,
                Err(error) if self.games + self.unread_games > games_before => return Err(error),
                Err(error) => return self.pass_over(error),
            };
            reader.warnings().iter().for_each(|warning| self.warn_of(path, warning));
            take(self.count(path, entry), self.bytes_read + reader.bytes_read())?;
        }
        self.bytes_read += reader.bytes_read();
        if let Some(warning) = reader.encoding_warning() {
            self.warn_of(path, format_args!("{warning}; if names look wrong, give --encoding"));
            self.doubtful.push(path.to_owned());
        }
        if self.games + self.unread_games == games_before {
            self.pass_over(anyhow!("{} holds no game that can be read", path.display()))?;
        }
        Ok(())
    }

    fn count(&mut self, path: &Path, entry: Entry) -> Entry {
        match entry {
            Entry::Game(_) => self.games += 1,
            Entry::Damaged(Damaged { line, cause, readable: Some(record), .. }) => {
                self.warn_of(
                    path,
                    format_args!("line {line}: {cause}; the game is read up to there"),
                );
                self.games += 1;
                self.cut_games += 1;
                return Entry::Game(*record);
            }
            Entry::Damaged(ref damaged) if !damaged.is_continuation => {
                self.warn_of(path, damaged);
                self.unread_games += 1;
            }
            _ => {}
        }
        entry
    }

    /// A path that cannot be used does not cost the others, if there are any.
    fn pass_over(&mut self, error: anyhow::Error) -> Result<()> {
        if self.only_name.is_some() && self.paths.len() <= 1 {
            return Err(error);
        }
        self.unread_paths += 1;
        self.warn(format_args!("{error:#}"));
        Ok(())
    }

    fn warn_of(&self, path: &Path, what: impl Display) {
        if path == STDIN {
            self.warn(what);
        } else {
            self.warn(format_args!("{}: {what}", path.display()));
        }
    }

    fn warn(&self, sentence: impl Display) {
        self.progress.suspend(|| crate::warn(sentence.to_string().replace(char::is_control, "?")));
    }

    /// Fails if not one game was read.
    pub fn ensure_some_game(&self) -> Result<()> {
        match &self.only_name {
            _ if self.games > 0 => Ok(()),
            Some(name) => bail!("{} holds no game that can be read", name.display()),
            None => bail!("there is no game that can be read"),
        }
    }

    /// Fails if any move that may have been played was not read. Call it when the work is done.
    pub fn ensure_all_read(&self) -> Result<()> {
        let all = self.games + self.unread_games;
        let losses = [
            (self.cut_games, format!("of {all} games could be read only in part")),
            (self.unread_games, format!("of {all} games could not be read")),
            (self.unread_paths, "of the files and folders gave no games".to_owned()),
        ];
        let losses = losses.iter().filter(|(count, _)| *count > 0);
        let told: Vec<_> = losses.map(|(count, what)| format!("{count} {what}")).collect();
        ensure!(told.is_empty(), "{}", told.join(", and "));
        Ok(())
    }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == STDIN { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

fn unreadable(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// In bytes. A pipe has none.
pub fn length_of(path: &Path) -> Option<u64> {
    Some(path.metadata().ok().filter(|found| found.is_file())?.len())
}

/// A bar for so many bytes of input, or a spinner if that is not known.
pub fn progress_bar(length: Option<u64>) -> Result<ProgressBar> {
    let (progress, template) = match length {
        Some(length) => (ProgressBar::new(length), "{wide_bar} {percent}%, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes} done"),
    };
    Ok(progress
        .with_style(ProgressStyle::with_template(template)?)
        .with_finish(ProgressFinish::AndClear))
}

pub fn read_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or(
        "name an encoding, such as windows-1252, windows-1251, iso-8859-2, shift_jis or utf-16le; \
         convert from any other first, as with 'iconv -f cp850 -t utf-8'",
    )
}
