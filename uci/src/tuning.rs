//! The search's tunables as UCI options, for a tuner such as OpenBench's.

use portcullis_engine::search::tunables::{TUNABLES, Tunable};

/// By the end of a run, a tuner nudges each value by this share of its range.
const FINAL_NUDGE: f64 = 0.05;
const FINAL_RATE: f64 = 0.002;

pub fn find(name: &str) -> Option<&'static Tunable> {
    TUNABLES.iter().find(|tunable| tunable.name.eq_ignore_ascii_case(name))
}

/// As OpenBench reads them: `name, int, default, min, max, c_end, r_end`.
pub fn descriptions() -> impl Iterator<Item = String> {
    TUNABLES.iter().map(|Tunable { name, default, range, .. }| {
        let min = range.start();
        let max = range.end();
        // Less than a half would round to no change at all.
        let nudge = (f64::from(max - min) * FINAL_NUDGE).max(0.5);
        format!("{name}, int, {default}, {min}, {max}, {nudge:.2}, {FINAL_RATE}")
    })
}
