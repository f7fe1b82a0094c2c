//! The hunt for a short mate that goes on, a little at a time, beside an ordinary search.

use fearless_simd::Simd;

use super::line::{Mate, proven_line};
use super::prover::Prover;
use crate::chess::{Game, Move};

const TABLE_MEGABYTES: usize = 2;

/// Looks for a mate in one by the side to move, then in two, and so on, so the first found is the
/// quickest.
pub struct ShortMates<'a, S> {
    game: &'a Game,
    choices: &'a [Move],
    prover: Prover<'a, S>,
    /// There is no mate in fewer moves than this.
    moves: u8,
}

impl<'a, S: Simd> ShortMates<'a, S> {
    pub fn new(
        simd: S,
        game: &'a Game,
        choices: &'a [Move],
        is_out_of_time: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            game,
            choices,
            prover: Prover::new(simd, game, TABLE_MEGABYTES, is_out_of_time),
            moves: 1,
        }
    }

    /// The nodes spent so far.
    pub fn nodes(&self) -> u64 {
        self.prover.nodes
    }

    /// Works on mates in at most `longest` moves, until [`ShortMates::nodes`] has reached `nodes`.
    /// Reading out a proof may take a few more.
    pub fn work(&mut self, longest: u8, nodes: u64) -> Option<Mate> {
        let root = self.game.position();
        self.prover.node_limit = nodes;
        while self.moves <= longest {
            let (_, result) = self.prover.settle(root, self.choices, self.moves).ok()?;
            if !result.is_refuted() {
                self.prover.node_limit = u64::MAX;
                return proven_line(&mut self.prover, root, self.choices, self.moves)
                    .ok()
                    .map(Mate::whole);
            }
            self.moves += 1;
        }
        None
    }
}
