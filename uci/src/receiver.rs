//! The thread that keeps reading while the engine thinks.

use std::io::{BufRead, BufReader};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use portcullis_engine::platform::Instant;
use portcullis_engine::search::Control;

use crate::blocking::Blocking;
use crate::command::{self, Command, Job};
use crate::go::Go;
use crate::input::{Overlong, read_line};
use crate::output::Output;

/// Lines that come with no silence this long between them were sent together, as a script's are.
pub const PAUSE: Duration = Duration::from_millis(40);

/// Work for the session.
pub enum Task {
    Search(Go, Arc<Control>),
    Job(Job, Arc<Control>),
    Other(Command),
}

/// When the session should end, once the receiver has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Now,
    AfterTasks,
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
    /// The jobs that are running or waiting, each with the time when it arrived.
    jobs: Vec<(Arc<Control>, Instant)>,
    /// When the input last resumed after a [`PAUSE`].
    resumed: Instant,
}

impl Receiver {
    pub fn new(tasks: Sender<Task>, output: Output) -> Self {
        Self { tasks, output, searches: Vec::new(), jobs: Vec::new(), resumed: Instant::now() }
    }

    /// When this returns, the session finishes its tasks and ends.
    pub fn run(mut self, input: impl BufRead) -> Exit {
        let mut input = BufReader::new(Blocking(input));
        while !self.output.is_closed() {
            let must_wait = !input.buffer().contains(&b'\n');
            let asked = Instant::now();
            let Some(line) = read_line(&mut input) else { return self.end_of_input() };
            let silence = if must_wait { asked.elapsed() } else { Duration::ZERO };
            if let Some(exit) = self.receive(line, silence) {
                return exit;
            }
        }
        self.stop_everything()
    }

    /// Deals with a line that has come after so long a `silence`. Only `quit` gives an exit.
    pub fn receive(&mut self, line: Result<String, Overlong>, silence: Duration) -> Option<Exit> {
        let arrived = Instant::now();
        if silence >= PAUSE {
            self.resumed = arrived;
        }
        // The session stops each control when its task is done.
        self.searches.retain(|search| !search.control.is_stopped());
        self.jobs.retain(|(control, _)| !control.is_stopped());
        match parse(line)? {
            Command::Quit => return Some(self.quit()),
            command => self.dispatch(command, arrived),
        }
        None
    }

    pub fn end_of_input(mut self) -> Exit {
        self.stop_where(Search::needs_a_command_to_end);
        Exit::AfterTasks
    }

    fn dispatch(&mut self, command: Command, arrived: Instant) {
        match command {
            Command::Stop => self.stop_where(|_| true),
            Command::PonderHit => self.end_pondering(),
            Command::IsReady if !self.searches.is_empty() => {
                self.output.send_readyok_in_background()
            }
            Command::Go(go) => self.queue_search(go, arrived),
            Command::Job(job) => {
                let control = Arc::new(Control::default());
                self.jobs.push((control.clone(), arrived));
                self.queue(Task::Job(job, control));
            }
            command => self.queue(Task::Other(command)),
        }
    }

    /// A `quit` that was sent together with the jobs lets them finish: OpenBench and piped scripts
    /// rely on that. One that was typed later ends them.
    fn quit(&mut self) -> Exit {
        match self.jobs.first() {
            Some(&(_, arrived)) if arrived >= self.resumed => {
                self.stop_where(|_| true);
                Exit::AfterTasks
            }
            _ => self.stop_everything(),
        }
    }

    fn stop_everything(&mut self) -> Exit {
        self.jobs.iter().for_each(|(control, _)| control.stop());
        self.stop_where(|_| true);
        Exit::Now
    }

    /// A GUI's clock runs from when it sent `go`. But a script that sends several at once means
    /// each to have its time.
    fn queue_search(&mut self, go: Go, arrived: Instant) {
        self.stop_where(Search::needs_a_command_to_end);
        let is_on_the_clock = !go.ponder && self.searches.is_empty() && self.jobs.is_empty();
        let control = Arc::new(Control::since(is_on_the_clock.then_some(arrived)));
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

fn parse(line: Result<String, Overlong>) -> Option<Command> {
    match line {
        Ok(line) => {
            log::debug!("< {line}");
            command::parse(&line)
        }
        Err(Overlong(beginning)) => Some(command::overlong(&beginning)),
    }
}
