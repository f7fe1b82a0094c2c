//! The UCI engine, in its two halves.

use std::io::{self, Write};

use portcullis_uci::hosted::{self, Desk, Inbox};
use wasm_bindgen::prelude::*;

use crate::emit;

/// Takes commands, also while the [`UciDesk`] is paused.
#[wasm_bindgen]
pub struct Uci {
    inbox: Inbox,
    desk: Option<Desk>,
}

#[wasm_bindgen]
impl Uci {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        let (inbox, desk) = hosted::open(Lines)?;
        Ok(Self { inbox, desk: Some(desk) })
    }

    /// Hands over the other half.
    pub fn desk(&mut self) -> Result<UciDesk, JsError> {
        self.desk.take().map(UciDesk).ok_or_else(|| JsError::new("there is only one desk"))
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
pub struct UciDesk(Desk);

#[wasm_bindgen]
impl UciDesk {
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
