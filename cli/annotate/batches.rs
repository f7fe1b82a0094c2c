//! Gathers games into batches, has them searched, and writes them out in order.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use indicatif::ProgressBar;
use portcullis_coach::{RecordReview, Reviewer};
use portcullis_engine::notation::pgn::{Damaged, Entry, Record};

use super::reports::Reports;

/// For each thread, the bytes of PGN that fill a batch.
const BATCH_BYTES: u64 = 16 << 10;
/// So many characters of text are quoted in a message.
const QUOTE_LENGTH: usize = 40;

pub struct Batches<'a, 'r> {
    output: BufWriter<&'a mut dyn Write>,
    reviewer: &'a Reviewer,
    checks_variations: bool,
    reports: &'a mut Reports<'r>,
    progress: ProgressBar,
    batch: Vec<Entry>,
    /// Where in the input the batch begins and ends.
    span: Range<u64>,
    /// Whether the last thing written was copied, and may not end with a blank line.
    needs_gap: bool,
    /// The beginning of the first text between games that is not a comment.
    first_text: Option<String>,
}

impl<'a, 'r> Batches<'a, 'r> {
    pub fn new(
        output: &'a mut dyn Write,
        reviewer: &'a Reviewer,
        checks_variations: bool,
        reports: &'a mut Reports<'r>,
        progress: ProgressBar,
    ) -> Self {
        Self {
            output: BufWriter::new(output),
            reviewer,
            checks_variations,
            reports,
            progress,
            batch: Vec::new(),
            span: 0..0,
            needs_gap: false,
            first_text: None,
        }
    }

    /// `end` is where the entry ends in the input.
    pub fn add(&mut self, entry: Entry, end: u64) -> io::Result<()> {
        self.batch.push(entry);
        self.span.end = end;
        if end - self.span.start >= BATCH_BYTES * self.reviewer.threads() as u64 {
            self.work_off_batch()
        } else {
            Ok(())
        }
    }

    /// Returns the beginning of any text that was copied.
    pub fn finish(mut self) -> io::Result<Option<String>> {
        self.work_off_batch().map(|()| self.first_text)
    }

    fn work_off_batch(&mut self) -> io::Result<()> {
        let batch = std::mem::take(&mut self.batch);
        let records: Vec<_> = batch
            .iter()
            .filter_map(|entry| if let Entry::Game(record) = entry { Some(record) } else { None })
            .collect();
        let Range { start, end } = self.span;
        let show_progress =
            |share: f64| self.progress.set_position(start + (share * (end - start) as f64) as u64);
        let mut reviews = self
            .reviewer
            .review_records(&records, self.checks_variations, &show_progress)
            .into_iter();
        self.span.start = end;
        self.progress.clone().suspend(|| {
            for entry in batch {
                match entry {
                    Entry::Game(record) => self.write_game(record, reviews.next())?,
                    Entry::Text(text) => self.write_text(&text)?,
                    Entry::Damaged(damaged) => self.copy(&damaged)?,
                }
            }
            self.output.flush()
        })
    }

    fn write_game(&mut self, mut record: Record, review: Option<RecordReview>) -> io::Result<()> {
        if let Some(mut review) = review {
            review.annotate(&mut record);
            self.reports.add(&record, &review);
        }
        self.close_gap()?;
        write!(self.output, "{record}")
    }

    fn write_text(&mut self, text: &str) -> io::Result<()> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let text = text.trim_matches('\n').trim_end();
        let is_prose = |line: &&str| !line.is_empty() && !line.starts_with([';', '%']);
        if let Some(line) = text.lines().map(str::trim).find(is_prose) {
            let quote =
                || line.chars().filter(|symbol| !symbol.is_control()).take(QUOTE_LENGTH).collect();
            self.first_text.get_or_insert_with(quote);
        }
        if text.is_empty() {
            return Ok(());
        }
        self.close_gap()?;
        write!(self.output, "{text}\n\n")
    }

    fn copy(&mut self, damaged: &Damaged) -> io::Result<()> {
        if !damaged.is_continuation {
            self.close_gap()?;
        }
        self.needs_gap = !damaged.text.ends_with("\n\n") && !damaged.text.ends_with("\n\r\n");
        self.output.write_all(damaged.text.as_bytes())
    }

    fn close_gap(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.needs_gap) { self.output.write_all(b"\n\n") } else { Ok(()) }
    }
}
