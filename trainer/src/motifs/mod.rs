//! Fits a network's motif layer to what the rest of it gets wrong.

mod batches;
mod inherited;
mod layer;
mod learner;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use batches::{Batch, Batches};
pub use inherited::Inherited;
use layer::Layer;
use learner::Learner;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::random::Random;

use crate::dataset::{Labels, shuffle};
use crate::optimiser::{check_schedule, warmed_up};
use crate::output::{check_network_output, say, write_atomically};

/// Gives a network a motif layer, or improves the one that it has. The rest of it stays as it is.
#[derive(clap::Args)]
pub struct Options {
    /// Files of games, in viriformat
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The network to start from
    #[arg(long, value_name = "NETWORK")]
    from: PathBuf,
    /// The network file to write
    #[arg(long)]
    output: PathBuf,
    /// Passes over the data
    #[arg(long, default_value_t = 2)]
    epochs: usize,
    /// Positions for each step, roughly
    #[arg(long, default_value_t = 8192)]
    batch: usize,
    /// The learning rate at its highest
    #[arg(long, default_value_t = 0.0016)]
    rate: f32,
    /// Weight decay; more suits less data
    #[arg(long, default_value_t = 0.4)]
    decay: f32,
    /// What the finished layer's correction is multiplied by
    #[arg(long, default_value_t = 1.0)]
    emphasis: f32,
    #[command(flatten)]
    labels: Labels,
    /// Seed for the first weights and the shuffles
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Options {
    fn check(&self) -> Result<()> {
        check_schedule(self.epochs, self.batch, self.rate, self.decay)?;
        ensure!((0.5..=2.0).contains(&self.emphasis), "--emphasis must be from 0.5 to 2");
        self.labels.check()?;
        check_network_output(&self.output)
    }
}

pub fn run(options: &Options) -> Result<()> {
    options.check()?;
    let mut random = Random::new(options.seed);
    let mut weights = Weights::open(&options.from)
        .with_context(|| format!("cannot start from {}", options.from.display()))?;
    let layer = match weights.motif_layer.take() {
        Some(rows) => Layer::from_weights(&rows),
        None => Layer::random(&mut random),
    };
    let without_layer = inherited::evaluation(&weights)?;
    let mut data = Batches::load(options, &without_layer, &mut random)?;
    let positions: usize = data.training.iter().map(Batch::len).sum();
    say(format_args!("{positions} positions to train on, {} held out", data.held_out.len()));
    let held_out = Layer::zeroed().mean_loss(&data.held_out);
    say(format_args!("without the layer: held out {held_out:.6}"));

    let mut layer = fit(layer, &mut data, options, &mut random);
    layer.emphasise(options.emphasis);
    let rows = layer.quantised();
    let held_out = Layer::from_weights(&rows).mean_loss(&data.held_out);
    weights.motif_layer = Some(rows);
    write_atomically(&options.output, &weights.to_bytes())?;
    say(format_args!("wrote {}; once rounded, held out {held_out:.6}", options.output.display()));
    Ok(())
}

fn fit(layer: Layer, data: &mut Batches, options: &Options, random: &mut Random) -> Layer {
    let mut learner = Learner::new(layer);
    let batches = data.training.len();
    for epoch in 0..options.epochs {
        shuffle(&mut data.training, random);
        let mut total = 0.0;
        for (index, batch) in data.training.iter().enumerate() {
            let share = warmed_up(epoch * batches + index, options.epochs * batches);
            total += learner.step(batch, options.rate * share, options.decay);
        }
        let training = total / data.training.iter().map(Batch::len).sum::<usize>() as f64;
        let held_out = learner.layer.mean_loss(&data.held_out);
        say(format_args!("epoch {:3}: loss {training:.6}, held out {held_out:.6}", epoch + 1));
    }
    learner.layer
}
