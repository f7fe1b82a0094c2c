//! The command `motifs`: training in which only the motif layer learns.

use std::path::PathBuf;

use super::options::{MOTIF_DECAY, Options};
use crate::labels::Labels;

/// Gives a network a motif layer, or improves the one that it has. The rest of it stays as it is.
#[derive(clap::Args)]
pub struct OnlyMotifs {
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
    /// Positions for each step
    #[arg(long, default_value_t = 8192)]
    batch: usize,
    /// The learning rate at its highest [default: 0.0016 for a new layer, or else 0.0004]
    #[arg(long)]
    rate: Option<f32>,
    /// Weight decay; more suits less data
    #[arg(long, default_value_t = MOTIF_DECAY)]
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

impl From<OnlyMotifs> for Options {
    fn from(only: OnlyMotifs) -> Self {
        let OnlyMotifs { files, from, output, epochs, batch, rate, decay, emphasis, labels, seed } =
            only;
        let usual = Self::usual(files, output);
        let (from, motifs, only_motifs) = (Some(from), true, true);
        Self {
            from,
            motifs,
            only_motifs,
            epochs,
            batch,
            motif_rate: rate,
            decay,
            emphasis,
            labels,
            seed,
            ..usual
        }
    }
}
