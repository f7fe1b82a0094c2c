//! The state of a training run after an epoch, so that an interrupted one can carry on.
//!
//! `docs/reference/training.md` lays out the file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use portcullis_engine::eval::network::shape::MAX_BUCKETS;

use crate::model::{Model, is_valid_width};
use crate::optimiser::Optimiser;
use crate::output::write_atomically;

const SIGNATURE: &[u8; 8] = b"PORTCKP2";
/// Version 1 has no plan.
const OLD_SIGNATURE: &[u8; 8] = b"PORTCKP1";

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
    /// One for each epoch that is done.
    pub losses: Vec<Losses>,
}

impl Progress {
    /// Writes a checkpoint.
    pub fn save(&self, plan: &Plan, path: &Path) -> Result<()> {
        let Optimiser { model, momentum, squared_size, steps } = &self.optimiser;
        let mut bytes = SIGNATURE.to_vec();
        bytes.extend((plan.epochs as u64).to_le_bytes());
        bytes.extend((plan.settings.len() as u32).to_le_bytes());
        bytes.extend(plan.settings.as_bytes());
        bytes.extend((model.width as u32).to_le_bytes());
        bytes.extend((model.buckets as u32).to_le_bytes());
        bytes.extend(steps.to_le_bytes());
        for part in [model, momentum, squared_size] {
            bytes.extend(part.numbers().flat_map(f32::to_le_bytes));
        }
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
        let plan = match &next(input)? {
            SIGNATURE => {
                let epochs = u64::from_le_bytes(next(input)?) as usize;
                let length = u32::from_le_bytes(next(input)?) as usize;
                let settings = str::from_utf8(input.split_off(..length)?).ok()?.to_owned();
                Some(Plan { epochs, settings })
            }
            OLD_SIGNATURE => None,
            _ => return None,
        };
        let width = u32::from_le_bytes(next(input)?) as usize;
        let buckets = u32::from_le_bytes(next(input)?) as usize;
        if !is_valid_width(width) || !(1..=MAX_BUCKETS).contains(&buckets) {
            return None;
        }
        let mut optimiser = Optimiser::new(Model::zeroed(width, buckets));
        optimiser.steps = u64::from_le_bytes(next(input)?);
        for part in [&mut optimiser.model, &mut optimiser.momentum, &mut optimiser.squared_size] {
            for number in part.numbers_mut() {
                *number = f32::from_le_bytes(next(input)?);
            }
        }
        let mut losses = Vec::new();
        while !input.is_empty() {
            losses.push([next(input)?, next(input)?].map(f32::from_le_bytes));
        }
        Some(Self { plan, progress: Progress { optimiser, losses } })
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
