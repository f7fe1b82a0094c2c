//! The command `average`. Much of what a network learns from few games is their noise, and that
//! partly cancels in the mean of a parent and its children.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use portcullis_engine::eval::network::Weights;

use crate::output::{check_network_output, open_network, say, write_atomically};

/// Writes the mean of a network and others that were trained from it
#[derive(clap::Args)]
pub struct Options {
    /// Networks of one shape. One that is named twice counts double
    #[arg(required = true, num_args = 2..)]
    networks: Vec<PathBuf>,
    /// The network file to write
    #[arg(long)]
    output: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    check_network_output(&options.output)?;
    let mut networks: Vec<Weights> = Vec::new();
    for path in &options.networks {
        let network = open_network(path)?;
        ensure!(
            networks.first().is_none_or(|first| shape(first) == shape(&network)),
            "{} and {} have different shapes",
            options.networks[0].display(),
            path.display()
        );
        networks.push(network);
    }
    write_atomically(&options.output, &average(&networks).to_bytes())?;
    say(format_args!("wrote {}", options.output.display()));
    Ok(())
}

fn shape(network: &Weights) -> impl PartialEq {
    let sizes = [network.input.len(), network.hidden_bias.len(), network.output_bias.len()];
    (network.king_map, sizes, network.motif_layer.is_some())
}

fn average(networks: &[Weights]) -> Weights {
    let layers: Option<Vec<_>> =
        networks.iter().map(|network| network.motif_layer.as_ref()).collect();
    Weights {
        king_map: networks[0].king_map,
        input: means(networks.iter().map(|network| &network.input), |mean| mean as i16),
        hidden_bias: means(networks.iter().map(|network| &network.hidden_bias), |mean| mean as i16),
        output: means(networks.iter().map(|network| &network.output), |mean| mean as i16),
        output_bias: means(networks.iter().map(|network| &network.output_bias), |mean| mean as i32),
        motif_layer: layers.map(|layers| means(layers.into_iter(), |mean| mean as i8)),
    }
}

/// The mean at each place of some lists. Half of the means of two lists are ties, so those go to the
/// even number, which favours no direction.
fn means<'a, T: Copy + Into<f64> + 'a>(
    lists: impl Iterator<Item = &'a Vec<T>>,
    narrow: fn(f64) -> T,
) -> Vec<T> {
    let lists: Vec<_> = lists.collect();
    let totals = (0..lists[0].len()).map(|place| lists.iter().map(|list| list[place].into()).sum());
    totals.map(|total: f64| narrow((total / lists.len() as f64).round_ties_even())).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// A network whose every weight is `weight`.
    fn uniform(weight: i8) -> Weights {
        let mut network = Weights::embedded();
        for list in [&mut network.input, &mut network.hidden_bias, &mut network.output] {
            list.fill(weight.into());
        }
        network.output_bias.fill(weight.into());
        network.motif_layer.iter_mut().for_each(|layer| layer.fill(weight));
        network
    }

    #[test]
    fn every_weight_is_the_mean_and_ties_favour_no_direction() {
        for (weights, mean) in [(&[127, 127, 121][..], 125), (&[2, 3], 2), (&[3, 4], 4)] {
            for sign in [1, -1] {
                let networks: Vec<_> =
                    weights.iter().map(|weight| uniform(sign * weight)).collect();
                assert!(average(&networks) == uniform(sign * mean), "{weights:?} by {sign}");
            }
        }
    }

    #[test]
    fn only_networks_of_one_shape_are_averaged() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let plain = Weights { motif_layer: None, ..uniform(1) };
        for (name, network) in [("one", uniform(1)), ("five", uniform(5)), ("plain", plain)] {
            fs::write(path(name), network.to_bytes()).unwrap();
        }
        let run = |names: [_; 2]| {
            run(&Options { networks: names.map(path).into(), output: path("mean") })
        };
        run(["one", "five"]).unwrap();
        assert!(run(["one", "plain"]).unwrap_err().to_string().contains("different shapes"));
        assert!(Weights::open(&path("mean")).unwrap() == uniform(3));
    }
}
