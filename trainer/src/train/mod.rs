//! From files of games to a network file.

mod options;
mod resume;

use std::f32::consts::PI;
use std::time::Instant;

use anyhow::Result;
pub use options::Options;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::{Evaluation, Network};
use portcullis_engine::random::Random;
use rayon::prelude::*;

use crate::checkpoint::{Plan, Progress};
use crate::dataset::Dataset;
use crate::epochs::shuffle;
use crate::gradient::{loss, positional};
use crate::model::Model;
use crate::motifs::MeasuredLayer;
use crate::optimiser::Optimiser;
use crate::output::{say, write_atomically};
use crate::sample::Sample;
use crate::teacher::Teachers;
use crate::{archive, curve};

/// The learning rate falls along a cosine to this share of its start.
const FINAL_RATE: f32 = 0.01;

pub fn run(options: &Options) -> Result<()> {
    let mut training = Training::begin(options)?;
    if training.is_finished() {
        say("the run had already finished, so nothing was trained");
        return training.write_network();
    }
    while !training.is_finished() {
        training.run_epoch()?;
    }
    Ok(())
}

/// A run that is under way.
pub struct Training<'a> {
    options: &'a Options,
    data: Dataset,
    /// The parent's, which stays as it is.
    motif_layer: Option<Vec<i8>>,
    random: Random,
    plan: Plan,
    progress: Progress,
}

impl<'a> Training<'a> {
    pub fn begin(options: &'a Options) -> Result<Self> {
        options.check()?;
        let earlier = resume::find_checkpoint(options)?;
        let mut random = Random::new(options.seed);
        let (model, parent) = options.first_model(&mut random)?;
        let teachers = Teachers::open(&options.teaching)?;
        let games = archive::read_all(&options.files)?;
        let layer = match parent {
            Some(parent) => MeasuredLayer::of(parent, &games, options.labels)?,
            None => None,
        };
        let mut data = Dataset::new(&games, options.labels, &teachers, layer.as_ref())?;
        let positions = data.training.len();
        say(format_args!("{positions} positions to train on, {} held out", data.held_out.len()));
        if let Some(MeasuredLayer { emphasis, .. }) = layer {
            say(format_args!("the motif layer is kept, and has an emphasis of {emphasis}"));
        }
        let first = Weights { motif_layer: layer.map(|layer| layer.rows), ..model.quantised() };
        let plan = options.plan(&first, &data, &teachers);
        let mut progress = Progress { optimiser: Optimiser::new(model), losses: Vec::new() };
        if let Some(earlier) = earlier {
            progress = resume::take_over(&progress, &plan, earlier, options, positions)?;
            // Each shuffle starts from the last, so those of the finished epochs are repeated.
            progress.losses.iter().for_each(|_| shuffle(&mut data.training, &mut random));
        }
        Ok(Self { options, data, motif_layer: first.motif_layer, random, plan, progress })
    }

    fn is_finished(&self) -> bool {
        self.progress.losses.len() >= self.options.epochs
    }

    /// One pass over the data, and a checkpoint.
    pub fn run_epoch(&mut self) -> Result<()> {
        let started = Instant::now();
        shuffle(&mut self.data.training, &mut self.random);
        let Self { options, data, progress: Progress { optimiser, losses }, .. } = self;
        let training = train_epoch(optimiser, &data.training, losses.len(), options);
        let held_out = loss(&optimiser.model, &data.held_out, None) / data.held_out.len() as f64;
        losses.push([training as f32, held_out as f32]);
        let speed = data.training.len() as f64 / started.elapsed().as_secs_f64() / 1e6;
        say(format_args!(
            "epoch {:3}: loss {training:.6}, held out {held_out:.6}, \
             {speed:.1}M positions a second",
            losses.len()
        ));
        let curve = curve::draw(losses);
        // The network goes first, so that a checkpoint of the last epoch means a finished run.
        if self.is_finished() {
            self.write_network()?;
        }
        self.progress.save(&self.plan, &self.options.checkpoint())?;
        write_atomically(&self.options.output.with_added_extension("svg"), curve.as_bytes())
    }

    fn write_network(&self) -> Result<()> {
        let model = &self.progress.optimiser.model;
        let mut weights = model.quantised();
        let gap = rounding_gap(model, Network::from_bytes(&weights.to_bytes())?, &self.data);
        weights.motif_layer.clone_from(&self.motif_layer);
        write_atomically(&self.options.output, &weights.to_bytes())?;
        let path = self.options.output.display();
        say(format_args!("wrote {path}; rounding moves its evaluation by {gap:.1} cp on average"));
        Ok(())
    }
}

/// Returns the mean loss.
fn train_epoch(
    optimiser: &mut Optimiser,
    samples: &[Sample],
    epoch: usize,
    options: &Options,
) -> f64 {
    let mut gradients = vec![
        Model::zeroed(optimiser.model.width, optimiser.model.buckets);
        rayon::current_num_threads()
    ];
    let mut total = 0.0;
    for (index, batch) in samples.chunks(options.batch).enumerate() {
        let shares = batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(&mut gradients);
        total += shares
            .map(|(share, gradient)| loss(&optimiser.model, share, Some(gradient)))
            .sum::<f64>();
        let progress = (epoch as f32 + (index * options.batch) as f32 / samples.len() as f32)
            / options.epochs as f32;
        let rate =
            options.rate * (FINAL_RATE + (1.0 - FINAL_RATE) * (1.0 + (PI * progress).cos()) / 2.0);
        optimiser.step(&mut gradients, rate, options.decay, options.smoothing);
    }
    total / samples.len() as f64
}

/// The quantisation error: the mean gap in centipawns between the trainer's floats and the engine's
/// integers.
pub fn rounding_gap(model: &Model, network: Network, data: &Dataset) -> f32 {
    let engine = Evaluation::Full(network.into());
    let samples: Vec<_> = data.probes.iter().map(|position| Sample::new(position, 0.0)).collect();
    let terms = data.probes.iter().zip(positional(model, &samples));
    let gaps = terms.map(|(position, term)| (engine.positional(position) as f32 - term).abs());
    gaps.sum::<f32>() / data.probes.len() as f32
}
