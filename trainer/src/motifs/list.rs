//! Shows the motifs of positions, for comparison with those that the GPU trainer finds.

use std::io::{self, Write};

use anyhow::{Context, Result};
use portcullis_engine::chess::Variant;
use portcullis_engine::eval::motifs;
use portcullis_engine::notation::fen;

pub fn list() -> Result<()> {
    let mut output = io::stdout().lock();
    for line in io::stdin().lines() {
        let line = line.context("cannot read the positions")?;
        let reading = fen::read(&line, Variant::Standard)
            .with_context(|| format!("cannot use the position {line}"))?;
        let mut numbers = Vec::new();
        motifs::for_each(&reading.position, |motif| numbers.push(motif.to_string()));
        writeln!(output, "{}", numbers.join(" "))?;
    }
    Ok(())
}
