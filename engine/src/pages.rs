//! Large arrays in pages straight from the operating system, and a hint to the processor's cache.
//!
//! Unlike a `Vec`, a mapping can be refused without ending the process, and can ask for huge pages,
//! which spare a table that is read at random most of its misses in address translation.

#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

const HUGE_PAGE_BYTES: usize = 2 << 20;

/// An array, all zeros at first.
pub struct Pages<T> {
    mapping: MmapRaw,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub fn new(length: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= 4096, "a mapping is aligned only to a page") };
        let bytes = length.max(1).checked_mul(size_of::<T>());
        let bytes = bytes.and_then(|bytes| bytes.checked_next_multiple_of(HUGE_PAGE_BYTES));
        let mapping = MmapMut::map_anon(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = mapping.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        Ok(Self { mapping: mapping.into(), length, items: PhantomData })
    }
}

impl<T: Zeroable> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is page-aligned, long enough, private to `self` and lives as long as
        // it. It is writable, so items may hold atomics. Its first zeros are valid items.
        unsafe { std::slice::from_raw_parts(self.mapping.as_mut_ptr().cast(), self.length) }
    }
}

impl<T: Zeroable> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`; and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.mapping.as_mut_ptr().cast(), self.length) }
    }
}

/// One large value, all zeros at first.
pub struct Paged<T>(Pages<T>);

impl<T: Zeroable> Paged<T> {
    pub fn new() -> io::Result<Self> {
        Pages::new(1).map(Self)
    }
}

impl<T: Zeroable> Deref for Paged<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: as for `Pages`, of which there is exactly one item.
        unsafe { &*self.0.mapping.as_mut_ptr().cast() }
    }
}

impl<T: Zeroable> DerefMut for Paged<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as in `deref`; and `self` is borrowed exclusively.
        unsafe { &mut *self.0.mapping.as_mut_ptr().cast() }
    }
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
