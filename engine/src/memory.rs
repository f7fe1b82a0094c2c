//! Large arrays in pages of their own, and a hint to the processor's cache.
//!
//! Unlike a `Vec`, they can be refused without ending the process.

#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use crate::platform::{ALIGNMENT, Zeroed};

/// An array, all zeros at first.
pub struct Pages<T> {
    mapping: Zeroed,
    /// Never zero, so that a [`Paged`] value is reached with no check.
    length: NonZeroUsize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub fn new(length: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= ALIGNMENT) };
        let length = NonZeroUsize::new(length).ok_or(io::ErrorKind::InvalidInput)?;
        let bytes = length.get().checked_mul(size_of::<T>());
        let mapping = Zeroed::new(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        Ok(Self { mapping, length, items: PhantomData })
    }
}

impl<T: Zeroable> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is aligned, long enough, private to `self` and lives as long as
        // it. It is writable, so items may hold atomics. Its first zeros are valid items.
        unsafe { std::slice::from_raw_parts(self.mapping.start().cast(), self.length.get()) }
    }
}

impl<T: Zeroable> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`; and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.mapping.start().cast(), self.length.get()) }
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
        &self.0[0]
    }
}

impl<T: Zeroable> DerefMut for Paged<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0[0]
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
