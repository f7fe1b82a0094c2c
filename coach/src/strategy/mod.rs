//! What a beginner's book teaches besides tactics, as facts about a position or a line.

pub mod draws;
pub mod endings;
pub mod principles;
pub mod weaknesses;
