//! Distillation: learning from other networks as well as from games.
//!
//! A network holds what its own games taught it, even when those games are gone. The mean of
//! several, an ensemble, judges better than any one of them, and is free of a game's luck.

use std::path::PathBuf;

use anyhow::Result;
use portcullis_engine::chess::{Color, Position};
use portcullis_engine::eval::{Evaluation, material};

use crate::dataset::Dataset;
use crate::hash::fingerprint;
use crate::labels::Labels;
use crate::motifs::{emphasis_of, without_emphasis};
use crate::output::open_network;
use crate::sample::expected_points;

#[derive(clap::Args)]
#[group(id = "teaching")]
pub struct Options {
    /// A network whose evaluation is part of each target. Several are averaged
    #[arg(long = "teacher", value_name = "NETWORK")]
    pub teachers: Vec<PathBuf>,
    /// The teachers' share of each target
    #[arg(long, default_value_t = 0.5, requires = "teachers")]
    pub teacher_weight: f32,
}

/// By default there are none.
#[derive(Default)]
pub struct Teachers {
    evaluations: Vec<Evaluation>,
    weight: f32,
    /// A hash of the networks, by which a checkpoint knows them again.
    pub fingerprint: u64,
}

impl Teachers {
    /// Each teaches without its emphasis. The student is given one of its own, and would otherwise
    /// have both.
    pub fn open(options: &Options, data: &Dataset, labels: Labels) -> Result<Self> {
        let mut teachers = Self { weight: options.teacher_weight, ..Self::default() };
        for path in &options.teachers {
            let network = open_network(path)?;
            teachers.fingerprint = fingerprint(teachers.fingerprint, &network.to_bytes());
            let has_layer = network.motif_layer.is_some();
            let emphasis = if has_layer { emphasis_of(&network, data, labels)? } else { 1.0 };
            teachers.evaluations.push(without_emphasis(network, emphasis)?);
        }
        Ok(teachers)
    }

    /// White's `target` for `position`, moved towards what the teachers predict.
    pub fn blend(&self, position: &Position, target: f32) -> f32 {
        if self.evaluations.is_empty() {
            return target;
        }
        let total: i32 = self.evaluations.iter().map(|teacher| teacher.positional(position)).sum();
        let movers = material(position) as f32 + total as f32 / self.evaluations.len() as f32;
        let whites = if position.turn() == Color::White { movers } else { -movers };
        target + self.weight * (expected_points(whites) - target)
    }
}
