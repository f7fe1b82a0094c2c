//! The file that a game is saved in. It is only ever replaced when it holds just what was last
//! written to it.

use std::fs;
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use portcullis_engine::notation::pgn::Reader;

use super::sheet::Sheet;
use crate::replacement::write_atomically;

pub struct SaveFile {
    pub path: PathBuf,
    /// What it should hold now.
    contents: String,
}

impl SaveFile {
    pub fn create(path: &Path) -> Result<Self> {
        let file = Self { path: path.to_owned(), contents: String::new() };
        ensure!(
            file.is_untouched()?,
            "{} already exists; carry it on with --resume, or choose another name",
            path.display()
        );
        Ok(file)
    }

    /// Reads a game, and chooses where it will be saved: in `new_path` if that is another file, or
    /// else in place.
    pub fn resume(path: &Path, new_path: Option<&Path>) -> Result<(Sheet, Self)> {
        let unreadable = || format!("cannot resume {}", path.display());
        let mut games = Reader::new(BufReader::new(fs::File::open(path).with_context(unreadable)?));
        let Some(first) = games.next() else { bail!("{} holds no game", path.display()) };
        let sheet = Sheet::from_record(&first.with_context(unreadable)?.with_context(unreadable)?);
        ensure!(games.next().is_none(), "{} holds more than one game", path.display());
        if let Some(new_path) =
            new_path.filter(|new_path| !crate::arguments::is_same_file(path, new_path))
        {
            return Ok((sheet, Self::create(new_path)?));
        }
        let file = Self { path: path.to_owned(), contents: sheet.to_record().to_string() };
        let advice = "holds more than a game as 'play' saves it; add --save with a new file, so that nothing is lost";
        ensure!(file.is_untouched()?, "{} {advice}", path.display());
        Ok((sheet, file))
    }

    pub fn write(&mut self, sheet: &Sheet) -> Result<()> {
        let contents = sheet.to_record().to_string();
        ensure!(
            self.is_untouched()?,
            "{} has been changed by something else, and is left alone",
            self.path.display()
        );
        write_atomically(&self.path, contents.as_bytes())
            .with_context(|| format!("cannot save to {}", self.path.display()))?;
        self.contents = contents;
        Ok(())
    }

    /// An editor may have changed the line ends, which loses nothing.
    fn is_untouched(&self) -> Result<bool> {
        let found = match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
            Ok(metadata)
                if !metadata.is_file() || metadata.len() > 2 * self.contents.len() as u64 =>
            {
                return Ok(false);
            }
            _ => fs::read(&self.path)
                .with_context(|| format!("cannot read {}", self.path.display()))?,
        };
        Ok(String::from_utf8_lossy(&found)
            .trim_start_matches('\u{feff}')
            .split_whitespace()
            .eq(self.contents.split_whitespace()))
    }
}
