//! Keeps the C library's allocator from taking address space that the engine has counted on.

#![allow(unsafe_code)]

/// Limits glibc to two arenas. It would reserve 64 MB for each thread, at the thread's first
/// allocation. Under `ulimit -v` that can leave nothing for the next one, which ends the process.
pub fn limit_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes two plain numbers, and `main` makes it before it starts any thread.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 2);
    }
}
