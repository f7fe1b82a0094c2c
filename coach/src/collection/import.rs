//! Sorts the entries of a file into games, puzzles and settings.

use std::io::Cursor;

use portcullis_engine::notation::pgn::{Entry, Reader, Record};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::backup::{BackupSettings, Heading, take_id};
use super::listing::{Listed, played_here};
use crate::drill::Content;

/// A batch has at most so many entries.
const BATCH: usize = 100;

/// What the user meant to load. It settles what a position with a few moves is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Expected {
    /// Only Portcullis's own puzzles, and those that have been practised, are taken for puzzles.
    Games,
    /// Whatever could be a puzzle is one.
    Puzzles,
}

/// A game from a file.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Arrival {
    /// Its id, if the file is a backup.
    pub id: Option<String>,
    /// The game.
    pub game: Listed,
}

/// The next part of a file.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Batch {
    /// In the order of the file.
    pub games: Vec<Arrival>,
    /// As PGN.
    pub puzzles: String,
    /// The first batch of a backup has them.
    pub settings: Option<BackupSettings>,
    /// A clause for each thing that was amiss.
    pub warnings: Vec<String>,
    /// How much of the file has been read, from 0 to 1.
    pub share: f64,
}

/// Reads a file in batches. There is at least one.
pub struct Import {
    reader: Reader<Cursor<Vec<u8>>>,
    length: usize,
    expected: Expected,
    /// The games and puzzles that have been read, and that a backup's heading promised.
    found: usize,
    promised: Option<usize>,
    has_ended: bool,
}

impl Import {
    /// The file may have any encoding that the PGN reader knows.
    pub fn new(file: Vec<u8>, expected: Expected) -> Self {
        let (length, reader) = (file.len(), Reader::new(Cursor::new(file)));
        Self { reader, length, expected, found: 0, promised: None, has_ended: false }
    }

    fn take(&mut self, entry: Entry, batch: &mut Batch) {
        if self.found == 0 {
            self.take_heading(batch);
        }
        batch.warnings.extend(self.reader.warnings().iter().map(ToString::to_string));
        match entry {
            Entry::Game(record) => self.sort(record, batch),
            Entry::Damaged(damaged) => {
                let fate = if damaged.readable.is_some() { "read up to there" } else { "left out" };
                batch.warnings.push(format!("{damaged}; the game is {fate}"));
                damaged.readable.into_iter().for_each(|record| self.sort(*record, batch));
            }
            Entry::Text(_) => {}
        }
    }

    fn take_heading(&mut self, batch: &mut Batch) {
        match Heading::read(self.reader.last_text()) {
            Some(Ok(heading)) => {
                self.promised = Some(heading.games.saturating_add(heading.puzzles));
                batch.settings = Some(heading.settings);
            }
            Some(Err(fault)) => batch.warnings.push(fault.to_owned()),
            None => {}
        }
    }

    fn sort(&mut self, mut record: Record, batch: &mut Batch) {
        self.found += 1;
        let id = take_id(&mut record);
        let is_puzzle = match Content::of(&record) {
            _ if id.is_some() => false,
            _ if self.promised.is_some() => true,
            Content::OwnPuzzle => true,
            Content::Puzzle => self.expected == Expected::Puzzles && played_here(&record).is_none(),
            Content::Game | Content::Nothing => false,
        };
        if is_puzzle {
            batch.puzzles += &record.to_string();
        } else {
            let game = if id.is_some() { Listed::of_own(&record) } else { Listed::of(&record) };
            batch.games.push(Arrival { id, game });
        }
    }

    fn end(&mut self, batch: &mut Batch) {
        self.has_ended = true;
        batch.warnings.extend(self.reader.encoding_warning());
        match self.promised {
            Some(promised) if promised > self.found => batch.warnings.push(format!(
                "the backup is incomplete: it has {} of its {promised} games and puzzles",
                self.found
            )),
            None if self.found == 0 && batch.warnings.is_empty() => {
                batch.warnings.push("there is no game or puzzle in it".to_owned());
            }
            _ => {}
        }
    }
}

impl Iterator for Import {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let mut batch = (!self.has_ended).then(Batch::default)?;
        for _ in 0..BATCH {
            match self.reader.next_entry() {
                Ok(Some(entry)) => self.take(entry, &mut batch),
                end => {
                    batch.warnings.extend(end.err().map(|error| error.to_string()));
                    self.end(&mut batch);
                    break;
                }
            }
        }
        batch.share = f64::min(self.reader.bytes_read() as f64 / self.length.max(1) as f64, 1.0);
        Some(batch)
    }
}
