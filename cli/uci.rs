//! `portcullis` with no command: the UCI engine.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::process;

use anyhow::Result;

const GREETING: &str =
    "Portcullis is waiting for UCI commands. Type 'help', or quit and run 'portcullis play'.";

pub fn run() -> Result<()> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        writeln!(io::stdout(), "{GREETING}")?;
    }
    obey(BufReader::new(io::stdin()))
}

/// OpenBench passes UCI commands as arguments, the first of them `genfens`.
pub fn script_in_arguments() -> Option<String> {
    let lines: Vec<_> =
        std::env::args_os().skip(1).map(|line| line.to_string_lossy().into_owned()).collect();
    lines.first()?.starts_with("genfens ").then(|| lines.join("\n") + "\n")
}

pub fn run_script(script: String) -> Result<()> {
    obey(io::Cursor::new(script))
}

fn obey(input: impl BufRead + Send + 'static) -> Result<()> {
    Ok(portcullis_uci::run_with_watchdog(input, io::stdout(), || process::exit(0))?)
}
