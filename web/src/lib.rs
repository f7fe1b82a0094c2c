//! The engine and the coach in WebAssembly, which `scripts/web` builds.
//!
//! Each module offers the page some plain functions, through the [`border`]. Only `host` and `uci` know of
//! JavaScript, so the rest is linted and tested natively.

mod analysis;
pub mod border;
mod drill;
mod games;
mod habits;
#[cfg(target_family = "wasm")]
mod host;
mod input;
mod opponent;
mod play;
mod trees;
#[cfg(target_family = "wasm")]
mod uci;

pub use analysis::search;
use border::Calls;
#[cfg(target_family = "wasm")]
use host::emit;

/// All that the page can call.
pub fn calls() -> Calls {
    let mut calls = Calls::default();
    analysis::offer(&mut calls);
    drill::offer(&mut calls);
    games::offer(&mut calls);
    habits::offer(&mut calls);
    input::offer(&mut calls);
    opponent::offer(&mut calls);
    play::offer(&mut calls);
    trees::offer(&mut calls);
    calls
}

/// Without a page, nobody listens.
#[cfg(not(target_family = "wasm"))]
fn emit(_: &str) {}

/// A field of a form, unless it is empty.
fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}
