//! Memory at first hand: pages from the operating system, and hints to the cache. This is the only
//! `unsafe` code.
//!
//! Unlike a `Vec`, a mapping can be refused without ending the process, and can ask for huge pages.

#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;
use std::{fs, io};

use memmap2::{MmapMut, MmapRaw};

pub const SLOTS: usize = 4;

/// What must be left for the rest of the engine: the longest command, the prover's table and the
/// like.
const SPARE_BYTES: usize = 96 << 20;

/// Half a cache line: the entries of positions that hash to one place.
#[repr(align(32))]
pub struct Bucket(pub [AtomicU64; SLOTS]);

const _: () = assert!(size_of::<Bucket>() == 32);

/// An array of buckets, all zero at first.
pub struct Pages(MmapRaw);

impl Pages {
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let bytes = megabytes.max(1).checked_mul(1 << 20).ok_or(io::ErrorKind::OutOfMemory)?;
        if container_limit()
            .is_some_and(|limit| bytes.saturating_add(bytes.min(SPARE_BYTES)) > limit)
        {
            return Err(io::Error::new(
                io::ErrorKind::OutOfMemory,
                "the container's limit on memory is too low",
            ));
        }
        let mapping = MmapMut::map_anon(bytes)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = mapping.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages for the hash table: {error}");
        }
        Ok(Self(mapping.into()))
    }

    #[inline(always)]
    pub fn buckets(&self) -> &[Bucket] {
        // SAFETY: the mapping is writable, page-aligned, private to `self` and lives as long as it.
        // A bucket is nothing but atomic integers, so any bytes are a valid one and threads may
        // share it.
        unsafe {
            std::slice::from_raw_parts(
                self.0.as_mut_ptr().cast(),
                self.0.len() / size_of::<Bucket>(),
            )
        }
    }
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

/// Starts to bring a value into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it is only a hint.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
