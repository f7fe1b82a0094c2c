//! The file of puzzles.

use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use portcullis_coach::drill::Deck;
use portcullis_engine::file::{Replacement, open_regular};
use portcullis_engine::notation::decode;

pub struct DeckFile<'a>(pub &'a Path);

impl DeckFile<'_> {
    pub fn read(&self) -> Result<Deck> {
        let read = || {
            let mut bytes = Vec::new();
            open_regular(self.0)?.read_to_end(&mut bytes)?;
            Deck::read(&String::from_utf8(bytes).unwrap_or_else(|error| decode(error.as_bytes())))
        };
        read().with_context(|| format!("cannot read {}", self.0.display()))
    }

    /// The same, but a file that does not exist is empty.
    pub fn read_or_begin(&self) -> Result<Deck> {
        if self.0.exists() { self.read() } else { Ok(Deck::default()) }
    }

    /// Changes the file as it is now, so that whatever has been saved into it meanwhile stays. It is
    /// written in UTF-8; if it was not in that, the old one is kept beside it.
    pub fn change<T>(&self, change: impl FnOnce(&mut Deck) -> T) -> Result<T> {
        let unwritable = || format!("cannot write {}", self.0.display());
        let mut file = Replacement::begin(self.0).with_context(unwritable)?;
        let mut deck = self.read_or_begin()?;
        let old = deck.to_string();
        let outcome = change(&mut deck);
        let new = deck.to_string();
        if new == old && self.0.exists() {
            return Ok(outcome);
        }
        let write = || -> io::Result<_> {
            file.write_all(new.as_bytes())?;
            file.commit_with_backup(|old, _| std::fs::read_to_string(old).is_ok())
        };
        if let Some(backup) = write().with_context(unwritable)? {
            let (path, backup) = (self.0.display(), backup.display());
            crate::warn(format_args!("{path} is now in UTF-8; the old one is kept as {backup}"));
        }
        Ok(outcome)
    }
}
