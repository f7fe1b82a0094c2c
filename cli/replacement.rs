//! Replacing a file whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// More symbolic links in a row than this are a loop.
const MAX_LINKS: usize = 40;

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
    /// It has no name until it is complete, so a process that is killed leaves no draft behind.
    file: File,
    /// The file that it will replace; `None` for a device or pipe, which is written directly.
    target: Option<PathBuf>,
}

impl Replacement {
    /// Starts to write beside `path`, or beside the file that it links to.
    pub fn begin(path: &Path) -> io::Result<Self> {
        if fs::exists(path)? {
            // This also refuses a file that is write-protected, which renaming would not.
            let file = File::options().append(true).open(path)?;
            // These may lead to a file that the shell has opened for us to add to.
            let is_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
                .iter()
                .any(|name| path.starts_with(name));
            if is_stream || !file.metadata()?.is_file() {
                return Ok(Self { file, target: None });
            }
        }
        let target = follow_links(path)?;
        Ok(Self { file: tempfile::tempfile_in(folder(&target))?, target: Some(target) })
    }

    /// What is being written to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts the new contents in place. If they are complete but cannot be moved there, they stay
    /// beside it.
    pub fn commit(self) -> io::Result<()> {
        self.commit_after(|_, _| Ok(()))
    }

    /// Commits if `last_look` succeeds, which is given the paths of the old and the new contents.
    pub fn commit_after(
        mut self,
        last_look: impl FnOnce(&Path, &Path) -> io::Result<()>,
    ) -> io::Result<()> {
        let Some(target) = self.target else { return Ok(()) };
        self.file.rewind()?;
        let (_, draft) = copy_beside(&target, &mut self.file)?.keep()?;
        last_look(&target, &draft).and_then(|()| fs::rename(&draft, &target)).map_err(|error| {
            io::Error::other(format!("{error}; what was written is in {}", draft.display()))
        })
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

/// Copies a file to the first free name of `NAME.bak`, `NAME.2.bak` and so on, and returns that.
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let mut copy = copy_beside(path, &mut File::open(path)?)?;
    let mut backup = path.with_added_extension("bak");
    for number in 2.. {
        match copy.persist_noclobber(&backup) {
            Ok(_) => break,
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => copy = failure.file,
            Err(failure) => return Err(failure.error),
        }
        backup = path.with_added_extension(format!("{number}.bak"));
    }
    Ok(backup)
}

/// Writes `contents` through to the disk, with the permissions of `target` or of any new file.
fn copy_beside(target: &Path, contents: &mut File) -> io::Result<NamedTempFile> {
    let mut copy = tempfile::Builder::new()
        .prefix("portcullis-")
        .suffix(".tmp")
        .make_in(folder(target), |path| File::create_new(path))?;
    if let Some(old) = fs::metadata(target).ok().filter(fs::Metadata::is_file) {
        copy.as_file().set_permissions(old.permissions())?;
    }
    io::copy(contents, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    Ok(copy)
}

/// The end of a chain of symbolic links, which need not exist yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { break };
        path = folder(&path).join(next);
    }
    Ok(path)
}

fn folder(absolute: &Path) -> &Path {
    absolute.parent().unwrap_or(absolute)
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
