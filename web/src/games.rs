//! The stored games: listing, merging, loading, saving and reviewing them.

use std::mem;

use anyhow::{Context, Result};
use portcullis_coach::collection::backup::{self, BackupSettings};
use portcullis_coach::collection::{self, Batch, Expected, Import, Listed};
use portcullis_coach::collection::{Merged, Revised, Revision, StoredGame};
use portcullis_coach::{Reviewer, Reviewing, merge_games};
use portcullis_engine::notation::pgn::Record;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::border::{Bytes, Calls};

pub fn offer(calls: &mut Calls) {
    calls.function("listOldGame", list_old_game);
    calls.function("mergeGame", merge_game);
    calls.function("reviseGame", revise_game);
    calls.function("backupHeading", backup_heading);
    calls.function("backupGames", backup_games);
    calls.function("readText", read_text);
    calls.method("addToFile", Loading::add);
    calls.method("openFile", Loading::open);
    calls.method("readBatch", Loading::read_batch);
    calls.method("beginReview", GameReview::begin);
    calls.method("stepReview", GameReview::step);
}

/// The first version of the database kept a game and its review as two texts.
fn list_old_game(pgn: String, annotated: Option<String>) -> Result<Listed> {
    let game = collection::read(&pgn)?;
    let annotated = annotated.as_deref().map(collection::read).transpose()?;
    Ok(Listed::of(&annotated.map(|annotated| merge_games(&annotated, &game)).unwrap_or(game)))
}

fn merge_game(pgn: String, id: Option<String>, stored: Vec<StoredGame>) -> Result<Option<Merged>> {
    Ok(collection::merge(&pgn, id.as_deref(), &stored)?)
}

fn revise_game(
    why: Revision,
    stored: Option<String>,
    base: String,
    new: String,
) -> Result<Revised> {
    Ok(collection::revise(why, stored.as_deref(), &base, &new)?)
}

fn backup_heading(games: usize, deck: String, settings: BackupSettings) -> Result<String> {
    Ok(backup::heading(games, &deck, settings)?)
}

fn backup_games(games: Vec<StoredGame>) -> Result<String> {
    Ok(games.iter().map(backup::entry).collect())
}

/// Games from a site.
fn read_text(pgn: String) -> Result<Vec<Batch>> {
    Ok(Import::new(pgn.into_bytes(), Expected::Games).collect())
}

/// A file, which comes in parts and is read in batches.
#[derive(Default)]
struct Loading {
    file: Vec<u8>,
    import: Option<Import>,
}

impl Loading {
    fn add(&mut self, Bytes(part): Bytes, offset: usize) -> Result<()> {
        self.file.truncate(offset);
        self.file.extend(part);
        Ok(())
    }

    fn open(&mut self, expected: Expected) -> Result<()> {
        self.import = Some(Import::new(mem::take(&mut self.file), expected));
        Ok(())
    }

    fn read_batch(&mut self) -> Result<Option<Batch>> {
        Ok(self.import.as_mut().and_then(Import::next))
    }
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
enum Depth {
    Quick,
    Full,
}

#[derive(Serialize, TS)]
struct ReviewStep {
    /// How much is done, from 0 to 1.
    share: f64,
    /// At the end, the game with its review.
    pgn: Option<String>,
}

/// The review of one game, in steps between which the page can cancel it.
#[derive(Default)]
struct GameReview(Option<(Record, Reviewing)>);

impl GameReview {
    fn begin(&mut self, pgn: String, depth: Depth) -> Result<()> {
        let record = collection::read(&pgn)?;
        let nodes = match depth {
            Depth::Quick => Reviewer::QUICK_NODES,
            Depth::Full => Reviewer::DEFAULT_NODES,
        };
        let reviewing = Reviewing::new(&record.game(), nodes)?;
        self.0 = Some((record, reviewing));
        Ok(())
    }

    /// Searches one position.
    fn step(&mut self) -> Result<ReviewStep> {
        let (record, reviewing) = self.0.as_mut().context("no review has begun")?;
        let pgn = reviewing.step().map(|mut review| {
            review.annotate(record);
            record.to_string()
        });
        Ok(ReviewStep { share: reviewing.progress(), pgn })
    }
}
