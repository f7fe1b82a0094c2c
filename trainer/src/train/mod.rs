//! From files of games to a network file.

mod only_motifs;
mod options;
mod resume;

use std::f32::consts::PI;
use std::time::Instant;

use anyhow::Result;
pub use only_motifs::OnlyMotifs;
pub use options::Options;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::random::Random;
use rayon::prelude::*;

use crate::checkpoint::{Plan, Progress};
use crate::curve;
use crate::dataset::{Dataset, Extras, shuffle};
use crate::gradient::{Gradient, loss, shared_loss};
use crate::motifs::{Layer, LayerLearner};
use crate::optimiser::Optimiser;
use crate::output::{progress_bar, say, write_atomically};
use crate::rounding;
use crate::sample::Sample;
use crate::teacher::Teachers;

/// The learning rate rises for so many steps, or for a tenth of a shorter run. AdamW's first steps
/// are of full size in every weight, and would spoil a network that has learned already.
const WARM_UP_STEPS: usize = 200;
/// Then it falls along a cosine to this share of its highest.
const FINAL_RATE: f32 = 0.01;

pub fn run(options: &Options) -> Result<()> {
    let mut training = Training::begin(options)?;
    if training.is_finished() {
        say("the run had already finished, so nothing was trained");
        return training.save();
    }
    while !training.is_finished() {
        training.run_epoch()?;
    }
    Ok(())
}

/// A run that is under way.
pub struct Training<'a> {
    options: &'a Options,
    pub data: Dataset,
    teachers: Teachers,
    held_out: Vec<Sample>,
    /// The network need not grow by this factor, since its evaluation is multiplied by it.
    boldness: f32,
    /// The highest learning rates of the first layer and of the motif layer.
    rates: [f32; 2],
    plan: Plan,
    progress: Progress,
}

impl<'a> Training<'a> {
    pub fn begin(options: &'a Options) -> Result<Self> {
        options.check()?;
        let earlier = resume::find_checkpoint(options)?;
        let mut random = Random::new(options.seed);
        let king_map = earlier.as_ref().map(|earlier| earlier.progress.optimiser.model.king_map);
        let (model, motif_layer) = options.first_model(king_map, &mut random)?;
        let data = Dataset::open(&options.files, options.labels)?;
        let teachers = Teachers::open(&options.teaching)?;

        let first = Weights { motif_layer, ..model.quantised() };
        let boldness = options.boldness(&first, &data)?;
        if options.keep_scale {
            say(format_args!("scores {boldness:.2} times as large would fit the games best"));
        }
        let layer = match &first.motif_layer {
            Some(rows) => Some(Layer::from_weights(rows).woken(&mut random)),
            None => options.motifs.then(|| Layer::random(&mut random)),
        };

        let extras = Extras { teachers: &teachers, has_motifs: layer.is_some(), boldness };
        let held_out = data.samples(&data.held_out, extras);
        say(format_args!("{} positions to train on, {} held out", data.positions, held_out.len()));
        let plan = options.plan(&first, &data, &teachers);
        let mut progress = Progress {
            optimiser: Optimiser::new(model),
            motifs: layer.map(LayerLearner::new),
            losses: Vec::new(),
        };
        if let Some(earlier) = earlier {
            progress = resume::take_over(progress, &plan, earlier, options, data.positions)?;
        }
        let rates = options.rates(&first);
        let training = Self { options, data, teachers, held_out, boldness, rates, plan, progress };
        say(format_args!("at the start: held out {:.6}", training.held_out_loss()));
        Ok(training)
    }

    fn is_finished(&self) -> bool {
        self.progress.losses.len() >= self.options.epochs
    }

    /// One pass over the data, and a checkpoint.
    pub fn run_epoch(&mut self) -> Result<()> {
        let started = Instant::now();
        let (training, held_out) = (self.train_epoch()?, self.held_out_loss());
        self.progress.losses.push([training as f32, held_out as f32]);
        let speed = self.data.positions as f64 / started.elapsed().as_secs_f64() / 1e6;
        say(format_args!(
            "epoch {:3}: loss {training:.6}, held out {held_out:.6}, \
             {speed:.2}M positions a second",
            self.progress.losses.len()
        ));
        self.save()
    }

    fn save(&mut self) -> Result<()> {
        // The network goes first, so that a checkpoint of the last epoch means a finished run.
        if self.is_finished() {
            self.write_network()?;
        }
        if self.options.only_motifs {
            return Ok(());
        }
        self.progress.save(&self.plan, &self.options.checkpoint())?;
        let curve = curve::draw("epoch", ["training", "held out"], &self.progress.losses);
        write_atomically(&self.options.output.with_added_extension("svg"), curve.as_bytes())
    }

    /// Returns the mean loss.
    fn train_epoch(&mut self) -> Result<f64> {
        let boldness = self.boldness;
        let Self { options, data, teachers, rates, progress, .. } = self;
        let epoch = progress.losses.len();
        // Each epoch has a seed of its own, so that a run that is resumed shuffles as it would have.
        let mut random = Random::new(Random::new(options.seed).bits().wrapping_add(epoch as u64));
        let extras = Extras { teachers, has_motifs: progress.motifs.is_some(), boldness };
        let blank = Gradient {
            model: (!options.only_motifs).then(|| progress.optimiser.model.zeroed_like()),
            layer: extras.has_motifs.then(Layer::zeroed),
        };
        let mut gradients = vec![blank; rayon::current_num_threads()];
        let bar = progress_bar(data.positions as u64, "positions")?;
        let mut total = 0.0;
        let mut seen = epoch * data.positions;
        for pool in data.pools(&mut random) {
            for batch in data.load(&pool, extras, &mut random)?.chunks(options.batch) {
                let share = share_of_rate(seen, data.positions, options);
                let rates = rates.map(|rate| rate * share);
                total += step(progress, batch, &mut gradients, rates, options);
                seen += batch.len();
                bar.inc(batch.len() as u64);
            }
        }
        bar.finish_and_clear();
        Ok(total / data.positions as f64)
    }

    fn held_out_loss(&self) -> f64 {
        let (model, layer) = self.progress.network();
        let shares = self.held_out.par_chunks(self.options.batch);
        let losses: Vec<_> = shares.map(|share| loss(model, layer, share, None)).collect();
        losses.iter().sum::<f64>() / self.held_out.len() as f64
    }

    fn write_network(&self) -> Result<()> {
        let (model, layer) = self.progress.network();
        let mut layer = layer.cloned();
        layer.iter_mut().for_each(|layer| layer.emphasise(self.options.emphasis));
        let teachers = &Teachers::default();
        let extras = Extras { teachers, has_motifs: layer.is_some(), boldness: self.boldness };
        let mut samples = self.data.samples(&self.data.some_games(rounding::GAMES)?, extras);
        shuffle(&mut samples, &mut Random::new(self.options.seed));
        let weights = rounding::rounded(model, layer.as_ref(), samples);
        let gap = rounding::gap(model, layer.as_ref(), &weights, &self.data.held_out)?;
        write_atomically(&self.options.output, &weights.to_bytes())?;
        let path = self.options.output.display();
        say(format_args!("wrote {path}; rounding moves its evaluation by {gap:.1} cp on average"));
        Ok(())
    }
}

/// The share of the highest learning rate for the step that follows so many positions `seen`.
fn share_of_rate(seen: usize, positions: usize, options: &Options) -> f32 {
    let all = positions * options.epochs;
    let warm_up = (WARM_UP_STEPS * options.batch).min(all / 10) + options.batch;
    let rise = ((seen + options.batch) as f32 / warm_up as f32).min(1.0);
    rise * (FINAL_RATE + (1.0 - FINAL_RATE) * (1.0 + (PI * seen as f32 / all as f32).cos()) / 2.0)
}

/// Learns from a batch, with a gradient for each thread. Returns the total loss before that.
fn step(
    progress: &mut Progress,
    batch: &[Sample],
    gradients: &mut [Gradient],
    [rate, motif_rate]: [f32; 2],
    options: &Options,
) -> f64 {
    let (model, layer) = progress.network();
    let total = shared_loss(model, layer, batch, gradients);
    let (models, layers): (Vec<_>, Vec<_>) =
        gradients.iter_mut().map(|part| (part.model.as_mut(), part.layer.as_mut())).unzip();
    let Progress { optimiser, motifs, .. } = progress;
    rayon::join(
        || {
            let mut models: Vec<_> = models.into_iter().flatten().collect();
            if !models.is_empty() {
                optimiser.step(&mut models, rate, options.decay, options.smoothing);
            }
        },
        || {
            if let Some(motifs) = motifs {
                let gradients = layers.into_iter().flatten();
                motifs.step(gradients, motif_rate, options.motif_decay());
            }
        },
    );
    total
}
