//! The analysis file on disk. It is only ever appended to, a whole line in one write, so neither a
//! kill nor another engine can damage what it holds.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;
use std::{fmt, path};

use super::index::Index;
use crate::file::refuse_irregular;
use crate::notation::epd::Record;

/// So much of a file shows what kind it is.
const SAMPLE_BYTES: usize = 1024;

/// A file's length, and when it was last changed.
type Stamp = (u64, Option<SystemTime>);

/// A file of EPD that keeps deep results. Any number of searches and programs may share one.
pub struct AnalysisFile {
    path: PathBuf,
    last_read: Mutex<(Option<Stamp>, Arc<Index>)>,
}

impl AnalysisFile {
    /// Reads the file, or creates it. It refuses one that lines of EPD would damage.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = Self { path: path::absolute(path)?, last_read: Mutex::default() };
        if !path.exists() {
            file.open_to_append()?;
        }
        file.index()?;
        Ok(file)
    }

    /// What the file holds now.
    pub(super) fn index(&self) -> io::Result<Arc<Index>> {
        let (last_stamp, index) =
            &mut *self.last_read.lock().unwrap_or_else(PoisonError::into_inner);
        refuse_irregular(&self.path)?;
        let found = match fs::metadata(&self.path) {
            // The user has started afresh.
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Arc::default()),
            found => found?,
        };
        let stamp = Some((found.len(), found.modified().ok()));
        if stamp != *last_stamp {
            let mut file = File::open(&self.path)?;
            let mut text = Vec::new();
            (&file).take(SAMPLE_BYTES as u64).read_to_end(&mut text)?;
            refuse_other_kinds(&text)?;
            file.read_to_end(&mut text)?;
            *index = Arc::new(index.updated(text));
            *last_stamp = stamp;
        }
        Ok(Arc::clone(index))
    }

    /// Opens the file anew each time, since an editor may have replaced it.
    pub(super) fn append(&self, record: &Record) -> io::Result<()> {
        let mut file = self.open_to_append()?;
        let mut last = *b"\n";
        if file.metadata()?.len() > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        let gap = if last == *b"\n" { "" } else { "\n" };
        file.write_all(format!("{gap}{record}\n").as_bytes())
    }

    fn open_to_append(&self) -> io::Result<File> {
        refuse_irregular(&self.path)?;
        OpenOptions::new().read(true).append(true).create(true).open(&self.path)
    }
}

impl fmt::Debug for AnalysisFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

fn refuse_other_kinds(start: &[u8]) -> io::Result<()> {
    let text = String::from_utf8_lossy(start);
    let is_tag = |line: &str| line.starts_with('[') && line.contains(" \"");
    if start.contains(&0) {
        Err(io::Error::other(
            "it is binary or UTF-16, and an analysis file is plain text, such as UTF-8",
        ))
    } else if text.trim_start_matches('\u{feff}').lines().any(is_tag) {
        Err(io::Error::other("it holds PGN, and an analysis file holds EPD"))
    } else {
        Ok(())
    }
}
