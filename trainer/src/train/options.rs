//! The options of `train`, and what follows from them before any training.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::network::shape::{MAX_BUCKETS, MAX_WIDTH, WIDTH_STEP};
use portcullis_engine::random::Random;

use crate::checkpoint::Plan;
use crate::dataset::Dataset;
use crate::epochs::Schedule;
use crate::hash::fingerprint;
use crate::labels::Labels;
use crate::model::{Model, is_valid_width};
use crate::output::{check_network_output, warn};
use crate::teacher::{self, Teachers};

const DEFAULT_WIDTH: usize = 128;

/// Trains a network. Beside it go a loss curve (.svg) and a checkpoint (.checkpoint).
#[derive(clap::Args)]
pub struct Options {
    /// Files of games, in viriformat
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The network file to write
    #[arg(long)]
    pub output: PathBuf,
    /// Start from this network [default: random weights]
    #[arg(long, value_name = "NETWORK")]
    from: Option<PathBuf>,
    /// Hidden units in each perspective, a multiple of 32. It may widen the network of --from
    /// [default: that network's, or 128]
    #[arg(long)]
    width: Option<usize>,
    /// Output buckets: sets of output weights, chosen by the number of men [default: those of the
    /// network of --from, or 1]
    #[arg(long)]
    buckets: Option<usize>,
    /// Passes over the data
    #[arg(long, default_value_t = 20)]
    pub epochs: usize,
    /// Positions for each step
    #[arg(long, default_value_t = 4096)]
    pub batch: usize,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.002)]
    pub rate: f32,
    /// Weight decay; more suits less data
    #[arg(long, default_value_t = 0.05)]
    pub decay: f32,
    /// How strongly a man's weights on neighbouring squares are pulled together; more suits less
    /// data
    #[arg(long, default_value_t = 0.5)]
    pub smoothing: f32,
    #[command(flatten)]
    pub labels: Labels,
    #[command(flatten)]
    pub teaching: teacher::Options,
    /// Seed for the first weights and the shuffles
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Carry on from the checkpoint of an interrupted run with the same games and options
    #[arg(long)]
    pub resume: bool,
}

impl Options {
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.width.is_none_or(is_valid_width),
            "--width must be a multiple of {WIDTH_STEP}, up to {MAX_WIDTH}"
        );
        ensure!(
            self.buckets.is_none_or(|buckets| (1..=MAX_BUCKETS).contains(&buckets)),
            "--buckets must be from 1 to {MAX_BUCKETS}"
        );
        ensure!(self.smoothing >= 0.0, "--smoothing must not be negative");
        let Self { epochs, batch, rate, decay, .. } = *self;
        Schedule { epochs, batch, rate, decay }.check()?;
        self.labels.check()?;
        ensure!(
            (0.0..=1.0).contains(&self.teaching.teacher_weight),
            "--teacher-weight must be from 0 to 1"
        );
        check_network_output(&self.output)
    }

    pub fn checkpoint(&self) -> PathBuf {
        self.output.with_added_extension("checkpoint")
    }

    /// The weights to start from, and the network that they come from if there is one.
    pub fn first_model(&self, random: &mut Random) -> Result<(Model, Option<Weights>)> {
        match &self.from {
            Some(path) => self
                .warm_start(path, random)
                .with_context(|| format!("cannot start from {}", path.display())),
            None => {
                let width = self.width.unwrap_or(DEFAULT_WIDTH);
                Ok((Model::random(width, self.buckets.unwrap_or(1), random), None))
            }
        }
    }

    fn warm_start(&self, path: &Path, random: &mut Random) -> Result<(Model, Option<Weights>)> {
        let weights = Weights::open(path)?;
        if weights.king_buckets() > 1 {
            warn(format_args!("the king buckets of {} are averaged into one", path.display()));
        }
        let buckets = self.buckets.unwrap_or(weights.output_bias.len());
        let parent = Model::from_weights(&weights, buckets);
        let width = self.width.unwrap_or(parent.width);
        ensure!(width >= parent.width, "its width is {}, and cannot be narrowed", parent.width);
        let model = if width > parent.width { parent.widened(width, random) } else { parent };
        Ok((model, Some(weights)))
    }

    pub fn plan(&self, first: &Weights, data: &Dataset, teachers: &Teachers) -> Plan {
        let Self { batch, rate, decay, smoothing, seed, .. } = self;
        let Labels { lookahead, result_weight } = self.labels;
        let parent = match self.from {
            Some(_) => format!("{:016x}", fingerprint(0, &first.to_bytes())),
            None => "nothing".into(),
        };
        let settings = format!(
            "--batch {batch}\n--rate {rate}\n--decay {decay}\n--smoothing {smoothing}\n\
             --lookahead {lookahead}\n--result-weight {result_weight}\n--seed {seed}\n\
             --from {parent}\nthe games {:016x}\n--teacher {:016x}\n--teacher-weight {}",
            data.fingerprint, teachers.fingerprint, self.teaching.teacher_weight
        );
        Plan { epochs: self.epochs, settings }
    }
}
