//! `portcullis` with no command: the UCI engine.

use std::io::{self, BufReader, IsTerminal, Write};

use anyhow::Result;

pub fn run() -> Result<()> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        writeln!(
            io::stdout(),
            "Portcullis is waiting for UCI commands. Type 'help', or quit and run 'portcullis play'."
        )?;
    }
    Ok(portcullis_uci::run(BufReader::new(io::stdin()), io::stdout())?)
}

/// OpenBench passes UCI commands as arguments, the first of them `genfens`.
pub fn script_in_arguments() -> Option<String> {
    let lines: Vec<_> =
        std::env::args_os().skip(1).map(|line| line.to_string_lossy().into_owned()).collect();
    lines.first()?.starts_with("genfens ").then(|| lines.join("\n"))
}

pub fn run_script(script: String) -> Result<()> {
    Ok(portcullis_uci::run(io::Cursor::new(script), io::stdout())?)
}
