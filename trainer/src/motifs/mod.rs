//! The motif layer, as it is trained: in floating point, and by factors.

mod layer;
mod learner;
mod list;
mod passes;

pub use layer::Layer;
pub use learner::LayerLearner;
pub use list::list;
