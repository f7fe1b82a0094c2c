//! Whether more memory can be had. It is better to refuse a large `Hash` than to be killed for it.

use std::{fs, io};

use memmap2::MmapMut;

/// What must be left for the rest of the engine: the longest command, the prover's table and the
/// like.
const SPARE_BYTES: usize = 96 << 20;

/// Fails if a container's limit leaves no room for a table of so many bytes.
pub fn ensure_within_container(bytes: usize) -> io::Result<()> {
    if container_limit().is_some_and(|limit| bytes.saturating_add(bytes.min(SPARE_BYTES)) > limit) {
        return Err(io::Error::new(
            io::ErrorKind::OutOfMemory,
            "the container's limit on memory is too low",
        ));
    }
    Ok(())
}

/// Fails unless so many more bytes could be had, and some to spare. An ordinary allocation that
/// fails ends the process.
pub fn ensure_room(bytes: usize) -> io::Result<()> {
    MmapMut::map_anon(bytes.saturating_add(SPARE_BYTES)).map(drop)
}

/// The limit of a Linux container. The system would grant a larger mapping, and kill the process
/// when it is used.
fn container_limit() -> Option<usize> {
    let files = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    files.into_iter().find_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok())
}
