//! Files of games as a source of training positions, however large they are.
//!
//! The games stay on disk. They are indexed once, in *shards* of a few neighbours. An epoch deals
//! the shards at random into *pools* that fit in memory, and shuffles each pool's positions.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use portcullis_engine::random::Random;
use rayon::prelude::*;

use crate::archive;
use crate::hash::fingerprint;
use crate::labels::{Labels, is_held_out};
use crate::record::Record;
use crate::sample::Sample;
use crate::teacher::Teachers;

const SHARD_GAMES: usize = 32;
/// With their motifs, these take about 1.8 GB.
const POOL_POSITIONS: usize = 8 << 20;
/// More would not make a loss any surer.
const HELD_OUT_GAMES: usize = 15_000;

/// Some games that follow one another in a file.
#[derive(Clone, Copy)]
pub struct Shard {
    file: usize,
    offset: u64,
    games: usize,
}

pub struct Dataset {
    files: Vec<PathBuf>,
    shards: Vec<Shard>,
    labels: Labels,
    /// The number that one epoch trains on.
    pub positions: usize,
    /// About the most that are in memory at once.
    pub pool_positions: usize,
    pub held_out: Vec<Record>,
    /// A hash of the games, by which a checkpoint knows them again.
    pub fingerprint: u64,
}

/// What a sample holds besides its position.
#[derive(Clone, Copy)]
pub struct Extras<'a> {
    pub teachers: &'a Teachers,
    pub has_motifs: bool,
    pub boldness: f32,
}

impl Dataset {
    /// Checks and indexes the games. Any that are added to the files later are left out.
    pub fn open(files: &[PathBuf], labels: Labels) -> Result<Self> {
        let mut data = Self {
            files: files.to_vec(),
            shards: Vec::new(),
            labels,
            positions: 0,
            pool_positions: POOL_POSITIONS,
            held_out: Vec::new(),
            fingerprint: 0,
        };
        for (file, path) in files.iter().enumerate() {
            let mut offset = 0;
            archive::read(path, |record| {
                let size = record.size();
                data.add(record, Shard { file, offset, games: 1 });
                offset += size;
            })?;
        }
        data.held_out = spread(std::mem::take(&mut data.held_out), HELD_OUT_GAMES).collect();
        let has_held_out = data.held_out.iter().any(|game| labels.lessons(game).next().is_some());
        ensure!(data.positions > 0 && has_held_out, "there are too few games to train on");
        Ok(data)
    }

    fn add(&mut self, record: Record, place: Shard) {
        match self.shards.last_mut() {
            Some(last) if last.file == place.file && last.games < SHARD_GAMES => last.games += 1,
            _ => self.shards.push(place),
        }
        self.fingerprint = fingerprint(self.fingerprint, &record.to_bytes());
        if is_held_out(&record) {
            self.held_out.push(record);
        } else {
            self.positions += self.labels.lessons(&record).count();
        }
    }

    /// One epoch's pools, which are of about one size.
    pub fn pools(&self, random: &mut Random) -> Vec<Vec<Shard>> {
        let mut shards = self.shards.clone();
        shuffle(&mut shards, random);
        let pools = self.positions.div_ceil(self.pool_positions);
        shards.chunks(shards.len().div_ceil(pools)).map(<[_]>::to_vec).collect()
    }

    /// The training positions of a pool, shuffled.
    pub fn load(&self, pool: &[Shard], extras: Extras, random: &mut Random) -> Result<Vec<Sample>> {
        let mut games = self.read(pool)?;
        games.retain(|game| !is_held_out(game));
        let mut samples = self.samples(&games, extras);
        shuffle(&mut samples, random);
        Ok(samples)
    }

    pub fn samples(&self, games: &[Record], extras: Extras) -> Vec<Sample> {
        let lessons = games.par_iter().flat_map_iter(|game| self.labels.lessons(game));
        let samples = lessons.map(|(position, target)| {
            let sample = Sample::new(&position, extras.teachers.blend(&position, target))
                .with_boldness(extras.boldness);
            if extras.has_motifs { sample.with_motifs(&position) } else { sample }
        });
        samples.collect()
    }

    /// About so many games at most, from all parts of the files.
    pub fn some_games(&self, count: usize) -> Result<Vec<Record>> {
        self.read(&Vec::from_iter(spread(self.shards.clone(), count / SHARD_GAMES)))
    }

    fn read(&self, shards: &[Shard]) -> Result<Vec<Record>> {
        let read =
            |shard: &Shard| archive::read_at(&self.files[shard.file], shard.offset, shard.games);
        Ok(shards.par_iter().map(read).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }
}

/// Evenly spaced items, and no more than `most`.
fn spread<T>(items: Vec<T>, most: usize) -> impl Iterator<Item = T> {
    let step = items.len().div_ceil(most).max(1);
    items.into_iter().step_by(step)
}

pub fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last + 1));
    }
}
