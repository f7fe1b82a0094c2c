//! The UCI engine, in its two halves.

use std::io::{self, Write};

use portcullis_uci::hosted::{self, Executor, Inbox};
use wasm_bindgen::prelude::*;

use crate::emit;

/// Takes commands, also while the [`UciExecutor`] is paused.
#[wasm_bindgen]
pub struct Uci {
    inbox: Inbox,
    executor: Option<Executor>,
}

#[wasm_bindgen]
impl Uci {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        let (inbox, executor) = hosted::open(Lines)?;
        Ok(Self { inbox, executor: Some(executor) })
    }

    /// Hands over the other half.
    pub fn executor(&mut self) -> Result<UciExecutor, JsError> {
        self.executor
            .take()
            .map(UciExecutor)
            .ok_or_else(|| JsError::new("there is only one executor"))
    }

    /// Takes whole lines, and says whether more are wanted.
    pub fn receive(&mut self, lines: &str) -> bool {
        self.inbox.receive(lines.as_bytes())
    }

    /// The input has ended.
    pub fn close(&mut self) {
        self.inbox.close();
    }
}

#[wasm_bindgen]
pub struct UciExecutor(Executor);

#[wasm_bindgen]
impl UciExecutor {
    /// Carries out commands until none is waiting. It pauses.
    pub fn work(&mut self) {
        self.0.work();
    }
}

/// The engine writes only whole lines.
struct Lines;

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        String::from_utf8_lossy(bytes).lines().for_each(emit);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
