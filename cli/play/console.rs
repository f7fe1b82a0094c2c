//! The keyboard and the screen: line editing at a terminal, plain lines in a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use portcullis_engine::notation::decode;
use rustyline::error::ReadlineError;
use rustyline::{DefaultEditor, ExternalPrinter};

/// The rest of a longer line is dropped. No move or command comes near it.
const MAX_LINE_BYTES: u64 = 1000;

pub struct Console {
    pub has_color: bool,
    editor: Option<DefaultEditor>,
    /// A line that was put back.
    pending: Option<String>,
}

impl Console {
    pub fn new() -> Self {
        let editor = (io::stdin().is_terminal() && io::stdout().is_terminal())
            .then(DefaultEditor::new)
            .and_then(Result::ok);
        Self {
            has_color: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            editor,
            pending: None,
        }
    }

    /// Whether a person is typing, and not a script.
    pub fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    /// Makes a line the answer to the next question.
    pub fn put_back(&mut self, line: String) {
        self.pending = Some(line);
    }

    pub fn say(&self, text: impl Display) -> Result<()> {
        Ok(writeln!(anstream::stdout(), "{text}")?)
    }

    /// The next line, or `None` at the end of input or on Ctrl-C. At a terminal, it says when
    /// `time_left` has run out.
    pub fn ask(&mut self, prompt: &str, time_left: Option<Duration>) -> Result<Option<String>> {
        if let Some(line) = self.pending.take() {
            self.say(format!("{prompt}{}", line.trim()))?;
            return Ok(Some(line));
        }
        let Some(editor) = &mut self.editor else { return ask_in_pipe(prompt) };
        let (answered, waiting) = mpsc::channel::<()>();
        let alarm = time_left.and_then(|time| Some((time, editor.create_external_printer().ok()?)));
        let line = thread::scope(|scope| {
            if let Some((time, mut printer)) = alarm {
                scope.spawn(move || match waiting.recv_timeout(time) {
                    Err(RecvTimeoutError::Timeout) => {
                        printer.print("Time is up. Press Enter.\n".into())
                    }
                    _ => Ok(()),
                });
            }
            let line = editor.readline(prompt);
            drop(answered);
            line
        });
        match line {
            Ok(line) => Ok(editor.add_history_entry(&line).map(|_| Some(line))?),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(String::new()))
            }
            Err(error) => Err(error.into()),
        }
    }
}

/// The answer is echoed, so that the output reads as the dialogue that it was.
fn ask_in_pipe(prompt: &str) -> Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut output = io::stdout();
    let mut bytes = Vec::new();
    write!(output, "{prompt}")?;
    output.flush()?;
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let line = decode(&bytes).replace(char::is_control, " ");
    writeln!(output, "{}", line.trim())?;
    Ok((length > 0).then_some(line))
}
