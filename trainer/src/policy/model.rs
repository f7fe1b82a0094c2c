//! The policy in floating point: its loss, its gradient, and its rounding to bytes.

use portcullis_engine::search::policy::{Terms, WEIGHTS, pair_parts};

use super::lessons::Lesson;

/// A move that gains this many centipawns more than another should be e times as likely.
const TEMPERATURE: f32 = 16.0;
/// The weight of each gain's own error. It keeps gains in centipawns, which their order alone would
/// not.
const CALIBRATION: f32 = 0.008;
/// The files and ranks by which two squares can differ.
const OFFSETS: usize = 15;
/// The factors that pair weights share: one for each piece, role and offset between the two.
pub const SHARED: usize = 12 * 6 * OFFSETS * OFFSETS;

/// The factor that a pair weight shares with those of the same two men elsewhere on the board.
pub fn shared_factor(weight: usize) -> Option<usize> {
    let [(piece, other), (role, mover)] = pair_parts(weight)?;
    let [ranks, files] = [other / 8 + 7 - mover / 8, other % 8 + 7 - mover % 8];
    Some(((piece * 6 + role) * OFFSETS + ranks) * OFFSETS + files)
}

/// The weights, in centipawns.
pub struct Model(pub Vec<f32>);

impl Model {
    pub fn zeroed() -> Self {
        Self(vec![0.0; WEIGHTS])
    }

    /// The engine's file. A gain depends only on differences within a board of pair weights, so
    /// each is centred on zero, which keeps the engine's sums within a byte.
    pub fn to_bytes(&self) -> Vec<u8> {
        let boards = self.0.chunks(64).enumerate().flat_map(|(index, board)| {
            let mean = pair_parts(64 * index).map_or(0.0, |_| board.iter().sum::<f32>() / 64.0);
            board.iter().map(move |weight| (weight - mean).round() as i8 as u8)
        });
        boards.collect()
    }

    /// Undoes [`Model::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.iter().map(|&byte| f32::from(byte as i8)).collect())
    }

    pub fn mean_loss(&self, lessons: &[Lesson]) -> f64 {
        let total: f64 = lessons.iter().map(|lesson| f64::from(self.loss(lesson, None))).sum();
        total / lessons.len() as f64
    }

    /// How far its choice of move is from the teacher's: the Kullback-Leibler divergence between
    /// their softmaxes. If `gradient` is given, that of the loss and the calibration is added to it.
    pub fn loss(&self, lesson: &Lesson, gradient: Option<&mut [f32]>) -> f32 {
        let terms = Terms::new(&lesson.position);
        let gain = |mv| {
            let mut total = 0.0;
            terms.for_each(mv, |weight, sign| total += self.0[weight] * f32::from(sign));
            total
        };
        let (guesses, truths): (Vec<f32>, Vec<f32>) =
            lesson.gains.iter().map(|&(mv, truth)| (gain(mv), f32::from(truth))).unzip();
        let (guessed, right) = (softmax(&guesses), softmax(&truths));
        if let Some(gradient) = gradient {
            for (index, &(mv, _)) in lesson.gains.iter().enumerate() {
                let error = ((guesses[index] - truths[index]) / TEMPERATURE).clamp(-1.0, 1.0);
                let slope = guessed[index] - right[index] + CALIBRATION * error;
                terms.for_each(mv, |weight, sign| gradient[weight] += slope * f32::from(sign));
            }
        }
        right.iter().zip(guessed).map(|(right, guessed)| right * (right / guessed).ln()).sum()
    }
}

fn softmax(gains: &[f32]) -> Vec<f32> {
    let best = gains.iter().copied().fold(f32::MIN, f32::max);
    let odds = |gain: &f32| ((gain - best) / TEMPERATURE).max(-30.0).exp();
    let mut chances: Vec<f32> = gains.iter().map(odds).collect();
    let total: f32 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= total);
    chances
}
