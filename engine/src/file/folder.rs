//! The files of some kinds in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// The `.pgn` files within a folder, as [`files_in`] finds them.
pub fn pgn_files(folder: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    files_in(folder, &["pgn"])
}

/// The files with one of the `extensions` at any depth within a folder, by name, but not hidden
/// ones. Links are followed, and no folder is entered twice. An error names what could not be read.
pub fn files_in(
    folder: &Path,
    extensions: &[&str],
) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    let is_of_kind = |path: &Path| extensions.iter().any(|end| has_extension(path, end));
    // A broken link that is hidden, such as an editor's lock, or that names another kind of file.
    let is_stray_link = move |path: &Path| {
        path.is_symlink() && (is_hidden(path) || path.extension().is_some() && !is_of_kind(path))
    };
    let mut entered = HashSet::new();
    let is_wanted = move |entry: &DirEntry| {
        let is_new = |path| entered.insert(path);
        (entry.depth() == 0 || !is_hidden(entry.path()))
            && (!entry.file_type().is_dir() || entry.path().canonicalize().map_or(true, is_new))
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let found = entries.filter_entry(is_wanted).map(|entry| entry.map(DirEntry::into_path));
    found.filter(move |found| match found {
        Ok(path) => is_of_kind(path) && path.is_file(),
        Err(error) => error.loop_ancestor().is_none() && !error.path().is_some_and(is_stray_link),
    })
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether a file's name has this extension, in either case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}
