//! The human model's forward pass. `trainer/people/model.py` is its twin, and writes its file.
//!
//! The board is summed up once, as a context. A glance, which is one narrow layer, gives each move
//! a logit. Then a closer look, in which the likeliest few are compared, corrects theirs.

use once_cell::sync::Lazy;

use super::features::{Features, MoveFeatures};
use super::matrix::{Linear, Matrix, add, add_scaled, relu, softmax};

const SIGNATURE: &[u8] = b"PORTHUMN";
const GLANCE_WIDTH: usize = 32;
const LOOK_WIDTH: usize = 96;
/// How many moves get the closer look.
const CANDIDATES: usize = 7;

static MODEL: Lazy<Model> =
    Lazy::new(|| Model::read(include_bytes!("people.bin")).expect("the embedded model is sound"));

/// The probability of each of the moves.
pub fn probabilities(features: &Features) -> Vec<f32> {
    softmax(&MODEL.logits(features))
}

/// The weights, in the order of the file.
struct Model {
    board_tokens: Matrix,
    glance_tokens: Matrix,
    look_tokens: Matrix,
    look_gates: Matrix,
    board_measures: Linear,
    glance_measures: Linear,
    look_measures: Linear,
    board_hidden: Linear,
    board_out: Linear,
    glance_out: Linear,
    look_out: Linear,
    blocks: [Block; 2],
}

/// A residual block, in which each candidate also sees the mean of them all.
struct Block {
    own: Linear,
    rivals: Linear,
    out: Linear,
}

impl Model {
    fn read(file: &[u8]) -> Option<Self> {
        let bytes = &mut file.strip_prefix(SIGNATURE)?;
        let model = Self {
            board_tokens: Matrix::read(bytes)?,
            glance_tokens: Matrix::read(bytes)?,
            look_tokens: Matrix::read(bytes)?,
            look_gates: Matrix::read(bytes)?,
            board_measures: Linear::read(bytes)?,
            glance_measures: Linear::read(bytes)?,
            look_measures: Linear::read(bytes)?,
            board_hidden: Linear::read(bytes)?,
            board_out: Linear::read(bytes)?,
            glance_out: Linear::read(bytes)?,
            look_out: Linear::read(bytes)?,
            blocks: [Block::read(bytes)?, Block::read(bytes)?],
        };
        bytes.is_empty().then_some(model)
    }

    fn logits(&self, features: &Features) -> Vec<f32> {
        let context = self.context(features);
        let (for_glance, for_look) = context.split_at(GLANCE_WIDTH);
        let moves = &features.moves;
        let mut logits: Vec<_> = moves.iter().map(|mv| self.glance(mv, for_glance)).collect();

        let mut candidates: Vec<_> = (0..moves.len()).collect();
        candidates.sort_by(|&first, &second| logits[second].total_cmp(&logits[first]));
        candidates.truncate(CANDIDATES);
        let shares = softmax(&Vec::from_iter(candidates.iter().map(|&index| logits[index])));
        let mut states: Vec<_> =
            candidates.iter().map(|&index| self.begin_look(&moves[index], for_look)).collect();
        for block in &self.blocks {
            block.apply(&mut states, &shares);
        }
        for (&index, state) in candidates.iter().zip(&states) {
            logits[index] += self.look_out.apply(&relu(state))[0];
        }
        logits
    }

    fn context(&self, features: &Features) -> Vec<f32> {
        let mut sums = self.board_tokens.embed(&features.tokens);
        add(&mut sums, &self.board_measures.apply(&features.measures));
        let mut hidden = relu(&sums);
        let change = relu(&self.board_hidden.apply(&hidden));
        add(&mut hidden, &change);
        self.board_out.apply(&hidden)
    }

    fn glance(&self, mv: &MoveFeatures, context: &[f32]) -> f32 {
        let mut sums = self.glance_measures.apply(&mv.measures);
        add(&mut sums, context);
        add(&mut sums, &self.glance_tokens.embed(&mv.tokens));
        self.glance_out.apply(&relu(&sums))[0]
    }

    /// Half of the context is added. The other half is multiplied by the move's own gates, which
    /// lets the board favour one particular move, as opening theory does.
    fn begin_look(&self, mv: &MoveFeatures, context: &[f32]) -> Vec<f32> {
        let (added, gated) = context.split_at(LOOK_WIDTH);
        let mut state = self.look_measures.apply(&mv.measures);
        add(&mut state, &self.look_tokens.embed(&mv.tokens));
        add(&mut state, added);
        let gates = self.look_gates.embed(&mv.tokens);
        for ((sum, gate), signal) in state.iter_mut().zip(gates).zip(gated) {
            *sum += gate * signal;
        }
        state
    }
}

impl Block {
    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self {
            own: Linear::read(bytes)?,
            rivals: Linear::read(bytes)?,
            out: Linear::read(bytes)?,
        })
    }

    /// `shares` weigh the candidates in their mean.
    fn apply(&self, states: &mut [Vec<f32>], shares: &[f32]) {
        let mut mean = [0.0; LOOK_WIDTH];
        for (state, &share) in states.iter().zip(shares) {
            add_scaled(&mut mean, &relu(state), share);
        }
        let rivals = self.rivals.apply(&mean);
        for state in states {
            let mut sums = self.own.apply(&relu(state));
            add(&mut sums, &rivals);
            add(state, &self.out.apply(&relu(&sums)));
        }
    }
}
