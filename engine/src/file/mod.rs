//! Opening and replacing the files that a user names.

mod folder;
mod replacement;

use std::fs::{self, File};
use std::io;
use std::path::Path;

pub use folder::{files_in, has_extension, pgn_files};
pub use replacement::{Replacement, check_writable, follow_links, write_atomically};

/// Opens a file to read, but not a pipe or device, which could block the engine for ever.
pub fn open_regular(path: &Path) -> io::Result<File> {
    refuse_irregular(path)?;
    File::open(path)
}

/// Fails if the path names a pipe, a device or a folder.
pub fn refuse_irregular(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => Ok(()),
    }
}

/// The checksum by which Portcullis knows its own text in a user's file, and which therefore never
/// changes: FNV-1a, of the parts with a space after each.
pub fn checksum(parts: impl IntoIterator<Item = impl AsRef<str>>) -> u32 {
    let add = |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    parts
        .into_iter()
        .fold(0x811c_9dc5, |sum, part| part.as_ref().bytes().chain(*b" ").fold(sum, add))
}
