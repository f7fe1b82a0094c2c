//! What pruning and reductions know about the move whose turn has come.

use super::reductions::within_a_pawn;
use crate::chess::{Move, Position};
use crate::search::ordering::context::Context;
use crate::search::ordering::history::{History, MainIndex};
use crate::search::ordering::outlook::{Outlook, Tactics};
use crate::search::ordering::policy::Gains;
use crate::search::tunables;

pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    /// Its place in the main history, if it is quiet.
    pub quiet_index: Option<MainIndex>,
    pub is_direct_check: bool,
    /// Whether the man that moves could be taken, so that its exchange is worth working out.
    pub is_contested: bool,
    /// Its history score.
    pub history: i32,
    /// What the policy adds to its prospects.
    pub by_policy: i32,
    /// Without an outlook, no move counts as a threat, a flight or neglect.
    pub tactics: Tactics,
}

impl Candidate {
    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        self.quiet_index.is_some()
    }

    #[inline(always)]
    pub fn new(
        position: &Position,
        history: &History,
        context: &Context,
        outlook: Option<&Outlook>,
        mv: Move,
        number: i32,
    ) -> Self {
        let is_quiet = position.is_quiet(mv);
        let history = if is_quiet {
            history.quiet_scores(position, context).of(mv)
        } else {
            history.noisy_score(position, mv)
        };
        let (by_policy, tactics) = match outlook {
            Some(outlook) if is_quiet => {
                (prospects_by_policy(position, &outlook.gains, mv), outlook.tactics(position, mv))
            }
            _ => {
                (0, Tactics { is_unsafe: context.threats.contains(mv.to()), ..Tactics::default() })
            }
        };
        Self {
            mv,
            number,
            quiet_index: is_quiet.then(|| MainIndex::of(position, context, mv)),
            is_direct_check: context.is_direct_check(position, mv),
            is_contested: context.is_contested(mv),
            history,
            by_policy,
            tactics,
        }
    }
}

/// A gain counts from that of a usual move, and only up to a pawn either way.
#[inline(always)]
fn prospects_by_policy(position: &Position, gains: &Gains, mv: Move) -> i32 {
    let discount = gains.present * tunables::prospects_shared_discount() / 100;
    let gain = gains.of(position, mv) - discount - tunables::prospects_usual_gain();
    within_a_pawn(gain) * tunables::prospects_gain()
        + gains.of_contacts(position, mv) * tunables::prospects_contacts()
}
