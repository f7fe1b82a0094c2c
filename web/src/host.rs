//! What the module exports to JavaScript, and imports from it.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use crate::border::Calls;

/// Enough for the locals of the deepest search.
const PAUSE_BYTES: usize = 4 << 20;

thread_local! {
    static CALLS: RefCell<Calls> = RefCell::new(crate::calls());
}

#[wasm_bindgen(raw_module = "#host")]
extern "C" {
    /// Says something to whoever listens.
    pub fn emit(text: &str);
}

/// Carries out a call of the page's.
#[wasm_bindgen]
pub fn answer(name: &str, json: &str) -> Result<String, JsError> {
    CALLS.with_borrow_mut(|calls| calls.answer(name, json)).map_err(for_javascript)
}

/// The types of the calls, which `build.js` writes down.
#[wasm_bindgen]
pub fn typescript() -> Result<String, JsError> {
    crate::calls().typescript().map_err(for_javascript)
}

/// Runs the searches that the page has asked for. It pauses, so it cannot be one of the calls.
#[wasm_bindgen]
pub fn search() {
    crate::search();
}

/// Sets aside room in which a paused call keeps its locals, and returns its start and end.
#[wasm_bindgen]
pub fn reserve_room_to_pause() -> Vec<usize> {
    let room = vec![0_u64; PAUSE_BYTES / 8].leak().as_mut_ptr_range();
    vec![room.start.expose_provenance(), room.end.expose_provenance()]
}

fn for_javascript(error: anyhow::Error) -> JsError {
    JsError::new(&error.to_string())
}
