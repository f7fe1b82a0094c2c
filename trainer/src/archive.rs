//! A file of games that can be added to, and that survives a kill.

use std::fs::File;
use std::io::{BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::record::Record;

/// Visits every whole game of a file, and returns the number of bytes that they fill.
pub fn read(path: &Path, visit: impl FnMut(Record)) -> Result<u64> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    read_open(&file, path, visit)
}

/// The whole games of several files.
pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Record>> {
    let mut games = Vec::new();
    for path in paths {
        read(path, |record| games.push(record))?;
    }
    Ok(games)
}

/// So many games from a place in a file that has been read before.
pub fn read_at(path: &Path, offset: u64, games: usize) -> Result<Vec<Record>> {
    let read = || {
        let mut input = BufReader::new(File::open(path)?);
        input.seek(SeekFrom::Start(offset))?;
        (0..games)
            .map(|_| Record::read(&mut input)?.context("it has shrunk"))
            .collect::<Result<_>>()
    };
    read().with_context(|| format!("cannot read {} again", path.display()))
}

fn read_open(file: &File, path: &Path, mut visit: impl FnMut(Record)) -> Result<u64> {
    let mut input = BufReader::with_capacity(1 << 20, file);
    let mut offset = 0;
    let context = |offset| format!("{} has no valid game at byte {offset}", path.display());
    while let Some(record) = Record::read(&mut input).with_context(|| context(offset))? {
        offset += record.size();
        visit(record);
    }
    Ok(offset)
}

/// The one writer of a file of games.
pub struct Appender(File);

impl Appender {
    /// Opens or creates a file, and drops a last game that was cut short. Any other kind of file is
    /// left alone.
    pub fn open(path: &Path) -> Result<Self> {
        let options = File::options().read(true).write(true).create(true).truncate(false).clone();
        let mut file =
            options.open(path).with_context(|| format!("cannot open {}", path.display()))?;
        ensure!(file.try_lock().is_ok(), "another run is writing to {}", path.display());
        let whole = read_open(&file, path, drop)?;
        ensure!(
            whole > 0 || file.metadata()?.len() == 0,
            "{} does not begin with a whole game",
            path.display()
        );
        file.set_len(whole)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self(file))
    }

    pub fn append(&mut self, record: &Record) -> Result<()> {
        self.0.write_all(&record.to_bytes()).context("cannot write a game")
    }
}
