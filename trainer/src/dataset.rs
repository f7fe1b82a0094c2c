//! Turns stored games into training positions.

use anyhow::{Result, ensure};
use portcullis_engine::chess::Position;

use crate::hash::fingerprint;
use crate::labels::{Labels, is_held_out};
use crate::motifs::MeasuredLayer;
use crate::record::Record;
use crate::sample::Sample;
use crate::teacher::Teachers;

const MAX_PROBES: usize = 10_000;

#[derive(Default)]
pub struct Dataset {
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
    /// Some of the held-out positions, whole, to compare the engine's integers with the trainer's
    /// floats.
    pub probes: Vec<Position>,
    /// A hash of the games, by which a checkpoint knows them again.
    pub fingerprint: u64,
}

impl Dataset {
    /// A motif `layer` stays as it is, and the samples ask only for what it leaves out.
    pub fn new(
        games: &[Record],
        labels: Labels,
        teachers: &Teachers,
        layer: Option<&MeasuredLayer>,
    ) -> Result<Self> {
        let sample = |position: &Position, target| {
            let mut sample = Sample::new(position, teachers.blend(position, target));
            sample.given += layer.map_or(0.0, |layer| layer.correction(position)).round() as i16;
            sample
        };
        let mut dataset = Self::default();
        games.iter().for_each(|game| dataset.add(game, labels, sample));
        ensure!(
            !dataset.training.is_empty() && !dataset.held_out.is_empty(),
            "there are too few games to train on"
        );
        Ok(dataset)
    }

    fn add(&mut self, record: &Record, labels: Labels, sample: impl Fn(&Position, f32) -> Sample) {
        self.fingerprint = fingerprint(self.fingerprint, &record.to_bytes());
        let is_held_out = is_held_out(record);
        for (position, target) in labels.lessons(record) {
            let samples = if is_held_out { &mut self.held_out } else { &mut self.training };
            samples.push(sample(&position, target));
            if is_held_out && self.probes.len() < MAX_PROBES {
                self.probes.push(position);
            }
        }
    }
}
