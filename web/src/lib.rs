//! The engine in WebAssembly. `scripts/web` builds it; for any other target it is empty.
//!
//! What goes to the page is JSON, whose types are in `board/types.ts` and `app/types.ts`.

#![cfg(target_family = "wasm")]

mod analysis;
mod drill;
mod games;
mod habits;
mod play;
mod uci;

use wasm_bindgen::prelude::*;

/// Enough for the locals of the deepest search.
const PAUSE_BYTES: usize = 4 << 20;

#[wasm_bindgen(raw_module = "#host")]
extern "C" {
    /// Says something to whoever listens.
    fn emit(text: &str);
}

/// A field of a form, unless it is empty.
fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

/// Sets aside room in which a paused call keeps its locals, and returns its start and end.
#[wasm_bindgen]
pub fn reserve_room_to_pause() -> Vec<usize> {
    let room = vec![0_u64; PAUSE_BYTES / 8].leak().as_mut_ptr_range();
    vec![room.start.expose_provenance(), room.end.expose_provenance()]
}
