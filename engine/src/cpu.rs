//! Chooses the instruction set, once, at run time.
//!
//! The search and perft are compiled for each set and entered through `Simd::vectorize`. Only code
//! that is inlined into them shares their instructions, which is why the hot paths say
//! `#[inline(always)]`. A large step with several callers has a `vectorize` of its own, so that they
//! share one copy of it.

use fearless_simd::Level;
use once_cell::sync::Lazy;

/// The best set, unless the environment variable `PORTCULLIS_CPU` names another that this processor
/// has.
static CHOSEN: Lazy<(&str, Level)> = Lazy::new(|| {
    let available = available();
    let named = std::env::var("PORTCULLIS_CPU").ok().and_then(|wanted| {
        let found = available.iter().find(|(name, _)| *name == wanted);
        found.or_else(|| {
            log::warn!(
                "PORTCULLIS_CPU names {wanted}, which this build cannot use on this processor"
            );
            None
        })
    });
    *named.unwrap_or(&available[0])
});

/// The name of the instruction set in use, such as `avx2`.
pub fn instruction_set() -> &'static str {
    CHOSEN.0
}

pub(crate) fn level() -> Level {
    CHOSEN.1
}

/// The sets that this processor has, best first.
pub(crate) fn available() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let named = [
        ("avx512", best.as_avx512().map(Level::Avx512)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("sse2", best.as_sse2().map(Level::Sse2)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let named = [
        ("neon", cfg!(target_arch = "aarch64").then_some(best)),
        ("simd128", cfg!(target_feature = "simd128").then_some(best)),
    ];
    let found: Vec<_> =
        named.into_iter().filter_map(|(name, level)| Some((name, level?))).collect();
    if found.is_empty() { vec![("portable", best)] } else { found }
}
