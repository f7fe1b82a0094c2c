//! Self-play and network training for Portcullis. `docs/reference/training.md` is the manual.

mod archive;
mod average;
mod checkpoint;
mod curve;
mod dataset;
mod duel;
mod gradient;
mod hash;
mod held_out;
mod import;
mod improve;
mod king_buckets;
mod labels;
mod model;
mod motifs;
mod optimiser;
mod output;
mod people;
mod policy;
mod predictions;
mod record;
mod rounding;
mod sample;
mod scale;
mod selfplay;
mod teacher;
#[cfg(test)]
mod tests;
mod train;
mod wdl;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use portcullis_engine::search::STACK_BYTES;

/// Self-play and network training for Portcullis.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Improve(improve::Options),
    Selfplay(selfplay::Options),
    Import(import::Options),
    Train(train::Options),
    Motifs(train::OnlyMotifs),
    Average(average::Options),
    Loss(held_out::Options),
    Match(duel::Options),
    /// Reads a FEN a line on standard input, and prints the numbers of each position's motifs
    ListMotifs,
    Scale(scale::Options),
    Policy(policy::Options),
    #[command(name = "chances")]
    Wdl(wdl::Options),
    People(people::Options),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Improve(options) => improve::run(&options),
            Self::Selfplay(options) => selfplay::run(&options).map(drop),
            Self::Import(options) => import::run(&options),
            Self::Wdl(options) => wdl::run(&options),
            Self::Train(options) => train::run(&options),
            Self::Motifs(options) => train::run(&options.into()),
            Self::Average(options) => average::run(&options),
            Self::Loss(options) => held_out::run(&options),
            Self::Match(options) => duel::run(&options),
            Self::ListMotifs => motifs::list(),
            Self::Scale(options) => scale::run(&options),
            Self::Policy(options) => policy::run(&options),
            Self::People(options) => people::run(&options),
        }
    }
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::warn(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let threads = arguments.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build_global()?;
    arguments.command.run()
}
