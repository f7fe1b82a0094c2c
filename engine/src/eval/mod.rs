//! How good a position is without searching: material at 1/3/3/5/9, plus a positional term.
//!
//! The positional term is a [`Network`] that has learned only what the piece values leave out.
//! Against a bare king, where the task is technique and not judgement, a few rules take its place.
//! The search also consults the other `endings`.

pub(crate) mod endings;
mod exchange;
mod material;
pub mod motifs;
pub mod network;

use std::sync::Arc;

pub use endings::bare_king::is_judged_by_network;
pub use endings::{Draw, drawing_rule};
pub use exchange::exchange_gains;
pub(crate) use exchange::exchange_gains_under;
use fearless_simd::Simd;
pub use material::fullness;
pub use material::{material, value};
pub(crate) use network::Accumulators;
pub use network::MAX_LINE;
#[doc(inline)]
pub use network::{Network, NetworkError};

use crate::chess::{AttackMaps, Position};
use endings::bare_king;

/// What is counted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Evaluation {
    /// The piece values alone, as a beginner's book counts.
    Material,
    /// The piece values and a positional term.
    Full(Arc<Network>),
}

/// Networks are the same only if they are one network.
impl PartialEq for Evaluation {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Full(ours), Self::Full(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => matches!((self, other), (Self::Material, Self::Material)),
        }
    }
}

impl Default for Evaluation {
    /// The piece values and the embedded network.
    fn default() -> Self {
        Self::Full(Network::embedded())
    }
}

impl Evaluation {
    /// The positional term, in centipawns for the side to move. Add [`material`] for the whole
    /// evaluation.
    pub fn positional(&self, position: &Position) -> i32 {
        match self {
            Self::Material => 0,
            Self::Full(network) => {
                bare_king::term(position).unwrap_or_else(|| network.output(position))
            }
        }
    }

    /// The positional term, given accumulators that have followed the moves to `position`.
    #[inline(always)]
    pub(crate) fn positional_from<S: Simd>(
        &self,
        simd: S,
        accumulators: &mut Accumulators,
        position: &Position,
        maps: &AttackMaps,
    ) -> i32 {
        match (self, bare_king::term(position)) {
            (Self::Material, _) => 0,
            (_, Some(term)) => term,
            (Self::Full(network), _) => {
                let verdict = accumulators.output(simd, network, position);
                network.with_motifs(simd, verdict, position, maps)
            }
        }
    }
}
