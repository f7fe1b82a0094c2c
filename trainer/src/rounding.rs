//! Quantisation that keeps a network's judgement. The weights reach the engine's integers one after
//! another, and meanwhile those that are still free learn to make up for the others' errors.

use anyhow::Result;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::{is_judged_by_network, material};
use rayon::prelude::*;

use crate::gradient::{Gradient, evaluations, shared_loss};
use crate::model::{Block, Model, evaluation};
use crate::motifs::Layer;
use crate::optimiser::AdamStep;
use crate::record::Record;
use crate::sample::Sample;

/// So many games make about a thousand batches. More batches gain little.
pub const GAMES: usize = 40_000;
const BATCH: usize = 4096;
/// The learning rate, as a share of the distance between two integers.
const RATE: f32 = 0.01;
/// The positions on which the engine's integers are compared with the trainer's floats.
const PROBES: usize = 10_000;

/// The integers that judge some shuffled `samples` most as the floats do. Each weight becomes one of
/// the two integers beside it. The samples' own targets are not used.
pub fn rounded(model: &Model, layer: Option<&Layer>, mut samples: Vec<Sample>) -> Weights {
    samples.par_chunks_mut(BATCH).for_each(|batch| {
        let evaluations = evaluations(model, layer, batch);
        batch.iter_mut().zip(evaluations).for_each(|(sample, own)| sample.aim_at(own));
    });
    let ones = model.ones().chain(layer.into_iter().flat_map(Layer::ones));
    let (mut model, mut layer) = (model.clone(), layer.cloned());
    let blocks = blocks_mut(Some(&mut model), layer.as_mut());
    let mut parts: Vec<_> = blocks.zip(ones).map(|(block, one)| Part::new(*block, one)).collect();
    let blank =
        Gradient { model: Some(model.zeroed_like()), layer: layer.is_some().then(Layer::zeroed) };
    let mut gradients = vec![blank; rayon::current_num_threads()];

    let steps = samples.len().div_ceil(BATCH);
    for (number, batch) in (1..).zip(samples.chunks(BATCH)) {
        shared_loss(&model, layer.as_ref(), batch, &mut gradients);
        for gradient in &mut gradients {
            let slopes = blocks_mut(gradient.model.as_mut(), gradient.layer.as_mut());
            for (part, slope) in parts.iter_mut().zip(slopes) {
                part.slope.add(std::mem::take(slope), 1.0);
            }
        }
        let step = AdamStep::new(number, RATE, 0.0);
        // It grows quickly at first, while the errors are small and many weights are free.
        let reach = (number as f32 / steps as f32).sqrt() / 2.0;
        parts.par_iter_mut().for_each(|part| part.settle(step, reach));
        for (block, part) in blocks_mut(Some(&mut model), layer.as_mut()).zip(&parts) {
            block.0 = part.weights.0.map(|weight| weight / part.one);
        }
    }
    Weights { motif_layer: layer.as_ref().map(Layer::quantised), ..model.quantised() }
}

/// The quantisation error: the mean gap in centipawns between the trainer's floats and the engine's
/// `integers`, in the first positions of some games.
pub fn gap(
    model: &Model,
    layer: Option<&Layer>,
    integers: &Weights,
    games: &[Record],
) -> Result<f32> {
    let engine = evaluation(integers)?;
    let positions = games.iter().flat_map(Record::plies).map(|(position, ..)| position);
    let probes: Vec<_> = positions.filter(is_judged_by_network).take(PROBES).collect();
    let samples: Vec<_> = probes.iter().map(|it| Sample::new(it, 0.0).with_motifs(it)).collect();
    let engines = probes.iter().map(|it| (material(it) + engine.positional(it)) as f32);
    let gaps = engines.zip(evaluations(model, layer, &samples)).map(|(a, b)| (a - b).abs());
    Ok(gaps.sum::<f32>() / probes.len() as f32)
}

/// A block of weights on its way to integers.
#[derive(Default)]
struct Part {
    /// The integer that stands for 1.0.
    one: f32,
    /// In the engine's units, so that a whole number is one that has arrived.
    weights: Block,
    slope: Block,
    averages: [Block; 2],
}

impl Part {
    fn new(weights: Block, one: f32) -> Self {
        // One that came from a file has arrived, even if the product is not quite whole.
        let weights = Block(weights.0.map(|weight| snapped(weight * one, RATE)));
        Self { one, weights, ..Self::default() }
    }

    /// Takes a step down the slope, which passes no integer and leaves none.
    fn settle(&mut self, step: AdamStep, reach: f32) {
        let before = self.weights;
        let slope = std::mem::take(&mut self.slope);
        step.take(&mut self.weights, self.averages.each_mut(), slope, f32::MAX);
        for (weight, before) in self.weights.0.iter_mut().zip(before.0) {
            *weight = snapped(weight.max(before.floor()).min(before.ceil()), reach);
        }
    }
}

/// The nearest integer if it is within `reach`, and else the weight itself.
fn snapped(weight: f32, reach: f32) -> f32 {
    let nearest = weight.round_ties_even();
    if (weight - nearest).abs() <= reach { nearest } else { weight }
}

fn blocks_mut<'a>(
    model: Option<&'a mut Model>,
    layer: Option<&'a mut Layer>,
) -> impl Iterator<Item = &'a mut Block> {
    let firsts = model.into_iter().flat_map(|model| &mut model.blocks);
    firsts.chain(layer.into_iter().flat_map(|layer| layer.0.as_flattened_mut()))
}

#[cfg(test)]
mod tests {
    use portcullis_engine::eval::network::shape::ONE_KING_BUCKET;
    use portcullis_engine::random::Random;

    use super::*;
    use crate::dataset::shuffle;
    use crate::selfplay::GAMES;

    fn samples(games: &[Record]) -> Vec<Sample> {
        let positions = games.iter().flat_map(Record::plies).map(|(position, ..)| position);
        let mut samples =
            Vec::from_iter(positions.map(|it| Sample::new(&it, 0.0).with_motifs(&it)));
        shuffle(&mut samples, &mut Random::new(1));
        samples
    }

    #[test]
    fn it_keeps_nearer_to_the_floats_than_the_nearest_integers_do_even_in_other_games() {
        let model = Model::random(32, 1, ONE_KING_BUCKET, &mut Random::new(1));
        let (others, games) = GAMES.split_at(50);
        let lessons = samples(games).into_iter().cycle().take(40 * BATCH).collect();
        let probes = samples(others);
        // In floats, since the engine's last division would hide so small an error.
        let [careful, nearest] = [rounded(&model, None, lessons), model.quantised()].map(|it| {
            let integers = Model::from_weights(&it, 1, ONE_KING_BUCKET);
            let [before, after] = [&model, &integers].map(|it| evaluations(it, None, &probes));
            before.iter().zip(after).map(|(a, b)| (a - b).abs()).sum::<f32>()
        });
        assert!(careful < 0.85 * nearest, "{careful} against {nearest}");
    }

    #[test]
    fn a_network_from_a_file_stays_as_it_is() {
        let network = Weights::embedded();
        let model = Model::from_weights(&network, network.output_bias.len(), network.king_map);
        let layer = Layer::from_weights(network.motif_layer.as_ref().unwrap());
        assert!(rounded(&model, Some(&layer), samples(&GAMES[..100])) == network);
    }
}
