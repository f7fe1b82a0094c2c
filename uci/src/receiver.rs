//! The thread that keeps reading while the engine thinks.

use std::io::BufRead;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Instant;

use portcullis_engine::search::Control;
use vampirc_uci::UciMessage;

use crate::command::{self, Command};
use crate::go::Go;
use crate::input::{Overlong, read_line};
use crate::output::Output;

/// Work for the session.
pub enum Task {
    Search(Go, Arc<Control>),
    Other(Command),
}

/// A search that is running, or waiting its turn.
struct Search {
    control: Arc<Control>,
    is_bounded: bool,
    was_pondering: bool,
}

impl Search {
    fn needs_a_command_to_end(&self) -> bool {
        !self.is_bounded || self.was_pondering
    }
}

pub struct Receiver {
    tasks: Sender<Task>,
    output: Output,
    searches: Vec<Search>,
}

impl Receiver {
    pub fn new(tasks: Sender<Task>, output: Output) -> Self {
        Self { tasks, output, searches: Vec::new() }
    }

    /// When this returns, the session finishes its tasks and ends.
    pub fn run(mut self, mut input: impl BufRead) {
        while let Some(line) = read_line(&mut input) {
            let arrived = Instant::now();
            let line = line.inspect(|line| log::debug!("< {line}"));
            // The session stops each search's control before it prints the move.
            self.searches.retain(|search| !search.control.is_stopped());
            match line.map_or_else(
                |Overlong(beginning)| Some(command::overlong(&beginning)),
                |line| command::parse(&line),
            ) {
                None => {}
                Some(Command::Quit) => return self.stop_where(|_| true),
                Some(Command::Stop) => self.stop_where(|_| true),
                Some(Command::PonderHit) => self.end_pondering(),
                Some(Command::IsReady) if !self.searches.is_empty() => {
                    self.output.send(UciMessage::ReadyOk)
                }
                Some(Command::Go(go)) => self.queue_search(go, arrived),
                Some(command) => self.queue(Task::Other(command)),
            }
            if self.output.is_closed() {
                return self.stop_where(|_| true);
            }
        }
        self.stop_where(Search::needs_a_command_to_end);
    }

    /// A GUI's clock runs from when it sent `go`. But a script that sends several at once means
    /// each to have its time.
    fn queue_search(&mut self, go: Go, arrived: Instant) {
        self.stop_where(Search::needs_a_command_to_end);
        let control =
            Arc::new(Control::since((!go.ponder && self.searches.is_empty()).then_some(arrived)));
        self.searches.push(Search {
            control: control.clone(),
            is_bounded: go.is_bounded(),
            was_pondering: go.ponder,
        });
        self.queue(Task::Search(go, control));
    }

    fn queue(&self, task: Task) {
        if self.tasks.send(task).is_err() {
            log::debug!("dropped a command: the session has ended");
        }
    }

    fn end_pondering(&mut self) {
        for search in self.searches.iter_mut().filter(|search| search.was_pondering) {
            search.was_pondering = false;
            search.control.start_clock();
        }
    }

    fn stop_where(&mut self, should_stop: impl Fn(&Search) -> bool) {
        self.searches
            .extract_if(.., |search| should_stop(search))
            .for_each(|search| search.control.stop());
    }
}
