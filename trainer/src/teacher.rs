//! Distillation: learning from other networks as well as from games.
//!
//! A network holds what its own games taught it, even when those games are gone. The mean of
//! several, an ensemble, judges better than any one of them, and is free of a game's luck.

use std::path::PathBuf;

use anyhow::Result;
use portcullis_engine::chess::{Color, Position};
use portcullis_engine::eval::{Evaluation, material};

use crate::hash::fingerprint;
use crate::model::evaluation;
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
    pub fn open(options: &Options) -> Result<Self> {
        let mut teachers = Self { weight: options.teacher_weight, ..Self::default() };
        for path in &options.teachers {
            let network = open_network(path)?;
            teachers.fingerprint = fingerprint(teachers.fingerprint, &network.to_bytes());
            teachers.evaluations.push(evaluation(&network)?);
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
