//! Reads one player's games out of files that may hold any number of other people's.

use std::io::{BufReader, BufWriter, Seek};

use anyhow::{Context, Result};
use portcullis_coach::players::player_names;
use portcullis_coach::report::{Census, Filter, Subject};
use portcullis_engine::notation::pgn::{Entry, Reader};
use serde::{Deserialize, Serialize};

use crate::input::Files;

/// A game that may be the player's. It waits on disk until all the names are known, since a pipe
/// cannot be read twice.
#[derive(Serialize, Deserialize)]
struct Spooled {
    index: usize,
    names: [String; 2],
    pgn: String,
}

pub fn read_subject(files: &mut Files, names: &[String], filter: &Filter) -> Result<Subject> {
    const UNWRITABLE: &str = "cannot write a temporary file";
    let mut census = Census::new(names);
    let mut spool = BufWriter::new(tempfile::tempfile().context(UNWRITABLE)?);
    let mut games = 0;
    let progress = files.progress.clone();
    files.read(|entry, end| {
        progress.set_position(end);
        match entry {
            Entry::Game(record) if census.count(&record) => {
                let (names, pgn) = (player_names(&record), record.to_string());
                let game = Spooled { index: games, names, pgn };
                serde_json::to_writer(&mut spool, &game).context(UNWRITABLE)?;
            }
            Entry::Game(_) => {}
            Entry::Damaged(damaged) if !damaged.is_continuation => census.count_unreadable(),
            _ => return Ok(()),
        }
        games += 1;
        Ok(())
    })?;
    progress.finish_and_clear();
    files.ensure_some_game()?;

    let mut gathering = census.choose()?;
    let mut spool = spool.into_inner().context(UNWRITABLE)?;
    spool.rewind()?;
    for game in serde_json::Deserializer::from_reader(BufReader::new(spool)).into_iter() {
        let Spooled { index, names, pgn } = game?;
        if gathering.wants(&names) {
            let record = Reader::new(pgn.as_bytes()).next().context("a game was lost")???;
            gathering.add(index, &record);
        }
    }
    Ok(gathering.finish(filter))
}
