//! Writes pages and graphs. Each ends with a checksum, so that the next one can tell an untouched
//! file of Portcullis's, which it simply replaces, from anyone else's, which it keeps as a backup.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use portcullis_engine::file::{Replacement, checksum};

const SEAL_START: &str = "<!-- Portcullis ";

/// Writes HTML or SVG to a file.
pub fn write(path: &Path, markup: &str) -> io::Result<()> {
    let mut file = Replacement::begin(path)?;
    write!(file, "{markup}{}", seal(markup))?;
    let backup = file.commit_with_backup(|old, _| {
        fs::read_to_string(old).is_ok_and(|old| old.is_empty() || is_untouched(&old))
    })?;
    if let Some(backup) = backup {
        let (path, backup) = (path.display(), backup.display());
        crate::warn(format_args!("{path} has been replaced; the old one is kept as {backup}"));
    }
    Ok(())
}

fn seal(markup: &str) -> String {
    format!("{SEAL_START}{:08x} -->\n", checksum([markup]))
}

fn is_untouched(text: &str) -> bool {
    text.rfind(SEAL_START).is_some_and(|end| text[end..] == seal(&text[..end]))
}
