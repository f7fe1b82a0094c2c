//! Who stands better, and by how much.

use crate::chances::{DECIDED, chances};
use portcullis_engine::chess::Color;
use portcullis_engine::search::Score;

/// The winning chances from which a side has each lead.
const LEADS: [(f32, Lead); 3] =
    [(DECIDED, Lead::Winning), (64.0, Lead::Clear), (56.0, Lead::Slight)];

/// Who stands better. Displaying it gives a sentence: "White is slightly better."
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Neither side does, to speak of.
    Level,
    /// This side does.
    Ahead(Color, Lead),
    /// This side can force mate in so many moves, or with none has given it.
    Mates(Color, u32),
}

/// By how much a side stands better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    /// It has winning chances of 56% or more.
    Slight,
    /// It has 64% or more.
    Clear,
    /// It has 80% or more.
    Winning,
}

impl Standing {
    /// What the score of `side` comes to.
    pub fn of(score: Score, side: Color) -> Self {
        let leader = if score > Score::ZERO { side } else { !side };
        let lead = LEADS.iter().find(|&&(least, _)| chances(score.max(-score)) >= least);
        match (score.mate_in_moves(), lead) {
            (Some(moves), _) => Self::Mates(leader, moves.unsigned_abs()),
            (None, Some(&(_, lead))) => Self::Ahead(leader, lead),
            (None, None) => Self::Level,
        }
    }
}
