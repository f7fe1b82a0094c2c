//! Writes whole lines, from either thread.

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use vampirc_uci::UciMessage;

use crate::blocking::Blocking;

/// The most characters of a remark, which may quote any amount of input.
const MAX_REMARK: usize = 600;

/// The way to the GUI. After the first failure to write, all that follows is discarded.
#[derive(Clone)]
pub struct Output(Arc<Channel>);

struct Channel {
    writer: Mutex<Box<dyn Write + Send>>,
    is_closed: AtomicBool,
    is_debugging: AtomicBool,
    /// How many `readyok` lines must go out before any other.
    readyoks_due: AtomicUsize,
}

impl Output {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Channel {
            writer: Mutex::new(Box::new(Blocking(writer))),
            is_closed: false.into(),
            is_debugging: false.into(),
            readyoks_due: 0.into(),
        }))
    }

    /// Writes a line. It blocks for as long as the output is full.
    pub fn send(&self, line: impl Display) {
        self.write(&format!("{line}\n"));
    }

    /// Sends `readyok` and never blocks, so that the receiver can still read `quit` when the output
    /// is full.
    pub fn send_readyok_in_background(&self) {
        if self.0.readyoks_due.fetch_add(1, Relaxed) == 0 {
            let output = self.clone();
            if thread::Builder::new().spawn(move || output.flush()).is_err() {
                self.flush();
            }
        }
    }

    /// Writes any `readyok` that is due.
    pub fn flush(&self) {
        self.write("");
    }

    fn write(&self, lines: &str) {
        let mut writer = self.0.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let readyoks = (0..self.0.readyoks_due.swap(0, Relaxed)).map(|_| UciMessage::ReadyOk);
        let text = readyoks.map(|message| format!("{message}\n")).collect::<String>() + lines;
        if self.is_closed() {
            return;
        }
        if writer.write_all(text.as_bytes()).and_then(|()| writer.flush()).is_err() {
            self.0.is_closed.store(true, Relaxed);
        }
        text.lines().for_each(|line| log::debug!("> {line}"));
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

    pub fn set_debugging(&self, on: bool) {
        self.0.is_debugging.store(on, Relaxed);
    }

    /// An `info string` that is sent, and composed, only after `debug on`.
    pub fn debug(&self, text: impl FnOnce() -> String) {
        if self.0.is_debugging.load(Relaxed) {
            self.remark(format_args!("debug: {}", text()));
        }
    }

    pub fn is_closed(&self) -> bool {
        self.0.is_closed.load(Relaxed)
    }
}
