//! The `portcullis` command: argument parsing, and one module for each subcommand.

mod allocator;
mod analyse;
mod annotate;
mod arguments;
mod drill;
mod generated;
mod hangup;
mod input;
mod measure;
mod play;
mod report;
mod uci;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use anyhow::Result;
use clap::{Parser, Subcommand};
use portcullis_engine::search::STACK_BYTES;

const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " by the Portcullis developers");

/// A chess engine. With no command it speaks UCI, for programs such as Cute Chess and Arena.
#[derive(Parser)]
#[command(name = "Portcullis", bin_name = "portcullis", version = VERSION)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Analyse(analyse::Analyse),
    Annotate(annotate::Annotate),
    Report(report::Report),
    Drill(drill::Drill),
    Bench(measure::Bench),
    Perft(measure::Perft),
    #[command(skip)]
    Script {
        script: String,
    },
}

fn main() -> ExitCode {
    allocator::limit_arenas();
    let command = match uci::script_in_arguments() {
        Some(script) => Some(Command::Script { script }),
        None => Arguments::parse().command,
    };
    portcullis_uci::start_logging();
    match run_on_large_stack(command) {
        Err(error) if !is_closed_output(&error) => {
            warn(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The first thread's stack is too small for a search on some systems. That thread watches the
/// output instead, unless the command has files to finish.
fn run_on_large_stack(command: Option<Command>) -> Result<()> {
    let only_prints = !matches!(
        command,
        Some(Command::Play(_) | Command::Annotate(_) | Command::Report(_) | Command::Drill(_))
    );
    let (work, working) = io::pipe()?;
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _closed_when_done = working;
        run(command)
    })?;
    if only_prints && hangup::wait(&work) {
        return Ok(());
    }
    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn run(command: Option<Command>) -> Result<()> {
    match command {
        None => uci::run(),
        Some(Command::Play(play)) => play.run(),
        Some(Command::Analyse(analyse)) => analyse.run(),
        Some(Command::Annotate(annotate)) => annotate.run(),
        Some(Command::Report(report)) => report.run(),
        Some(Command::Drill(drill)) => drill.run(),
        Some(Command::Script { script }) => uci::run_script(script),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::Perft(perft)) => perft.run(),
    }
}

/// A closed standard error is no reason to leave work undone.
fn warn(sentence: impl Display) {
    let _ = writeln!(io::stderr(), "portcullis: {sentence}");
}

fn is_closed_output(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
