//! The command `loss`: how well networks predict games that no training has seen. It takes seconds,
//! and tells apart networks that a match could not.

use std::path::PathBuf;

use anyhow::Result;
use portcullis_engine::eval::network::Weights;

use crate::dataset::Dataset;
use crate::labels::Labels;
use crate::output::{open_network, say};
use crate::predictions::Predictions;

/// Prints the loss of networks on the held-out games of some files, each at its best scale
#[derive(clap::Args)]
pub struct Options {
    /// Files of games, in viriformat
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A network to compare with the embedded one. It may be given several times
    #[arg(long = "network", value_name = "NETWORK")]
    networks: Vec<PathBuf>,
    #[command(flatten)]
    labels: Labels,
}

pub fn run(options: &Options) -> Result<()> {
    options.labels.check()?;
    let data = Dataset::open(&options.files, options.labels)?;
    let embedded = loss(&Weights::embedded(), &data, options.labels)?;
    say(format_args!("{embedded:.6}          the embedded network"));
    for path in &options.networks {
        let network = open_network(path)?;
        let loss = loss(&network, &data, options.labels)?;
        let change = 100.0 * (loss / embedded - 1.0);
        say(format_args!("{loss:.6} {change:+6.2}%  {}", path.display()));
    }
    Ok(())
}

/// The mean loss of the engine's own evaluation. Its scale is first fitted to the games, since a
/// network that only speaks louder knows no more.
pub fn loss(network: &Weights, data: &Dataset, labels: Labels) -> Result<f64> {
    let factor = Predictions::to_fit(network, data, labels)?.best_factor();
    Ok(Predictions::of(network, &data.held_out, labels)?.loss(factor))
}
