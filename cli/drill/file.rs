//! The file of puzzles.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use portcullis_coach::drill::Deck;
use portcullis_engine::file::{Replacement, open_regular};
use portcullis_engine::notation::Encoding;

/// A file that puzzles are added to.
pub struct DeckFile<'a>(pub &'a Path);

impl DeckFile<'_> {
    /// A file that does not exist is empty.
    pub fn read_or_begin(&self) -> Result<Deck> {
        if self.0.exists() { read(self.0, None) } else { Ok(Deck::default()) }
    }

    /// Changes the file as it is now, so that whatever has been saved into it meanwhile stays.
    pub fn change<T>(&self, change: impl FnOnce(&mut Deck) -> T) -> Result<T> {
        let file = Replacement::begin(self.0).with_context(|| unwritable(self.0))?;
        let mut deck = self.read_or_begin()?;
        let old = deck.to_string();
        let outcome = change(&mut deck);
        if deck.to_string() != old || !self.0.exists() {
            write(self.0, file, &deck)?;
        }
        Ok(outcome)
    }
}

/// A file that is being practised, with what it held when it was last seen. That is enough to keep
/// the progress if the file goes away.
pub struct PractisedFile {
    path: PathBuf,
    encoding: Option<&'static Encoding>,
    pub deck: Deck,
    is_written: bool,
}

impl PractisedFile {
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        Ok(Self { path: path.to_owned(), encoding, deck: read(path, encoding)?, is_written: false })
    }

    /// Changes the file as it is now, so that whatever has been saved into it meanwhile stays. If
    /// it has gone it is written again, and if that fails the deck goes to a new file.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Deck) -> T) -> Result<T> {
        let file = Replacement::begin(&self.path).with_context(|| unwritable(&self.path));
        let has_gone = !self.path.exists();
        let file =
            file.and_then(|file| if has_gone { Ok(file) } else { self.refresh().map(|()| file) });
        let outcome = change(&mut self.deck);
        match file.and_then(|file| write(&self.path, file, &self.deck)) {
            Ok(()) if has_gone => crate::warn(format_args!(
                "{} has been moved or deleted, so it is written again, with today's progress",
                self.path.display()
            )),
            Ok(()) => {}
            Err(error) => {
                self.path = write_elsewhere(&self.deck).with_context(|| format!("{error:#}"))?;
                let path = self.path.display();
                crate::warn(format_args!(
                    "{error:#}; the puzzles and their progress are in {path}"
                ));
            }
        }
        self.is_written = true;
        Ok(outcome)
    }

    /// Writes the progress again, if another program has saved the file since it was last written.
    pub fn finish(&mut self) -> Result<()> {
        if self.is_written && self.path.exists() && self.has_changed() {
            self.change(|_| ())?;
        }
        Ok(())
    }

    /// A large file takes far longer to parse than to compare.
    fn has_changed(&self) -> bool {
        read_bytes(&self.path).ok() != Some(self.deck.to_string().into_bytes())
    }

    fn refresh(&mut self) -> Result<()> {
        if self.has_changed() {
            let earlier = std::mem::replace(&mut self.deck, read(&self.path, self.encoding)?);
            self.deck.restore_progress(&earlier, super::today());
        }
        Ok(())
    }
}

pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Deck> {
    (read_bytes(path).and_then(|bytes| Deck::read_with_encoding(&bytes, encoding)))
        .with_context(|| format!("cannot read {}", path.display()))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_regular(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// It writes UTF-8. If the old file was not in that, it is kept beside the new one.
fn write(path: &Path, mut file: Replacement, deck: &Deck) -> Result<()> {
    file.write_all(deck.to_string().as_bytes()).with_context(|| unwritable(path))?;
    let backup = file.commit_with_backup(|old, _| std::fs::read_to_string(old).is_ok());
    if let Some(backup) = backup.with_context(|| unwritable(path))? {
        let (path, backup) = (path.display(), backup.display());
        crate::warn(format_args!("{path} is now in UTF-8; the old one is kept as {backup}"));
    }
    Ok(())
}

/// Writes a new file in the working folder, or else among the temporary files.
fn write_elsewhere(deck: &Deck) -> io::Result<PathBuf> {
    let mut names = tempfile::Builder::new();
    names.prefix("puzzles-").suffix(".pgn");
    let mut file = names.tempfile_in(".").or_else(|_| names.tempfile())?;
    file.write_all(deck.to_string().as_bytes())?;
    Ok(file.keep()?.1)
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
