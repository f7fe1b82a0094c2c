//! `portcullis bench` and `portcullis perft`.

use std::io::{self, Write};

use anyhow::Result;
use portcullis_engine::chess::{Position, Variant};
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
        let mut written = Ok(());
        portcullis_uci::bench(self.depth, &mut |line| print(&line, &mut written))?;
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
        let position = self
            .fen
            .as_deref()
            .map_or(Ok(Position::start()), |text| read_fen(text, Variant::Chess960))?;
        let pool = (self.threads > 1)
            .then(|| ThreadPoolBuilder::new().num_threads(self.threads.into()).build())
            .transpose()?;
        let (variant, mut written) = (position.variant_needed(), Ok(()));
        portcullis_uci::perft(&position, self.depth, variant, pool.as_ref(), &mut |line| {
            print(&line, &mut written)
        });
        Ok(written?)
    }
}

/// Prints a line, unless an earlier one could not be `written`.
fn print(line: &str, written: &mut io::Result<()>) {
    if written.is_ok() {
        *written = writeln!(io::stdout(), "{line}");
    }
}
