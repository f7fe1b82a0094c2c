//! The state of a training run after an epoch, so that an interrupted one can carry on.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::optimiser::Optimiser;
use crate::output::write_atomically;

const SIGNATURE: &[u8; 8] = b"PORTCKP1";

/// The training and held-out loss of an epoch.
pub type Losses = [f32; 2];

/// After the signature, shape and number of steps come 32-bit floats: the weights, their two
/// averages, and the losses of each epoch.
pub fn save(path: &Path, optimiser: &Optimiser, losses: &[Losses]) -> Result<()> {
    let Optimiser { model, momentum, squared_size, steps } = optimiser;
    let numbers = model.numbers().chain(momentum.numbers()).chain(squared_size.numbers());
    let mut bytes = [&SIGNATURE[..], &shape(optimiser), &steps.to_le_bytes()].concat();
    bytes.extend(numbers.chain(losses.as_flattened().iter().copied()).flat_map(f32::to_le_bytes));
    write_atomically(path, &bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Restores `optimiser`, which gives the shape, and returns the losses so far.
pub fn load(path: &Path, optimiser: &mut Optimiser) -> Result<Vec<Losses>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let rest = bytes
        .strip_prefix(&[&SIGNATURE[..], &shape(optimiser)].concat()[..])
        .and_then(<[u8]>::split_first_chunk);
    let (steps, numbers) =
        rest.with_context(|| format!("{} is not a checkpoint of this shape", path.display()))?;
    ensure!(
        numbers.len() >= 3 * size_of_val(&*optimiser.model.blocks),
        "{} is cut short",
        path.display()
    );
    let mut numbers = numbers.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
    optimiser.steps = u64::from_le_bytes(*steps);
    for part in [&mut optimiser.model, &mut optimiser.momentum, &mut optimiser.squared_size] {
        part.numbers_mut().zip(&mut numbers).for_each(|(place, number)| *place = number);
    }
    Ok(numbers.collect::<Vec<_>>().as_chunks().0.to_vec())
}

fn shape(optimiser: &Optimiser) -> Vec<u8> {
    [optimiser.model.width, optimiser.model.buckets]
        .iter()
        .flat_map(|&number| (number as u32).to_le_bytes())
        .collect()
}
