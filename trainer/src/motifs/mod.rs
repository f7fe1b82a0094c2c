//! Fits a network's motif layer to what the rest of it gets wrong.

mod batches;
mod emphasis;
mod layer;
mod learner;
mod list;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use batches::Batches;
use emphasis::USUAL_EMPHASIS;
pub use emphasis::{MeasuredLayer, without_emphasis};
use layer::Layer;
use learner::LayerLearner;
pub use list::list;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::random::Random;

use crate::archive;
use crate::epochs::Schedule;
use crate::labels::Labels;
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
    /// What the finished layer's correction is multiplied by [default: what makes it 1.15 times as
    /// large as fits the games]
    #[arg(long)]
    emphasis: Option<f32>,
    #[command(flatten)]
    labels: Labels,
    /// Seed for the first weights and the shuffles
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Options {
    fn schedule(&self) -> Schedule {
        Schedule { epochs: self.epochs, batch: self.batch, rate: self.rate, decay: self.decay }
    }

    fn check(&self) -> Result<()> {
        self.schedule().check()?;
        ensure!(
            self.emphasis.is_none_or(|factor| (0.5..=2.0).contains(&factor)),
            "--emphasis must be from 0.5 to 2"
        );
        self.labels.check()?;
        check_network_output(&self.output)
    }
}

pub fn run(options: &Options) -> Result<()> {
    options.check()?;
    let mut random = Random::new(options.seed);
    let mut weights = Weights::open(&options.from)
        .with_context(|| format!("cannot start from {}", options.from.display()))?;
    let mut learner = LayerLearner::new(match weights.motif_layer.take() {
        Some(rows) => Layer::from_weights(&rows),
        None => Layer::random(&mut random),
    });
    let without_layer = emphasis::evaluation(&weights)?;
    let games = archive::read_all(&options.files)?;
    let Batches { mut training, held_out } =
        Batches::deal(&games, options.labels, options.batch, &without_layer, &mut random)?;
    say(format_args!("without the layer: held out {:.6}", Layer::zeroed().mean_loss(&held_out)));
    // The positions have been dealt into batches already.
    let schedule = Schedule { batch: 1, ..options.schedule() };
    schedule.teach(&mut learner, &mut training, &held_out, &mut random);

    let mut layer = learner.layer;
    let fitted = Weights { motif_layer: Some(layer.quantised()), ..weights.clone() };
    let measured = MeasuredLayer::of(fitted, &games, options.labels)?;
    let present = measured.map_or(1.0, |measured| measured.emphasis);
    layer.emphasise(options.emphasis.unwrap_or(USUAL_EMPHASIS / present));
    let rows = layer.quantised();
    let loss = Layer::from_weights(&rows).mean_loss(&held_out);
    weights.motif_layer = Some(rows);
    write_atomically(&options.output, &weights.to_bytes())?;
    let path = options.output.display();
    say(format_args!("wrote {path}; once emphasised and rounded, held out {loss:.6}"));
    Ok(())
}
