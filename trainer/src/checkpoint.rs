//! The state of a training run after an epoch, so that an interrupted one can carry on.
//!
//! `docs/reference/training.md` lays out the file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use portcullis_engine::eval::network::shape::{MAX_BUCKETS, MAX_KING_BUCKETS, ONE_KING_BUCKET};

use crate::model::{Block, Model, is_valid_width};
use crate::motifs::{Layer, LayerLearner};
use crate::optimiser::Optimiser;
use crate::output::write_atomically;

/// The version follows it, as a digit. Version 1 has no plan, and version 2 no king buckets and no
/// motif layer.
const SIGNATURE: &[u8; 7] = b"PORTCKP";
const VERSION: u8 = b'3';

/// The training and held-out loss of an epoch.
pub type Losses = [f32; 2];

/// What a run set out to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub epochs: usize,
    /// A line for each other thing that decides the result: the games, the parent, and each option.
    pub settings: String,
}

/// How far a run has come.
pub struct Progress {
    pub optimiser: Optimiser,
    pub motifs: Option<LayerLearner>,
    /// One for each epoch that is done.
    pub losses: Vec<Losses>,
}

impl Progress {
    /// The network as it now stands.
    pub fn network(&self) -> (&Model, Option<&Layer>) {
        (&self.optimiser.model, self.motifs.as_ref().map(|motifs| &motifs.layer))
    }

    /// Its weights and their averages, in the order of the file.
    fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let motifs = self.motifs.iter_mut().flat_map(LayerLearner::blocks_mut);
        self.optimiser.blocks_mut().chain(motifs).flat_map(|block: &mut Block| &mut block.0)
    }

    /// Writes a checkpoint.
    pub fn save(&mut self, plan: &Plan, path: &Path) -> Result<()> {
        let model = &self.optimiser.model;
        let mut bytes = [&SIGNATURE[..], &[VERSION]].concat();
        bytes.extend((plan.epochs as u64).to_le_bytes());
        bytes.extend((plan.settings.len() as u32).to_le_bytes());
        bytes.extend(plan.settings.as_bytes());
        bytes.extend(model.king_map);
        bytes.extend(self.motifs.as_ref().map_or(0, |motifs| motifs.steps + 1).to_le_bytes());
        bytes.extend((model.width as u32).to_le_bytes());
        bytes.extend((model.buckets as u32).to_le_bytes());
        bytes.extend(self.optimiser.steps.to_le_bytes());
        bytes.extend(self.numbers_mut().flat_map(|number| number.to_le_bytes()));
        bytes.extend(self.losses.as_flattened().iter().flat_map(|loss| loss.to_le_bytes()));
        write_atomically(path, &bytes)
    }
}

/// A checkpoint that has been read.
pub struct Checkpoint {
    pub plan: Option<Plan>,
    pub progress: Progress,
}

impl Checkpoint {
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::from_bytes(&bytes)
            .with_context(|| format!("{} is not a whole checkpoint", path.display()))
    }

    fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let input = &mut bytes;
        let (signature, [version]) = (next(input)?, next(input)?);
        if &signature != SIGNATURE || !(b'1'..=VERSION).contains(&version) {
            return None;
        }
        let mut plan = None;
        if version >= b'2' {
            let epochs = u64::from_le_bytes(next(input)?) as usize;
            let length = u32::from_le_bytes(next(input)?) as usize;
            let settings = str::from_utf8(input.split_off(..length)?).ok()?.to_owned();
            plan = Some(Plan { epochs, settings });
        }
        let (mut king_map, mut motifs) = (ONE_KING_BUCKET, None);
        if version >= b'3' {
            king_map = next(input)?;
            if let Some(steps) = u64::from_le_bytes(next(input)?).checked_sub(1) {
                motifs.insert(LayerLearner::new(Layer::zeroed())).steps = steps;
            }
        }
        let width = u32::from_le_bytes(next(input)?) as usize;
        let buckets = u32::from_le_bytes(next(input)?) as usize;
        let is_map = king_map.iter().all(|&bucket| usize::from(bucket) < MAX_KING_BUCKETS);
        if !is_valid_width(width) || !(1..=MAX_BUCKETS).contains(&buckets) || !is_map {
            return None;
        }
        let optimiser = Optimiser::new(Model::zeroed(width, buckets, king_map));
        let mut progress = Progress { optimiser, motifs, losses: Vec::new() };
        progress.optimiser.steps = u64::from_le_bytes(next(input)?);
        for number in progress.numbers_mut() {
            *number = f32::from_le_bytes(next(input)?);
        }
        while !input.is_empty() {
            progress.losses.push([next(input)?, next(input)?].map(f32::from_le_bytes));
        }
        Some(Self { plan, progress })
    }

    /// Whether its run went on to write `network`.
    pub fn is_finished(&self, network: &Path) -> bool {
        match &self.plan {
            Some(plan) => self.progress.losses.len() >= plan.epochs,
            None => fs::read(network)
                .is_ok_and(|bytes| bytes == self.progress.optimiser.model.quantised().to_bytes()),
        }
    }
}

fn next<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    input.split_off(..N)?.try_into().ok()
}
