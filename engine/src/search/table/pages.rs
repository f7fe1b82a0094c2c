//! The transposition table's buckets, in pages straight from the operating system.
//!
//! Unlike a `Vec`, a mapping can be refused without ending the process, and can ask for huge pages.

#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

use super::memory_limit::ensure_within_container;

pub const SLOTS: usize = 4;

/// Half a cache line: the entries of positions that hash to one place.
#[repr(align(32))]
pub struct Bucket(pub [AtomicU64; SLOTS]);

const _: () = assert!(size_of::<Bucket>() == 32);

/// An array of buckets, all zero at first.
pub struct Pages(MmapRaw);

impl Pages {
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let bytes = megabytes.max(1).checked_mul(1 << 20).ok_or(io::ErrorKind::OutOfMemory)?;
        ensure_within_container(bytes)?;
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
