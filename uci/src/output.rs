//! Writes whole lines, from either thread.

use std::fmt::Display;
use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};

use vampirc_uci::UciMessage;

/// The most characters of a remark, which may quote any amount of input.
const MAX_REMARK: usize = 600;

/// The writer is dropped at its first failure, and all that follows is discarded.
#[derive(Clone)]
pub struct Output(Arc<Mutex<Option<Box<dyn Write + Send>>>>);

impl Output {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Some(Box::new(writer)))))
    }

    pub fn send(&self, line: impl Display) {
        let line = format!("{line}\n");
        let mut writer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        writer.take_if(|writer| {
            writer.write_all(line.as_bytes()).and_then(|()| writer.flush()).is_err()
        });
        log::debug!("> {}", line.trim_end());
    }

    /// An `info string`, kept to printable ASCII.
    pub fn remark(&self, text: impl Display) {
        let text = text.to_string();
        let printable =
            text.chars().map(|c| if c == ' ' || c.is_ascii_graphic() { c } else { '?' });
        self.send(UciMessage::info_string(printable.take(MAX_REMARK).collect()));
    }

    pub fn error(&self, cause: impl Display) {
        self.remark(format_args!("error: {cause}"));
    }

    pub fn is_closed(&self) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).is_none()
    }
}
