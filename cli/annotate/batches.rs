//! Gathers games into batches, has them searched, and writes them out in order.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use portcullis_engine::coach::Reviewer;
use portcullis_engine::notation::pgn::{Damaged, Record};

use super::reports::Reports;

/// For each thread, the bytes of PGN that fill a batch.
const BATCH_BYTES: u64 = 16 << 10;

#[derive(Default)]
pub struct Totals {
    pub games: u64,
    pub damaged: u64,
}

pub struct Batches<'a, 'r> {
    output: BufWriter<&'a mut dyn Write>,
    reviewer: &'a Reviewer,
    reports: &'a mut Reports<'r>,
    /// It counts bytes of input, since the number of games is not known until the end.
    progress: ProgressBar,
    batch: Vec<Result<Record, Damaged>>,
    /// Where in the input the batch begins and ends.
    span: (u64, u64),
    /// Whether the last thing written was copied, and may not end with a blank line.
    needs_gap: bool,
    totals: Totals,
}

impl<'a, 'r> Batches<'a, 'r> {
    pub fn new(
        output: &'a mut dyn Write,
        reviewer: &'a Reviewer,
        reports: &'a mut Reports<'r>,
        length: Option<u64>,
    ) -> Result<Self> {
        let (progress, template) = match length {
            Some(length) => (ProgressBar::new(length), "{wide_bar} {percent}%, {eta} left"),
            None => (ProgressBar::no_length(), "{spinner} {bytes} reviewed"),
        };
        let progress = progress
            .with_style(ProgressStyle::with_template(template)?)
            .with_finish(ProgressFinish::AndClear);
        let (output, totals) = (BufWriter::new(output), Totals::default());
        Ok(Self {
            output,
            reviewer,
            reports,
            progress,
            batch: Vec::new(),
            span: (0, 0),
            needs_gap: false,
            totals,
        })
    }

    /// `end` is where the game ends in the input.
    pub fn add(&mut self, entry: Result<Record, Damaged>, end: u64) -> io::Result<()> {
        self.batch.push(entry);
        self.span.1 = end;
        if end - self.span.0 >= BATCH_BYTES * self.reviewer.threads() as u64 {
            self.work_off_batch()
        } else {
            Ok(())
        }
    }

    pub fn finish(mut self) -> io::Result<Totals> {
        self.work_off_batch().map(|()| self.totals)
    }

    fn work_off_batch(&mut self) -> io::Result<()> {
        let (batch, (start, end)) = (std::mem::take(&mut self.batch), self.span);
        let games: Vec<_> = batch.iter().flatten().map(Record::game).collect();
        let show_progress =
            |share: f64| self.progress.set_position(start + (share * (end - start) as f64) as u64);
        let mut reviews = self.reviewer.review(&games, &show_progress).into_iter();
        self.span.0 = end;
        self.progress.clone().suspend(|| {
            for entry in batch {
                match entry.map(|record| (record, reviews.next())) {
                    Ok((mut record, Some(mut review))) => {
                        review.annotate(&mut record);
                        self.reports.add(&record, &review);
                        self.write_game(&record)?;
                    }
                    Ok((record, None)) => self.write_game(&record)?,
                    Err(damaged) => self.copy(&damaged)?,
                }
            }
            self.output.flush()
        })
    }

    fn write_game(&mut self, record: &Record) -> io::Result<()> {
        self.totals.games += 1;
        write!(
            self.output,
            "{}{record}",
            if std::mem::take(&mut self.needs_gap) { "\n\n" } else { "" }
        )
    }

    fn copy(&mut self, damaged: &Damaged) -> io::Result<()> {
        if !damaged.is_continuation {
            self.totals.damaged += 1;
            crate::warn(damaged.to_string().replace(char::is_control, "?"));
        }
        self.needs_gap = !damaged.text.ends_with(b"\n\n") && !damaged.text.ends_with(b"\n\r\n");
        self.output.write_all(&damaged.text)
    }
}
