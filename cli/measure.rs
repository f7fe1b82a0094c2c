//! `portcullis bench` and `portcullis perft`.

use std::io::{self, Write};

use anyhow::Result;
use portcullis_engine::chess::{Position, Variant};
use portcullis_engine::search::Control;
use rayon::ThreadPoolBuilder;

use crate::arguments::read_fen;

/// Runs a fixed set of searches, and prints their node count and speed
#[derive(clap::Args)]
pub struct Bench {
    /// The depth of each search
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    depth: Option<u8>,
}

impl Bench {
    pub fn run(&self) -> Result<()> {
        let control = Control::default();
        let mut written = Ok(());
        let mut print = |line| print(line, &control, &mut written);
        portcullis_uci::bench(self.depth, &control, &mut print)?;
        Ok(written?)
    }
}

/// Counts the lines of play of a given length
#[derive(clap::Args)]
pub struct Perft {
    /// The length in plies
    depth: u8,
    /// The position, in FEN, X-FEN or Shredder-FEN [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Threads to use
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

impl Perft {
    pub fn run(&self) -> Result<()> {
        let position = match &self.fen {
            Some(text) => read_fen(text, Variant::Chess960)?,
            None => Position::start(),
        };
        let pool = match self.threads {
            1 => None,
            threads => Some(ThreadPoolBuilder::new().num_threads(threads.into()).build()?),
        };
        let variant = position.variant_needed();
        let control = Control::default();
        let mut written = Ok(());
        let mut print = |line| print(line, &control, &mut written);
        portcullis_uci::perft(&position, self.depth, variant, pool.as_ref(), &control, &mut print);
        Ok(written?)
    }
}

/// Prints a line. If it cannot be `written`, that stops the work.
fn print(line: String, control: &Control, written: &mut io::Result<()>) {
    if let Err(error) = writeln!(io::stdout(), "{line}") {
        *written = Err(error);
        control.stop();
    }
}
