//! Replacing a file whole.
//!
//! Whenever the process is killed or the power fails, the file holds either all the old or all the
//! new. Symbolic links are followed. Its permissions are kept, and so is its owner where the system
//! allows that.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// More symbolic links in a row than this are a loop.
const MAX_LINKS: usize = 40;
const BLOCK_BYTES: u64 = 64 << 10;

/// Replaces a file's contents, whatever they are, or creates it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = Replacement::begin(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Finds out, before the work is done, whether its result could be written. It changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    Replacement::begin(path).map(drop)
}

/// New contents for a file, which take its place only when they are complete, and only if nothing
/// else has written to it since [`Replacement::begin`]. Dropping it leaves the file alone.
#[derive(Debug)]
pub struct Replacement {
    /// It has no name until it is complete, so a process that is killed leaves no draft behind.
    file: File,
    /// `None` for a device or pipe, which is written directly.
    target: Option<Target>,
}

/// The file that will be replaced.
#[derive(Debug)]
struct Target {
    path: PathBuf,
    /// Of what it held at first; `None` if it did not exist.
    fingerprint: Option<u64>,
}

impl Replacement {
    /// Starts to write beside `path`, or beside the file that it links to. To change a file, call
    /// this before reading it.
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
        let path = follow_links(path)?;
        let file = tempfile::tempfile_in(folder(&path))?;
        Ok(Self { file, target: Some(Target { fingerprint: fingerprint(&path)?, path }) })
    }

    /// What is being written to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts the new contents in place. If they cannot go there, they stay beside it as `NAME.new`,
    /// which the error names.
    pub fn commit(self) -> io::Result<()> {
        self.commit_with_backup(|_, _| true).map(drop)
    }

    /// Commits, and keeps the old file as `NAME.bak`, `NAME.2.bak` and so on, which it returns.
    /// There is no backup only if `loses_nothing`, given the paths of the old and the new contents,
    /// says so.
    pub fn commit_with_backup(
        mut self,
        loses_nothing: impl FnOnce(&Path, &Path) -> bool,
    ) -> io::Result<Option<PathBuf>> {
        let Some(target) = self.target else { return Ok(None) };
        self.file.rewind()?;
        let draft = copy_beside(&target.path, &mut self.file)?;
        let outcome = match target.make_way(draft.path(), loses_nothing) {
            Ok(backup) => draft
                .persist(&target.path)
                .map(|_| backup)
                .map_err(|failure| target.set_aside(failure.file, &failure.error)),
            Err(error) => Err(target.set_aside(draft, &error)),
        };
        sync_folder(&target.path);
        outcome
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

impl Target {
    /// Makes sure that it can be replaced, and returns its backup if that takes one. The slow steps
    /// come first, so that only renaming follows the last look at it.
    fn make_way(
        &self,
        draft: &Path,
        loses_nothing: impl FnOnce(&Path, &Path) -> bool,
    ) -> io::Result<Option<PathBuf>> {
        let mut copy = None;
        if self.path.is_file() && !loses_nothing(&self.path, draft) {
            copy = Some(copy_beside(&self.path, &mut File::open(&self.path)?)?);
        }
        if fingerprint(&self.path)?.is_some_and(|now| Some(now) != self.fingerprint) {
            return Err(io::Error::other("something else has changed it, so it is left alone"));
        }
        let backup = copy.map(|copy| keep_as(copy, &self.path, "bak")).transpose()?;
        if backup.is_some() {
            sync_folder(&self.path);
        }
        Ok(backup)
    }

    /// Keeps a draft that `error` has barred from its place, and adds where to the error.
    fn set_aside(&self, draft: NamedTempFile, error: &io::Error) -> io::Error {
        io::Error::other(match keep_as(draft, &self.path, "new") {
            Ok(kept) => format!("{error}; what was written is in {}", kept.display()),
            Err(_) => error.to_string(),
        })
    }
}

/// A hash of a file's contents, or `None` if there is no such file. Its time would not do, since
/// some file systems keep that only to the second.
fn fingerprint(path: &Path) -> io::Result<Option<u64>> {
    let file = match super::open_regular(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    let mut hasher = DefaultHasher::new();
    let mut block = Vec::new();
    while (&file).take(BLOCK_BYTES).read_to_end(&mut block)? > 0 {
        hasher.write(&block);
        block.clear();
    }
    Ok(Some(hasher.finish()))
}

/// Writes `contents` through to the disk, with the owner and permissions of `target` or of any new
/// file.
fn copy_beside(target: &Path, contents: &mut File) -> io::Result<NamedTempFile> {
    let mut copy = tempfile::Builder::new()
        .prefix("portcullis-")
        .suffix(".tmp")
        .make_in(folder(target), |path| File::create_new(path))?;
    if let Some(old) = fs::metadata(target).ok().filter(fs::Metadata::is_file) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only the administrator may give a file away, but its owner may choose its group.
            let _ = fchown(&copy, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&copy, None, Some(old.gid())));
        }
        copy.as_file().set_permissions(old.permissions())?;
    }
    io::copy(contents, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    Ok(copy)
}

/// Gives a copy the first free name of `NAME.EXTENSION`, `NAME.2.EXTENSION` and so on.
fn keep_as(mut copy: NamedTempFile, name: &Path, extension: &str) -> io::Result<PathBuf> {
    let mut path = name.with_added_extension(extension);
    for number in 2.. {
        match copy.persist_noclobber(&path) {
            Ok(_) => break,
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => copy = failure.file,
            // The name may be too long to add to.
            Err(failure) => return Ok(failure.file.keep()?.1),
        }
        path = name.with_added_extension(format!("{number}.{extension}"));
    }
    Ok(path)
}

/// Makes the names beside a file last through a power cut. Not every system can.
fn sync_folder(path: &Path) {
    let _ = File::open(folder(path)).and_then(|folder| folder.sync_all());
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
    fn a_file_that_changed_or_appeared_is_left_alone_and_the_new_contents_are_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        for (theirs, kept) in [("appeared", "games.new"), ("Appeared", "games.2.new")] {
            let mut file = Replacement::begin(&path).unwrap();
            file.write_all(b"hours of work").unwrap();
            fs::write(&path, theirs).unwrap();
            let error = file.commit_with_backup(|_, _| false).unwrap_err().to_string();
            assert!(error.ends_with(kept), "{error}");
            assert_eq!(fs::read(folder.path().join(kept)).unwrap(), b"hours of work");
            assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }

    #[test]
    fn a_name_that_cannot_be_added_to_still_gets_its_backup() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("x".repeat(254));
        fs::write(&path, "old").unwrap();
        let backup = Replacement::begin(&path).unwrap().commit_with_backup(|_, _| false).unwrap();
        assert_eq!(fs::read(backup.unwrap()).unwrap(), b"old");
    }

    #[test]
    #[cfg(unix)]
    fn the_owner_and_permissions_are_kept() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        // Where this is not allowed, the file keeps the owner that it has.
        let _ = chown(&path, Some(1234), Some(1234));
        let rights = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).ok();
        let before = rights();
        write_atomically(&path, b"new").unwrap();
        assert_eq!((rights(), fs::read(&path).unwrap()), (before, b"new".to_vec()));
    }
}
