//! The stored games: listing, merging, loading, saving and reviewing them.

use std::mem;

use anyhow::{Context, Result};
use portcullis_coach::collection::backup::{self, BackupSettings};
use portcullis_coach::collection::{self, Batch, Expected, Import, Listed};
use portcullis_coach::collection::{Merged, Revised, Revision, StoredGame};
use portcullis_coach::{ReviewPart, Reviewer, SentFindings, merge_games};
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
    calls.function("countReviewParts", count_review_parts);
    calls.method("beginReview", Part::begin);
    calls.method("stepReview", Part::step);
    calls.function("finishReview", finish_review);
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

impl Depth {
    fn nodes(self) -> u64 {
        match self {
            Self::Quick => Reviewer::QUICK_NODES,
            Self::Full => Reviewer::DEFAULT_NODES,
        }
    }
}

#[derive(Serialize, TS)]
struct ReviewStep {
    /// How much of the part is done, from 0 to 1.
    share: f64,
    /// At its end, what it has found.
    found: Option<Vec<SentFindings>>,
}

/// The part of a review that this worker makes, in steps between which the page can cancel it.
#[derive(Default)]
struct Part(Option<ReviewPart>);

impl Part {
    fn begin(&mut self, pgn: String, depth: Depth, number: usize) -> Result<()> {
        self.0 = Some(ReviewPart::new(&collection::read(&pgn)?.game(), number, depth.nodes())?);
        Ok(())
    }

    /// Searches one position.
    fn step(&mut self) -> Result<ReviewStep> {
        let part = self.0.as_mut().context("no review has begun")?;
        Ok(ReviewStep { found: part.step(), share: part.progress() })
    }
}

fn count_review_parts(pgn: String) -> Result<usize> {
    Ok(ReviewPart::count(&collection::read(&pgn)?.game()))
}

/// The game with its review.
fn finish_review(pgn: String, depth: Depth, found: Vec<SentFindings>) -> Result<String> {
    let mut record = collection::read(&pgn)?;
    let review = ReviewPart::assemble(&record.game(), &found, depth.nodes());
    review.context("the parts of the review do not fit the game")?.annotate(&mut record);
    Ok(record.to_string())
}
