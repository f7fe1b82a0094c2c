//! The motif layer in floating point: its first weights, and its rounding to the engine's integers.

use portcullis_engine::eval::network::shape::HIDDEN_ONE;
use portcullis_engine::eval::network::shape::motif::{
    BIAS_ROW, DEEP_BIAS_ROW, DEEP_BIAS_STEP, DEEP_SHIFT, DEEP_UNITS, FIRST_DEEP_OUTPUT_ROW,
    FIRST_DEEP_ROW, FIRST_OUTPUT_ROW, OUTPUT_ONE, ROWS, WIDTH,
};
use portcullis_engine::random::Random;

use crate::model::{Block, LANES, near_zero};

pub(super) const BLOCKS: usize = WIDTH / LANES;
/// The integer that stands for 1.0 in the deep units' inputs, which are halved squares.
const HALF_SQUARE_ONE: f32 = (HIDDEN_ONE * HIDDEN_ONE) as f32 / 2.0;

/// A row of the layer, in memory.
pub type Weights = [Block; BLOCKS];

/// A number for each parameter of the layer: its weights, or their gradient.
#[derive(Clone)]
pub struct Layer(pub Vec<Weights>);

impl Layer {
    pub fn zeroed() -> Self {
        Self(vec![Default::default(); ROWS])
    }

    /// Half of the hidden units start out adding to the evaluation, and half taking from it.
    pub fn random(random: &mut Random) -> Self {
        Self::from_fn(|row, unit| match row {
            BIAS_ROW | FIRST_DEEP_OUTPUT_ROW.. => 0.0,
            FIRST_OUTPUT_ROW.. => [0.01, -0.01][unit % 2],
            DEEP_BIAS_ROW => 0.2 * f32::from(unit < DEEP_UNITS),
            FIRST_DEEP_ROW.. => near_zero(0.5, random),
            _ => near_zero(0.02, random),
        })
    }

    /// Gives a layer of version 3 deep units that can learn. Nothing weighs them yet, so it
    /// corrects as before.
    pub fn woken(mut self, random: &mut Random) -> Self {
        let rows = FIRST_DEEP_ROW..FIRST_OUTPUT_ROW;
        if self.0[rows.clone()].iter().all(|row| *row == Weights::default()) {
            self.0[rows.clone()].copy_from_slice(&Self::random(random).0[rows]);
        }
        self
    }

    /// Undoes [`Layer::quantised`].
    pub fn from_weights(weights: &[i8]) -> Self {
        Self::from_fn(|row, unit| f32::from(weights[row * WIDTH + unit]) / one(row))
    }

    fn from_fn(mut weight: impl FnMut(usize, usize) -> f32) -> Self {
        let mut layer = Self::zeroed();
        let numbers = layer.0.as_flattened_mut().iter_mut().flat_map(|block| &mut block.0);
        for (index, number) in numbers.enumerate() {
            *number = weight(index / WIDTH, index % WIDTH);
        }
        layer
    }

    /// Brings every weight within what the engine's integers can hold.
    #[inline(always)]
    pub fn clamp(&mut self) {
        for (row, blocks) in self.0.iter_mut().enumerate() {
            let limit = f32::from(i8::MAX) / one(row);
            blocks.iter_mut().for_each(|block| block.clamp(limit));
        }
    }

    /// Multiplies the output by `factor`, as far as the engine's integers allow.
    pub fn emphasise(&mut self, factor: f32) {
        for block in self.0[FIRST_OUTPUT_ROW..].as_flattened_mut() {
            block.0 = block.0.map(|weight| weight * factor);
        }
        self.clamp();
    }

    /// For each block, the integer that stands for 1.0 in it.
    pub fn ones(&self) -> impl Iterator<Item = f32> {
        (0..self.0.len()).flat_map(|row| [one(row); BLOCKS])
    }

    /// Each weight rounded to the nearest of the engine's integers.
    pub fn quantised(&self) -> Vec<i8> {
        let numbers = self.0.as_flattened().iter().flat_map(|block| block.0);
        numbers
            .enumerate()
            .map(|(index, weight)| (weight * one(index / WIDTH)).round() as i8)
            .collect()
    }
}

/// The integer that stands for 1.0 in a row.
fn one(row: usize) -> f32 {
    match row {
        ..FIRST_DEEP_ROW => HIDDEN_ONE as f32,
        FIRST_DEEP_ROW..DEEP_BIAS_ROW => (HIDDEN_ONE << DEEP_SHIFT) as f32 / HALF_SQUARE_ONE,
        DEEP_BIAS_ROW => HIDDEN_ONE as f32 / DEEP_BIAS_STEP as f32,
        FIRST_OUTPUT_ROW.. => OUTPUT_ONE as f32,
    }
}
