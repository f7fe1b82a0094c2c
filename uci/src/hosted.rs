//! The receiver and the session on one thread, for a host that has no other, as in WebAssembly.
//!
//! The host gives lines to the [`Inbox`] as they come, also while [`Executor::work`] is paused.

use std::io::{self, Write};
use std::sync::mpsc;

use portcullis_engine::platform::Instant;

use crate::input::read_line;
use crate::output::Output;
use crate::receiver::{Receiver, Task};
use crate::session::Session;

/// The half that acts at once.
pub struct Inbox {
    /// `None` after `quit` or the end of input.
    receiver: Option<Receiver>,
    silent_since: Instant,
}

/// The half that searches.
pub struct Executor {
    session: Session,
    tasks: mpsc::Receiver<Task>,
}

/// An engine that writes to `output`.
pub fn open(output: impl Write + Send + 'static) -> io::Result<(Inbox, Executor)> {
    let output = Output::new(output);
    let (sender, tasks) = mpsc::channel();
    let executor = Executor { session: Session::new(output.clone())?, tasks };
    Ok((
        Inbox { receiver: Some(Receiver::new(sender, output)), silent_since: Instant::now() },
        executor,
    ))
}

impl Inbox {
    /// Takes whole lines, and says whether more are wanted.
    pub fn receive(&mut self, mut lines: &[u8]) -> bool {
        while let Some(receiver) = &mut self.receiver
            && let Some(line) = read_line(&mut lines)
        {
            if receiver.receive(line, self.silent_since.elapsed()).is_some() {
                self.receiver = None;
            }
            self.silent_since = Instant::now();
        }
        self.receiver.is_some()
    }

    /// The input has ended.
    pub fn close(&mut self) {
        self.receiver.take().map(Receiver::end_of_input);
    }
}

impl Executor {
    /// Carries out commands until none is waiting.
    pub fn work(&mut self) {
        while let Ok(task) = self.tasks.try_recv() {
            self.session.perform(task);
        }
    }
}
