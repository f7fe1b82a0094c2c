//! The options of `train`, and what follows from them before any training.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::network::shape::{
    KingMap, MAX_BUCKETS, MAX_WIDTH, ONE_KING_BUCKET, WIDTH_STEP,
};
use portcullis_engine::random::Random;

use crate::checkpoint::Plan;
use crate::dataset::Dataset;
use crate::hash::fingerprint;
use crate::king_buckets;
use crate::labels::Labels;
use crate::model::{Model, is_valid_width};
use crate::optimiser::check_schedule;
use crate::output::check_network_output;
use crate::predictions::Predictions;
use crate::teacher::{self, Teachers};

const DEFAULT_WIDTH: usize = 128;
/// The weight decay of the motif layer, which shrinks only what the run has changed.
pub const MOTIF_DECAY: f32 = 0.4;
/// The learning rate of a new motif layer.
const NEW_MOTIF_RATE: f32 = 0.0016;
/// At that rate, a layer that has learned already would lose more than a run can teach it.
const TRAINED_MOTIF_RATE: f32 = 0.0004;
/// A layer's rate is also at most this multiple of the rest of the network's.
const MOTIF_RATE_MULTIPLE: f32 = 5.0;

/// Trains a network. Beside it go a loss curve (.svg) and a checkpoint (.checkpoint).
#[derive(Parser)]
pub struct Options {
    /// Files of games, in viriformat
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The network file to write
    #[arg(long)]
    pub output: PathBuf,
    /// Start from this network [default: random weights]
    #[arg(long, value_name = "NETWORK")]
    pub from: Option<PathBuf>,
    /// Hidden units in each perspective, a multiple of 32. It may widen the network of --from
    /// [default: that network's, or 128]
    #[arg(long)]
    pub width: Option<usize>,
    /// Output buckets: sets of output weights, chosen by the number of men [default: those of the
    /// network of --from, or 1]
    #[arg(long)]
    pub buckets: Option<usize>,
    /// King buckets: 1, 2, 4 or 8 sets of input weights, chosen by the king's square [default:
    /// those of the network of --from, or 1]
    #[arg(long)]
    pub king_buckets: Option<usize>,
    /// Give the network a motif layer, if it has none. A layer that it has always learns
    #[arg(long)]
    pub motifs: bool,
    /// Whether nothing else learns, and no checkpoint is kept.
    #[arg(skip)]
    pub only_motifs: bool,
    /// The motif layer's learning rate, if the user has chosen one.
    #[arg(skip)]
    pub motif_rate: Option<f32>,
    /// What the finished motif layer's correction is multiplied by.
    #[arg(skip = 1.0f32)]
    pub emphasis: f32,
    /// Keep the scale of the network of --from, though larger or smaller scores would fit the games
    /// better
    #[arg(long, requires = "from")]
    pub keep_scale: bool,
    /// Passes over the data
    #[arg(long, default_value_t = 20)]
    pub epochs: usize,
    /// Positions for each step
    #[arg(long, default_value_t = 4096)]
    pub batch: usize,
    /// The learning rate at its highest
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
    /// With every default.
    pub fn usual(files: Vec<PathBuf>, output: PathBuf) -> Self {
        Self { files, output, ..Self::parse_from(["train", "games", "--output", "network"]) }
    }

    /// The highest learning rates of the network's first layer and of its motif layer, in a run
    /// that starts from `first`.
    pub fn rates(&self, first: &Weights) -> [f32; 2] {
        let most = if first.motif_layer.is_some() { TRAINED_MOTIF_RATE } else { NEW_MOTIF_RATE };
        [self.rate, self.motif_rate.unwrap_or(most.min(self.rate * MOTIF_RATE_MULTIPLE))]
    }

    pub fn motif_decay(&self) -> f32 {
        if self.only_motifs { self.decay } else { MOTIF_DECAY }
    }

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
        ensure!(
            self.king_buckets.is_none_or(|count| king_buckets::COUNTS.contains(&count)),
            "--king-buckets must be 1, 2, 4 or 8"
        );
        ensure!((0.5..=2.0).contains(&self.emphasis), "--emphasis must be from 0.5 to 2");
        check_schedule(self.epochs, self.batch, self.motif_rate.unwrap_or(self.rate), self.decay)?;
        self.labels.check()?;
        ensure!(
            (0.0..=1.0).contains(&self.teaching.teacher_weight),
            "--teacher-weight must be from 0 to 1"
        );
        check_network_output(&self.output)
    }

    /// The factor by which the evaluation is multiplied to predict the games, in a run that starts
    /// from `first`.
    pub fn boldness(&self, first: &Weights, data: &Dataset) -> Result<f32> {
        if !self.keep_scale {
            return Ok(1.0);
        }
        Ok(Predictions::to_fit(first, data, self.labels)?.best_factor().clamp(0.5, 2.0))
    }

    pub fn checkpoint(&self) -> PathBuf {
        self.output.with_added_extension("checkpoint")
    }

    /// The weights to start from, and the rows of their motif layer if they have one. `resumed` is
    /// the king map of a checkpoint that is carried on.
    pub fn first_model(
        &self,
        resumed: Option<KingMap>,
        random: &mut Random,
    ) -> Result<(Model, Option<Vec<i8>>)> {
        let king_map = self.king_buckets.map(king_buckets::map).or(resumed);
        match &self.from {
            Some(path) => self
                .warm_start(path, king_map, random)
                .with_context(|| format!("cannot start from {}", path.display())),
            None => {
                let (width, buckets) =
                    (self.width.unwrap_or(DEFAULT_WIDTH), self.buckets.unwrap_or(1));
                Ok((
                    Model::random(width, buckets, king_map.unwrap_or(ONE_KING_BUCKET), random),
                    None,
                ))
            }
        }
    }

    fn warm_start(
        &self,
        path: &Path,
        king_map: Option<KingMap>,
        random: &mut Random,
    ) -> Result<(Model, Option<Vec<i8>>)> {
        let weights = Weights::open(path)?;
        let buckets = self.buckets.unwrap_or(weights.output_bias.len());
        let parent = Model::from_weights(&weights, buckets, king_map.unwrap_or(weights.king_map));
        let width = self.width.unwrap_or(parent.width);
        ensure!(width >= parent.width, "its width is {}, and cannot be narrowed", parent.width);
        let model = if width > parent.width { parent.widened(width, random) } else { parent };
        Ok((model, weights.motif_layer))
    }

    pub fn plan(&self, first: &Weights, data: &Dataset, teachers: &Teachers) -> Plan {
        let Self { batch, rate, decay, smoothing, seed, keep_scale, .. } = self;
        let Labels { lookahead, result_weight, surprise } = self.labels;
        let parent = match self.from {
            Some(_) => format!("{:016x}", fingerprint(0, &first.to_bytes())),
            None => "nothing".into(),
        };
        let settings = format!(
            "--batch {batch}\n--rate {rate}\n--decay {decay}\n--smoothing {smoothing}\n\
             --lookahead {lookahead}\n--result-weight {result_weight}\n--seed {seed}\n\
             --from {parent}\nthe games {:016x}\n--teacher {:016x}\n--teacher-weight {}\n\
             --motifs {}\n--surprise {surprise}\n--keep-scale {keep_scale}",
            data.fingerprint, teachers.fingerprint, self.teaching.teacher_weight, self.motifs
        );
        Plan { epochs: self.epochs, settings }
    }
}
