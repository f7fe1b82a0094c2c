//! `portcullis analyse`: the best lines of positions, from FENs, EPD files and PGN.
//!
//! One thread reads, a pool searches, and this thread prints. A queue of limited length holds each
//! position's place, so the output keeps the input's order, and memory does not grow with it.

mod analysts;
mod output;
mod positions;
mod row;

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use analysts::{Analysed, Analysts, Effort};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use output::{Format, Output};
use portcullis_engine::chess::Variant;
use positions::{Item, Sources};

/// The places in the queue for each thread. They let the others go on past a slow position.
const PLACES_PER_THREAD: usize = 32;

/// Finds the best lines of positions, and scores test suites
#[derive(clap::Args)]
#[command(alias = "analyze")]
pub struct Analyse {
    /// FENs in quotation marks, files of EPD, FEN or PGN, folders of them, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    /// How to print the results. Text scores for White, and the others for the side to move
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Read the castling rights K and Q of a FEN as in Chess960
    #[arg(long)]
    chess960: bool,
}

/// A place in the queue.
enum Pending {
    Search(Receiver<Analysed>),
    Remark(String),
    Fault(String),
}

#[derive(Default)]
struct Tally {
    positions: u64,
    problems: u64,
    solved: u64,
    faults: u64,
}

impl Analyse {
    pub fn run(&self) -> Result<()> {
        let variant = if self.chess960 { Variant::Chess960 } else { Variant::Standard };
        let sources = Sources::new(&self.paths, variant, self.effort.analysis_file.as_deref())?;
        let progress = sources.progress_bar()?;
        let analysts = Analysts::new(&self.effort, sources.count_if_only_fens())?;
        let (queue, pending) = mpsc::sync_channel(PLACES_PER_THREAD * analysts.count());
        // Never joined: when the output fails, it may be waiting for input.
        thread::Builder::new().spawn(move || {
            sources.read(&mut |item| {
                queue
                    .send(match item {
                        Item::Task(task) => Pending::Search(analysts.begin(*task)),
                        Item::Remark(sentence) => Pending::Remark(sentence),
                        Item::Fault(sentence) => Pending::Fault(sentence),
                    })
                    .map_err(|_| io::ErrorKind::BrokenPipe.into())
            })
        })?;
        let mut output = Output::new(self.format);
        let tally = print_in_order(pending, &mut output, &progress)?;
        progress.finish_and_clear();
        if tally.problems > 0 {
            output.sum_up(tally.solved, tally.problems)?;
        }
        let Tally { positions, faults, .. } = tally;
        ensure!(positions > 0, "there is no position that can be read");
        ensure!(
            faults == 0,
            "the input that is named above was left out; positions analysed: {positions}"
        );
        Ok(())
    }
}

fn print_in_order(
    pending: Receiver<Pending>,
    output: &mut Output,
    progress: &ProgressBar,
) -> Result<Tally> {
    let warn =
        |sentence: &str| progress.suspend(|| crate::warn(sentence.replace(char::is_control, "?")));
    let mut tally = Tally::default();
    for next in pending {
        match next {
            Pending::Search(search) => {
                let analysed = search.recv()?;
                analysed.troubles.iter().for_each(|trouble| warn(trouble));
                progress.set_position(analysed.task.bytes_read);
                progress.suspend(|| output.print(&analysed))?;
                tally.positions += 1;
                tally.problems += u64::from(analysed.is_solved().is_some());
                tally.solved += u64::from(analysed.is_solved() == Some(true));
            }
            Pending::Remark(sentence) => warn(&sentence),
            Pending::Fault(sentence) => {
                warn(&sentence);
                tally.faults += 1;
            }
        }
    }
    Ok(tally)
}
