//! Writing the trainer's results and messages.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use portcullis_engine::eval::Network;
use tempfile::NamedTempFile;

/// More symbolic links in a row than any system follows.
const MAX_LINKS: usize = 64;

/// Prints a line. A closed output is no reason to lose hours of work, so it does not fail.
pub fn say(line: impl Display) {
    // The test harness captures only `println`.
    if cfg!(test) {
        return println!("{line}");
    }
    let _ = writeln!(io::stdout(), "{line}");
}

/// As [`say`], on standard error.
pub fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "portcullis-trainer: {line}");
}

/// An atomic write: whenever the process is killed, the file holds either all the old or all the
/// new. Links are followed, and the file keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Opening it refuses a file that is write-protected, which renaming would not.
    let permissions = match File::options().append(true).open(path) {
        Ok(mut device) if !device.metadata()?.is_file() => return device.write_all(bytes),
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = follow_links(path);
    let mut draft = draft_beside(&target)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    // tempfile's own files are private to their owner.
    tempfile::Builder::new()
        .make_in(target.parent().unwrap_or(Path::new(".")), |path| File::create_new(path))
}

/// Finds out, before the work is done, whether its result could be written.
pub fn check_writable(path: &Path) -> Result<()> {
    let old = path.exists().then(|| File::options().append(true).open(path)).transpose();
    old.and_then(|_| draft_beside(&follow_links(path)))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(())
}

/// Where a path leads, even if nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

/// A network may replace another, but no other file.
pub fn check_network_output(path: &Path) -> Result<()> {
    ensure!(
        !path.exists() || Network::open(path).is_ok(),
        "{} exists and is not a network",
        path.display()
    );
    check_writable(path)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_are_followed_and_permissions_are_ordinary_or_kept() {
        let folder = tempfile::tempdir().unwrap();
        let [plain, link, target] =
            ["plain", "link", "target"].map(|name| folder.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&plain, "").unwrap();
        symlink("target", &link).unwrap();

        write_atomically(&link, b"first").unwrap();
        assert_eq!(mode(&target), mode(&plain));
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, b"second").unwrap();
        assert_eq!(mode(&target), 0o640);
        assert!(link.is_symlink() && fs::read(&target).unwrap() == b"second");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
