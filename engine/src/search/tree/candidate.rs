//! What pruning and reductions know about the move whose turn has come.

use super::arithmetic::within_a_pawn;
use crate::chess::{Move, Position};
use crate::search::ordering::Sources;
use crate::search::ordering::history::MainIndex;
use crate::search::ordering::policy::Gains;
use crate::search::ordering::quiet_maps::{Effects, QuietMaps};
use crate::search::tunables;

pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    /// Its place in the main history, if it is quiet.
    pub quiet_index: Option<MainIndex>,
    pub is_direct_check: bool,
    /// Whether the man that moves could be taken: on its new square, or by a slider that follows it
    /// there. Only then is its exchange worth working out.
    pub is_contested: bool,
    /// Its history score.
    pub history: i32,
    /// What the policy adds to its prospects.
    pub by_policy: i32,
    /// Without the quiet maps, no move counts as a threat.
    pub effects: Effects,
}

impl Candidate {
    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        self.quiet_index.is_some()
    }

    #[inline(always)]
    pub fn new(
        Sources { position, maps, history, context }: Sources,
        quiet_maps: Option<&QuietMaps>,
        mv: Move,
        number: i32,
    ) -> Self {
        let is_quiet = position.is_quiet(mv);
        let history = if is_quiet {
            history.quiet_scores(position, context).of(mv)
        } else {
            history.noisy_score(position, mv)
        };
        let (by_policy, effects) = match quiet_maps {
            Some(quiet_maps) if is_quiet => (
                prospects_by_policy(position, &quiet_maps.gains, mv),
                quiet_maps.effects(position, mv),
            ),
            _ => (0, Effects { is_unsafe: context.threats.contains(mv.to()), is_threat: false }),
        };
        Self {
            mv,
            number,
            quiet_index: is_quiet.then(|| MainIndex::of(position, context, mv)),
            is_direct_check: maps.is_direct_check(position, mv),
            is_contested: (maps.threats & (mv.from().bit() | mv.to().bit())).any(),
            history,
            by_policy,
            effects,
        }
    }
}

/// A gain counts from that of a usual move, and only up to a pawn either way.
#[inline(always)]
fn prospects_by_policy(position: &Position, gains: &Gains, mv: Move) -> i32 {
    let discount = gains.present * tunables::prospects_shared_discount() / 100;
    let gain = gains.of(position, mv) - discount - tunables::prospects_usual_gain();
    within_a_pawn(gain) * tunables::prospects_gain()
        + gains.of_attacks(position, mv) * tunables::prospects_attacks()
}
