//! Replacing a file whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use portcullis_engine::random::Random;

/// Replaces a file's contents so that, whenever the process is killed, it holds either all the old
/// or all the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = Replacement::begin(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// New contents for a file, which take its place only when they are complete. Dropping it leaves
/// the file alone.
#[derive(Debug)]
pub struct Replacement {
    file: File,
    /// The file being written and the one that it will replace; `None` for a device or pipe, which
    /// is written directly.
    paths: Option<(PathBuf, PathBuf)>,
}

impl Replacement {
    /// Starts to write beside `path`, or beside the file that it links to.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.is_some() {
            // This also refuses a file that is write-protected, which renaming would not.
            let file = File::options().append(true).open(path)?;
            // These may lead to a file that the shell has opened for us to add to.
            let is_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
                .iter()
                .any(|name| path.starts_with(name));
            if is_stream || !file.metadata()?.is_file() {
                return Ok(Self { file, paths: None });
            }
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let draft =
            target.with_added_extension(format!("{:x}.tmp", Random::unpredictable().bits() as u32));
        let replacement = Self { file: File::create_new(&draft)?, paths: Some((draft, target)) };
        existing.map_or(Ok(()), |old| replacement.file.set_permissions(old.permissions()))?;
        Ok(replacement)
    }

    /// Puts the new contents in place. If they are complete but cannot be moved there, they stay
    /// beside it.
    pub fn commit(mut self) -> io::Result<()> {
        if self.paths.is_some() {
            self.file.sync_all()?;
        }
        let Some((draft, target)) = self.paths.take() else { return Ok(()) };
        let kept = |error| {
            io::Error::other(format!("{error}; what was written is in {}", draft.display()))
        };
        fs::rename(&draft, target).map_err(kept)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        if let Some((draft, _)) = &self.paths
            && let Err(error) = fs::remove_file(draft)
        {
            log::warn!("cannot remove {}: {error}", draft.display());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finished_contents_that_cannot_be_put_in_place_are_kept_and_named() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = Replacement::begin(&folder.path().join("games")).unwrap();
        file.write_all(b"hours of work").unwrap();
        fs::create_dir_all(folder.path().join("games/in the way")).unwrap();
        let error = file.commit().unwrap_err().to_string();
        assert_eq!(fs::read(error.split_once(" is in ").unwrap().1).unwrap(), b"hours of work");
    }
}
