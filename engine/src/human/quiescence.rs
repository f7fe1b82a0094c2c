//! The model's frozen scores: a plain quiescence search on a network of its own.
//!
//! The model has learned what these very numbers mean. So they share nothing with the engine's
//! evaluation and search, and to change them is to train the model again.

use std::cmp::Reverse;

use fearless_simd::{Simd, dispatch};
use once_cell::sync::Lazy;

use super::exchange;
use crate::chess::{Move, Position, Role, Select, Square};
use crate::cpu;
use crate::eval::{Accumulators, Network, material, value};

static NETWORK: Lazy<Network> = Lazy::new(|| {
    Network::from_bytes(include_bytes!("frozen.nnue")).expect("the frozen network is sound")
});

/// The score of giving mate, which no evaluation reaches.
const MATE: i32 = 5000;
/// For so many plies every sound capture and every evasion is tried; then only recaptures.
const WIDE_PLIES: u32 = 3;
/// Delta pruning: a capture is skipped if it falls short of alpha even with this much added.
const DELTA_MARGIN: i32 = 150;
/// Bounds the work on a move in a home-made position with dozens of captures.
const NODES_PER_MOVE: u32 = 100;

/// What comes of a move, in centipawns for the side that makes it.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// The evaluation straight after it.
    pub at_once: i32,
    /// The evaluation when the captures are over.
    pub settled: i32,
    /// The balance of material then.
    pub material: i32,
    /// The best reply, unless that is to stand pat.
    pub reply: Option<Move>,
}

/// The evaluation of `position`, and a verdict on each of `moves`.
pub fn judge(position: &Position, moves: &[Move]) -> (i32, Vec<Verdict>) {
    dispatch!(cpu::level(), simd => Quiescence::new(simd, position).judge(position, moves))
}

struct Quiescence<S> {
    simd: S,
    network: &'static Network,
    accumulators: Accumulators,
    /// The moves still to try, for every node of the line.
    moves: Vec<Move>,
    nodes_left: u32,
}

impl<S: Simd> Quiescence<S> {
    fn new(simd: S, position: &Position) -> Self {
        let mut accumulators = Accumulators::default();
        accumulators.start(simd, &NETWORK, position);
        Self { simd, network: &NETWORK, accumulators, moves: Vec::new(), nodes_left: 0 }
    }

    fn judge(&mut self, position: &Position, moves: &[Move]) -> (i32, Vec<Verdict>) {
        let evaluation = self.stand_pat(position).settled;
        let verdicts = moves.iter().map(|&mv| {
            self.nodes_left = NODES_PER_MOVE;
            self.try_move(position, mv, -MATE, MATE, 0)
        });
        (evaluation, verdicts.collect())
    }

    fn try_move(
        &mut self,
        before: &Position,
        mv: Move,
        alpha: i32,
        beta: i32,
        ply: u32,
    ) -> Verdict {
        self.nodes_left -= 1;
        let theirs = self.simd.vectorize(
            #[inline(always)]
            || {
                let after = before.after(mv);
                self.accumulators.push(self.network, before, mv, &after);
                self.search(&after, mv.to(), -beta, -alpha, ply)
            },
        );
        self.accumulators.pop();
        Verdict {
            at_once: -theirs.at_once,
            settled: -theirs.settled,
            material: -theirs.material,
            reply: theirs.reply,
        }
    }

    /// The verdict for the side to move, whose opponent has just gone to `last`.
    #[inline(always)]
    fn search(
        &mut self,
        position: &Position,
        last: Square,
        alpha: i32,
        beta: i32,
        ply: u32,
    ) -> Verdict {
        let mut best = self.stand_pat(position);
        let must_evade = position.in_check() && ply < WIDE_PLIES && self.nodes_left > 0;
        if must_evade {
            best.settled = -MATE;
        } else if best.settled >= beta {
            return best;
        }
        let first = self.moves.len();
        let select = if must_evade { Select::All } else { Select::Noisy };
        position.for_each_move(select, |mv| self.moves.push(mv));
        self.moves[first..].sort_unstable_by_key(|&mv| {
            (Reverse(winnings(position, mv)), position.mover(mv).role(), mv.bits())
        });
        for index in first..self.moves.len() {
            let mv = self.moves[index];
            let alpha = alpha.max(best.settled);
            if alpha >= beta || self.nodes_left == 0 {
                break;
            }
            let is_pruned = !must_evade
                && (ply >= WIDE_PLIES && mv.to() != last
                    || mv.promotion().is_some_and(|role| role != Role::Queen)
                    || best.at_once + winnings(position, mv) + DELTA_MARGIN <= alpha
                    || exchange::loses(position, mv));
            if is_pruned {
                continue;
            }
            let found = self.try_move(position, mv, alpha, beta, ply + 1);
            if found.settled > best.settled {
                best = Verdict { at_once: best.at_once, reply: Some(mv), ..found };
            }
        }
        self.moves.truncate(first);
        best
    }

    #[inline(always)]
    fn stand_pat(&mut self, position: &Position) -> Verdict {
        let material = material(position);
        let positional = self.accumulators.output(self.simd, self.network, position);
        let score = (material + positional).clamp(1 - MATE, MATE - 1);
        Verdict { at_once: score, settled: score, material, reply: None }
    }
}

/// What a move captures and promotes to.
#[inline(always)]
fn winnings(position: &Position, mv: Move) -> i32 {
    position.victim(mv).map_or(0, value) + mv.promotion().map_or(0, value)
}
