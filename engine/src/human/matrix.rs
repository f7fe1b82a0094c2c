//! The model's arithmetic: embedding tables and dense layers, and how its file stores them.

/// A matrix with a row for each input or token.
pub struct Matrix {
    columns: usize,
    numbers: Vec<f32>,
}

impl Matrix {
    /// Takes one from the front of `bytes`: rows, columns, a scale, and 16-bit multiples of that.
    pub fn read(bytes: &mut &[u8]) -> Option<Self> {
        let mut word = || bytes.split_off(..4)?.try_into().ok();
        let rows = u32::from_le_bytes(word()?) as usize;
        let columns = u32::from_le_bytes(word()?) as usize;
        let scale = f32::from_le_bytes(word()?);
        let (pairs, _) = bytes.split_off(..2 * rows * columns)?.as_chunks();
        let numbers = pairs.iter().map(|&pair| scale * f32::from(i16::from_le_bytes(pair)));
        Some(Self { columns, numbers: numbers.collect() })
    }

    /// The sum of the rows of `tokens`.
    pub fn embed(&self, tokens: &[u16]) -> Vec<f32> {
        let mut sums = vec![0.0; self.columns];
        for &token in tokens {
            add(&mut sums, self.row(token.into()));
        }
        sums
    }

    fn row(&self, index: usize) -> &[f32] {
        &self.numbers[index * self.columns..][..self.columns]
    }
}

/// A dense layer.
pub struct Linear {
    weights: Matrix,
    bias: Matrix,
}

impl Linear {
    pub fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self { weights: Matrix::read(bytes)?, bias: Matrix::read(bytes)? })
    }

    pub fn apply<N: Copy + Into<f32>>(&self, inputs: &[N]) -> Vec<f32> {
        let mut outputs = self.bias.numbers.clone();
        for (index, &input) in inputs.iter().enumerate() {
            // Most features are zero, and so is much of what a ReLU passes on.
            if input.into() != 0.0 {
                add_scaled(&mut outputs, self.weights.row(index), input.into());
            }
        }
        outputs
    }
}

pub fn add(sums: &mut [f32], terms: &[f32]) {
    add_scaled(sums, terms, 1.0);
}

pub fn add_scaled(sums: &mut [f32], terms: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

pub fn relu(numbers: &[f32]) -> Vec<f32> {
    numbers.iter().map(|number| number.max(0.0)).collect()
}

pub fn softmax(logits: &[f32]) -> Vec<f32> {
    let greatest = logits.iter().copied().fold(f32::MIN, f32::max);
    let weights: Vec<_> = logits.iter().map(|logit| (logit - greatest).exp()).collect();
    let total: f32 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}
