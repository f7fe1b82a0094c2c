//! A move's features in the light of the last few: people look where things have just happened.

use super::board::{Step, landing};
use super::survey::{Survey, count};
use super::{Past, flag, squash};
use crate::chess::{Bitboard, Position, Square, attacks};

/// How many plies back it is remembered when a man last moved.
const MEMORY_PLIES: usize = 16;

/// The two squares of an earlier move. Both sets are empty if there was none.
#[derive(Clone, Copy, Default)]
struct Trail {
    from: Bitboard,
    to: Bitboard,
}

/// What the player remembers of the game so far.
pub struct Recent {
    their_last: Trail,
    our_last: Trail,
    was_capture: bool,
    /// What the man that has just moved attacks.
    last_reach: Bitboard,
    /// What the man that we moved last attacks.
    our_last_reach: Bitboard,
    /// The position at our last turn, and its survey.
    last_turn: Option<(Position, Survey)>,
    /// For each square, how lately a man arrived there; 0 if long ago.
    freshness: [u8; 64],
    /// The positions that could still recur.
    keys: Vec<u64>,
}

impl Recent {
    pub fn new(position: &Position, past: &Past) -> Self {
        let ago = |plies: usize| past.len().checked_sub(plies).map(|index| &past[index]);
        let trail = |plies| match ago(plies) {
            Some((before, Some(mv))) => {
                Trail { from: mv.from().bit(), to: landing(*mv, before.turn()).bit() }
            }
            _ => Trail::default(),
        };
        let reach = |trail: Trail| {
            let square = trail.to.first()?;
            Some(attacks::of(position.piece_on(square)?, square, position.occupied()))
        };
        let mut freshness = [0; 64];
        for plies in (1..=MEMORY_PLIES).rev() {
            for square in trail(plies).to {
                freshness[square.index()] = (MEMORY_PLIES + 1 - plies) as u8;
            }
        }
        let reversible = past.iter().rev().take(position.halfmove_clock().into());
        Self {
            their_last: trail(1),
            our_last: trail(2),
            was_capture: ago(1)
                .is_some_and(|(before, _)| before.occupied().len() > position.occupied().len()),
            last_reach: reach(trail(1)).unwrap_or_default(),
            our_last_reach: reach(trail(2)).unwrap_or_default(),
            last_turn: ago(2).map(|(then, _)| (*then, Survey::new(then, position.turn()))),
            freshness,
            keys: reversible.map(|(earlier, _)| earlier.key()).collect(),
        }
    }

    /// How the move answers the opponent's last one.
    pub fn answer(&self, step: &Step) -> [i32; 10] {
        let Trail { from: left, to: arrived } = self.their_last;
        let path = attacks::between(step.from, step.to) | step.to.bit();
        let targets = self.last_reach & step.was.ours.men;
        [
            flag(arrived.contains(step.to)),
            flag(arrived.contains(step.to) && self.was_capture),
            distance(arrived, step.to),
            distance(arrived, step.from),
            flag(self.last_reach.contains(step.from)),
            flag(self.last_reach.contains(step.to)),
            flag((step.reach & arrived).any()),
            flag((path & left).any()),
            count(targets & step.reach & !step.old_reach),
            flag(arrived.into_iter().any(|attacker| {
                targets.into_iter().any(|man| attacks::between(attacker, man).contains(step.to))
            })),
        ]
    }

    /// How it follows from the player's own earlier moves.
    pub fn plan(&self, step: &Step) -> [i32; 9] {
        let Trail { from: left, to: arrived } = self.our_last;
        let path = attacks::between(step.from, step.to) | step.to.bit();
        [
            flag(arrived.contains(step.from)),
            flag(arrived.contains(step.from) && left.contains(step.to)),
            flag((path & left).any()),
            distance(arrived, step.to),
            distance(arrived, step.from),
            flag(self.our_last_reach.contains(step.to)),
            self.freshness[step.from.index()].into(),
            self.freshness[step.to.index()].into(),
            self.keys.iter().filter(|&&key| key == step.after.key()).count().min(2) as i32,
        ]
    }

    /// What was already so at the player's last turn, and so has been passed over once.
    pub fn passed_over(&self, step: &Step) -> [i32; 6] {
        let Some((then, survey)) = &self.last_turn else { return [0; 6] };
        let is_unchanged = |square| then.piece_on(square) == step.before.piece_on(square);
        let was_legal = is_unchanged(step.from) && is_unchanged(step.to) && then.is_legal(step.mv);
        [
            flag(was_legal),
            flag(was_legal && survey.theirs.attacks.contains(step.to)),
            flag(is_unchanged(step.to) && survey.theirs.hanging.contains(step.to)),
            flag(survey.theirs.attacks.contains(step.from)),
            flag(survey.ours.hanging.contains(step.from)),
            squash(step.now.worst_loss(step.now.ours.hanging & survey.ours.hanging), 300),
        ]
    }
}

/// King steps from the one square of `trail`; a middling number if it has none.
fn distance(trail: Bitboard, square: Square) -> i32 {
    trail.first().map_or(4, |other| other.distance(square).into())
}
