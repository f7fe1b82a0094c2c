//! The motif layer of a network whose other weights are to be trained. They learn only what it
//! leaves out, as they do with material.

use anyhow::Result;
use portcullis_engine::chess::Position;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::{Evaluation, Network};

pub struct Inherited {
    pub rows: Vec<i8>,
    with_layer: Evaluation,
    without_layer: Evaluation,
}

impl Inherited {
    pub fn of(mut parent: Weights) -> Result<Option<Self>> {
        let Some(rows) = parent.motif_layer.clone() else { return Ok(None) };
        let with_layer = evaluation(&parent)?;
        parent.motif_layer = None;
        Ok(Some(Self { rows, with_layer, without_layer: evaluation(&parent)? }))
    }

    /// The centipawns that the layer adds to the parent's evaluation.
    pub fn correction(&self, position: &Position) -> i32 {
        self.with_layer.positional(position) - self.without_layer.positional(position)
    }
}

pub fn evaluation(weights: &Weights) -> Result<Evaluation> {
    Ok(Evaluation::Full(Network::from_bytes(&weights.to_bytes())?.into()))
}
