//! The motif layer, as it is trained: in floating point, by factors, and with its emphasis.

mod emphasis;
mod layer;
mod learner;
mod list;
mod passes;

pub use emphasis::{USUAL_EMPHASIS, emphasis_of, evaluation, without_emphasis};
pub use layer::Layer;
pub use learner::LayerLearner;
pub use list::list;
