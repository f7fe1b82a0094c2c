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
