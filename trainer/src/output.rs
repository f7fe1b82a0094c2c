//! Writing the trainer's results.

use std::io::{self, Write};
use std::path::Path;

/// Replaces a file so that, whenever the process is killed, it holds either all the old or all the
/// new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
