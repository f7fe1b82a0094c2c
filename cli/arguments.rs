//! Arguments that several subcommands take.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use portcullis_engine::chess::{Position, Variant};
use portcullis_engine::file::{check_writable, follow_links};
use portcullis_engine::notation::fen;

/// Reads a FEN, and tells of any repairs.
pub fn read_fen(text: &str, variant: Variant) -> Result<Position> {
    let reading = fen::read(text, variant)?;
    reading.repairs.iter().for_each(crate::warn);
    Ok(reading.position)
}

/// Whether two names lead to one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolve = |path: &Path| path.canonicalize().or_else(|_| follow_links(path)).ok();
    resolve(one) == resolve(other)
}

/// `flag` is easily taken for a switch, and then the name after it is a file of games. So a file
/// that exists is replaced only if it has one of the `extensions`.
pub fn check_target(path: &Path, flag: &str, extensions: &[&str], taken: &[&Path]) -> Result<()> {
    let is_taken = taken.iter().any(|other| is_same_file(path, other));
    let extension = path.extension().unwrap_or_default();
    let is_report = extensions.iter().any(|known| extension.eq_ignore_ascii_case(known));
    ensure!(
        !is_taken && (is_report || !path.is_file()),
        "{flag} would overwrite {}; give it a name that ends in .{}",
        path.display(),
        extensions[0]
    );
    check_writable(path).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(())
}
