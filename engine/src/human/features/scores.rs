//! A move's features from the frozen scores: how good it looks, how good it is, and how easy its
//! refutation is to see.

use super::board::Step;
use super::{flag, squash};
use crate::chess::{Move, Position};
use crate::eval::{material, value};
use crate::human::quiescence::{self, Verdict};

/// The frozen scores of a position's moves.
pub struct Scores {
    /// The position's own evaluation.
    pub evaluation: i32,
    /// The best score after quiescence.
    pub best: i32,
    best_material: i32,
    pub verdicts: Vec<Verdict>,
}

impl Scores {
    pub fn new(position: &Position, moves: &[Move]) -> Self {
        let (evaluation, verdicts) = quiescence::judge(position, moves);
        Self {
            evaluation,
            best: verdicts.iter().map(|verdict| verdict.settled).max().unwrap_or(0),
            best_material: verdicts.iter().map(|verdict| verdict.material).max().unwrap_or(0),
            verdicts,
        }
    }

    /// How the move compares with the others.
    pub fn merit(&self, step: &Step, verdict: &Verdict) -> [i32; 9] {
        let gap = self.best - verdict.settled;
        let rank = self.verdicts.iter().filter(|other| other.settled > verdict.settled).count();
        let won = -material(&step.after) - material(step.before);
        [
            squash(gap, 30),
            squash(gap, 250),
            squash(self.best, 300) - squash(verdict.settled, 300),
            squash(rank as i32, 2),
            squash(verdict.at_once - self.evaluation - won, 60),
            squash(verdict.settled - self.evaluation, 150),
            squash(verdict.at_once - verdict.settled, 200),
            squash(self.best_material - verdict.material, 200),
            squash(verdict.material - material(step.before), 200),
        ]
    }
}

/// What the best reply looks like. Long and backward captures are the ones that people miss.
pub fn refutation(step: &Step, verdict: &Verdict) -> [i32; 6] {
    let Some(reply) = verdict.reply else { return [0; 6] };
    [
        flag(reply.to() == step.to),
        flag(reply.to() != step.to),
        step.after.victim(reply).map_or(0, value) / 100,
        value(step.after.mover(reply).role()) / 100,
        reply.from().distance(reply.to()).into(),
        step.rank(reply.to()) - step.rank(reply.from()),
    ]
}
