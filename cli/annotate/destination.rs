//! Where the reviewed games go, and what keeps that from costing the user any text.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use portcullis_coach::keeps_notes_of;
use portcullis_engine::file::Replacement;
use portcullis_engine::notation::pgn::{Entry, Reader};
use same_file::Handle;

use crate::arguments::is_same_file;
use crate::input::STDIN;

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

    /// Whether the games go to this file, now or in the end.
    pub fn is(&self, path: &Path) -> bool {
        self.feeds(path) || matches!(self, Self::File(own, _) if is_same_file(own, path))
    }

    /// Whether what is written would be read again from `input`, as after `>>` in a shell.
    pub fn feeds(&self, input: &Path) -> bool {
        let input = match input {
            _ if input == STDIN => Handle::stdin(),
            _ if input.is_file() => Handle::from_path(input),
            // Opening a pipe would wait for its writer.
            _ => return false,
        };
        let output = match self {
            Self::Stdout(_) => Handle::stdout(),
            Self::File(_, file) => file.file().try_clone().and_then(Handle::from_file),
        };
        let (Ok(input), Ok(output)) = (input, output) else { return false };
        input == output && input.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
    }

    /// Puts a file in place. The old one is kept beside it, unless the new one provably has all of
    /// it. `may_be_misread` says that it was an input whose encoding is in doubt.
    pub fn finish(self, may_be_misread: bool) -> Result<()> {
        let Self::File(path, file) = self else { return Ok(()) };
        let path = path.display();
        let backup = file
            .commit_with_backup(|old, new| keeps_all(new, old).unwrap_or(false))
            .with_context(|| format!("cannot replace {path}"))?;
        let Some(backup) = backup.as_deref().map(Path::display) else { return Ok(()) };
        crate::warn(format_args!(
            "{path} has been replaced; since it may have held something that the new file lacks, \
             the old one is kept as {backup}"
        ));
        if may_be_misread {
            crate::warn(format_args!(
                "to get wrong names back, review {backup} with --encoding, as in \
                 '--encoding windows-1250'; convert a DOS file first, as with \
                 'iconv -f cp850 -t utf-8'"
            ));
        }
        Ok(())
    }
}

/// Whether the `old` file is read beyond doubt, and its every entry is in the `new` one, in order.
fn keeps_all(new: &Path, old: &Path) -> io::Result<bool> {
    let mut old = Reader::new(BufReader::new(File::open(old)?));
    let mut new = Reader::new(BufReader::new(File::open(new)?));
    while let Some(wanted) = old.next_entry()? {
        if !old.is_verbatim(&wanted) {
            return Ok(false);
        }
        let mut is_found = matches!(&wanted, Entry::Text(text) if words(text).next().is_none());
        while !is_found {
            let Some(candidate) = new.next_entry()? else { return Ok(false) };
            is_found = keeps(&candidate, &wanted);
        }
    }
    Ok(true)
}

fn keeps(new: &Entry, old: &Entry) -> bool {
    match (new, old) {
        (Entry::Game(new), Entry::Game(old)) => keeps_notes_of(new, old),
        (Entry::Text(new), Entry::Text(old)) => words(new).eq(words(old)),
        (Entry::Damaged(new), Entry::Damaged(old)) => words(&new.text).eq(words(&old.text)),
        _ => false,
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').split_whitespace()
}
