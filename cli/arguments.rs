//! Arguments that several subcommands take.

use std::path::Path;

use anyhow::Result;
use portcullis_engine::chess::{Position, Variant};
use portcullis_engine::file::follow_links;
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
