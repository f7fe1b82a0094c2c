//! Where the reviewed games go, and what keeps that from costing the user any games.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use portcullis_engine::notation::Encoding;
use portcullis_engine::notation::pgn::{Entry, Reader};
use same_file::Handle;

use crate::replacement::{Replacement, back_up};

pub enum Destination {
    Stdout(io::Stdout),
    /// Nothing is replaced until the whole of the new file has been written, so the input may also
    /// be the output.
    File(PathBuf, Replacement),
}

impl Destination {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::Stdout(io::stdout())) };
        let file =
            Replacement::begin(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self::File(path.to_owned(), file))
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::File(_, file) => file,
        }
    }

    /// Whether what is written would be read again from `input`, or else from standard input, as
    /// after `>>` in a shell.
    pub fn feeds(&self, input: Option<&File>) -> bool {
        let identify = |file: &File| file.try_clone().and_then(Handle::from_file);
        let output = match self {
            Self::Stdout(_) => Handle::stdout(),
            Self::File(_, file) => identify(file.file()),
        };
        let (Ok(input), Ok(output)) = (input.map_or_else(Handle::stdin, identify), output) else {
            return false;
        };
        input == output && input.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
    }

    /// Puts a file in place. The old one, whose encoding may be known, is kept beside it if it held
    /// anything that the new one lacks.
    pub fn finish(self, old_encoding: Option<&'static Encoding>) -> Result<()> {
        let Self::File(path, file) = self else { return Ok(()) };
        let mut backup = None;
        file.commit_after(|old, new| {
            if fs::exists(old)? && !is_covered(old, old_encoding, new).unwrap_or(false) {
                backup = Some(back_up(old)?);
            }
            Ok(())
        })
        .context("cannot write the games")?;
        if let Some(backup) = backup {
            crate::warn(format_args!(
                "{} held other games or text, and has been replaced; the old file is kept as {}",
                path.display(),
                backup.display()
            ));
        }
        Ok(())
    }
}

/// Whether every entry of the `old` file is in the `new` one, in the same order.
fn is_covered(old: &Path, old_encoding: Option<&'static Encoding>, new: &Path) -> io::Result<bool> {
    let mut old = Reader::with_encoding(BufReader::new(File::open(old)?), old_encoding);
    let mut new = Reader::new(BufReader::new(File::open(new)?));
    while let Some(wanted) = old.next_entry()? {
        let mut is_found = matches!(&wanted, Entry::Text(text) if text.trim().is_empty());
        while !is_found {
            let Some(candidate) = new.next_entry()? else { return Ok(false) };
            is_found = covers(&candidate, &wanted);
        }
    }
    Ok(true)
}

/// A game covers another with the same moves if it has all of its tags, whatever their notes.
fn covers(new: &Entry, old: &Entry) -> bool {
    match (new, old) {
        (Entry::Game(new), Entry::Game(old)) => {
            old.tags.iter().all(|tag| new.tags.contains(tag)) && new.game() == old.game()
        }
        (Entry::Text(new), Entry::Text(old)) => new.split_whitespace().eq(old.split_whitespace()),
        (Entry::Damaged(new), Entry::Damaged(old)) => {
            new.text.trim_ascii() == old.text.trim_ascii()
        }
        _ => false,
    }
}
