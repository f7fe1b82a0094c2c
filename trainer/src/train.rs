//! From files of games to a network file.

use std::f32::consts::PI;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::network::shape::{MAX_BUCKETS, MAX_WIDTH, WIDTH_STEP};
use portcullis_engine::eval::{Evaluation, Network};
use portcullis_engine::random::Random;
use rayon::prelude::*;

use crate::dataset::{Dataset, Labels, Sample};
use crate::model::Model;
use crate::optimiser::Optimiser;
use crate::output::write_atomically;
use crate::{checkpoint, curve};

/// The learning rate falls along a cosine to this share of its start.
const FINAL_RATE: f32 = 0.01;

/// Trains a network. Beside it go a loss curve (.svg) and a checkpoint (.checkpoint).
#[derive(clap::Args)]
pub struct Options {
    /// Files of games, in viriformat
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The network file to write
    #[arg(long)]
    output: PathBuf,
    /// Start from this network, and keep its width [default: random weights]
    #[arg(long, value_name = "NETWORK", conflicts_with = "width")]
    from: Option<PathBuf>,
    /// Hidden units in each view, a multiple of 32
    #[arg(long, default_value_t = 128)]
    width: usize,
    /// Sets of output weights, chosen by the number of men
    #[arg(long, default_value_t = 1)]
    buckets: usize,
    /// Passes over the data
    #[arg(long, default_value_t = 20)]
    epochs: usize,
    /// Positions for each step
    #[arg(long, default_value_t = 4096)]
    batch: usize,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// Weight decay; more suits less data
    #[arg(long, default_value_t = 0.05)]
    decay: f32,
    /// How strongly a man's weights on neighbouring squares are pulled together; more suits less
    /// data
    #[arg(long, default_value_t = 0.5)]
    smoothing: f32,
    #[command(flatten)]
    labels: Labels,
    /// Seed for the first weights and the shuffles
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Carry on from the checkpoint of an interrupted run with the same options
    #[arg(long)]
    resume: bool,
}

impl Options {
    fn check(&self) -> Result<()> {
        let Self { width, buckets, output, .. } = self;
        let width_fits = (1..=MAX_WIDTH).contains(width) && width % WIDTH_STEP == 0;
        ensure!(width_fits, "--width must be a multiple of {WIDTH_STEP}, up to {MAX_WIDTH}");
        ensure!((1..=MAX_BUCKETS).contains(buckets), "--buckets must be from 1 to {MAX_BUCKETS}");
        ensure!(self.smoothing >= 0.0, "--smoothing must not be negative");
        ensure!(self.epochs > 0 && self.batch > 0, "--epochs and --batch must be at least 1");
        let fractions = [self.rate, self.decay, self.labels.lookahead, self.labels.result_weight];
        ensure!(
            fractions.iter().all(|x| (0.0..=1.0).contains(x)),
            "--rate, --decay, --lookahead and --result-weight must be from 0 to 1"
        );
        ensure!(
            !output.exists() || Network::open(output).is_ok(),
            "{} exists and is not a network",
            output.display()
        );
        let checkpoint = output.with_added_extension("checkpoint");
        let is_interrupted = checkpoint.exists() && !output.exists();
        ensure!(
            self.resume || !is_interrupted,
            "{} is from an unfinished run; add --resume, or remove it",
            checkpoint.display()
        );
        Ok(())
    }

    fn first_model(&self, random: &mut Random) -> Result<Model> {
        let Some(path) = &self.from else {
            return Ok(Model::random(self.width, self.buckets, random));
        };
        let weights =
            Weights::open(path).with_context(|| format!("cannot start from {}", path.display()))?;
        Ok(Model::from_weights(&weights, self.buckets))
    }
}

pub fn run(options: &Options) -> Result<()> {
    options.check()?;
    let mut random = Random::new(options.seed);
    let mut optimiser = Optimiser::new(options.first_model(&mut random)?);
    let mut data = Dataset::load(&options.files, options.labels)?;
    println!("{} positions to train on, {} held out", data.training.len(), data.held_out.len());
    let checkpoint_path = options.output.with_added_extension("checkpoint");
    let mut losses = if options.resume {
        checkpoint::load(&checkpoint_path, &mut optimiser)?
    } else {
        Vec::new()
    };

    for epoch in 0..options.epochs {
        let started = Instant::now();
        data.shuffle(&mut random);
        if epoch < losses.len() {
            continue;
        }
        let training = train_epoch(&mut optimiser, &data.training, epoch, options);
        let held_out = optimiser.model.loss(&data.held_out, None) / data.held_out.len() as f64;
        losses.push([training as f32, held_out as f32]);
        let speed = data.training.len() as f64 / started.elapsed().as_secs_f64() / 1e6;
        println!(
            "epoch {:3}: loss {training:.6}, held out {held_out:.6}, {speed:.1}M positions a second",
            epoch + 1
        );
        checkpoint::save(&checkpoint_path, &optimiser, &losses)?;
        write(&options.output.with_added_extension("svg"), curve::draw(&losses).as_bytes())?;
    }

    let bytes = optimiser.model.quantised().to_bytes();
    let gap = rounding_gap(&optimiser.model, Network::from_bytes(&bytes)?, &data);
    write(&options.output, &bytes)?;
    println!(
        "wrote {}; rounding moves its evaluation by {gap:.1} cp on average",
        options.output.display()
    );
    Ok(())
}

/// Returns the mean loss.
fn train_epoch(
    optimiser: &mut Optimiser,
    samples: &[Sample],
    epoch: usize,
    options: &Options,
) -> f64 {
    let mut gradients =
        vec![Model::zeroed(optimiser.model.width, options.buckets); rayon::current_num_threads()];
    let mut total = 0.0;
    for (index, batch) in samples.chunks(options.batch).enumerate() {
        let shares = batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(&mut gradients);
        total += shares
            .map(|(share, gradient)| optimiser.model.loss(share, Some(gradient)))
            .sum::<f64>();
        let progress = (epoch as f32 + (index * options.batch) as f32 / samples.len() as f32)
            / options.epochs as f32;
        let rate =
            options.rate * (FINAL_RATE + (1.0 - FINAL_RATE) * (1.0 + (PI * progress).cos()) / 2.0);
        optimiser.step(&mut gradients, rate, options.decay, options.smoothing);
    }
    total / samples.len() as f64
}

/// The mean gap in centipawns between the trainer's floats and the engine's integers.
pub fn rounding_gap(model: &Model, network: Network, data: &Dataset) -> f32 {
    let engine = Evaluation::Full(network.into());
    let gap = |position| {
        (engine.positional(position) as f32 - model.positional(&Sample::new(position, 0.0))).abs()
    };
    data.probes.iter().map(gap).sum::<f32>() / data.probes.len() as f32
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
