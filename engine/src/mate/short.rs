//! The hunt for a short mate that goes on, a little at a time, beside an ordinary search.

use fearless_simd::Simd;

use super::line::{Mate, proven_line};
use super::prover::Prover;
use super::two_knights;
use crate::chess::{Game, Move};

const TABLE_MEGABYTES: usize = 2;
/// The longest mate by two knights that is looked for.
const TWO_KNIGHTS_MOVES: u8 = 12;

/// Looks for a mate in one by the side to move, then in two, and so on, so the first found is the
/// quickest. With two knights against pawns, ruling out the quicker mates would take too long. So
/// there it begins with the longest, whichever side is to move, and then looks for quicker ones.
pub struct ShortMates<'a, S> {
    game: &'a Game,
    choices: &'a [Move],
    prover: Prover<'a, S>,
    /// The length of mate that is in question, or 0 when none is left.
    moves: u8,
}

impl<'a, S: Simd> ShortMates<'a, S> {
    pub fn new(
        simd: S,
        game: &'a Game,
        choices: &'a [Move],
        is_out_of_time: &'a dyn Fn() -> bool,
    ) -> Self {
        let mut prover = Prover::new(simd, game, TABLE_MEGABYTES, is_out_of_time);
        let mut moves = 1;
        if let Some(attacker) = two_knights::attacker(game.position()) {
            (prover.attacker, prover.keeps_to_two_knights_plan) = (attacker, true);
            moves = TWO_KNIGHTS_MOVES;
        }
        Self { game, choices, prover, moves }
    }

    /// The nodes spent so far.
    pub fn nodes(&self) -> u64 {
        self.prover.nodes
    }

    /// Works until [`ShortMates::nodes`] has reached `nodes`, and returns any mate that is quicker
    /// than those found before. Reading out a proof may take a few more nodes. `longest` bounds
    /// the moves of the ordinary hunt.
    pub fn work(&mut self, longest: u8, nodes: u64) -> Option<Mate> {
        let counts_down = self.prover.keeps_to_two_knights_plan;
        let (root, mut quickest) = (self.game.position(), None);
        while self.moves > 0 && (counts_down || self.moves <= longest) {
            self.prover.node_limit = nodes;
            let Ok((_, result)) = self.prover.settle(root, self.choices, self.moves) else { break };
            if result.is_refuted() {
                self.moves = if counts_down { 0 } else { self.moves + 1 };
                continue;
            }
            self.prover.node_limit = u64::MAX;
            let Ok(line) = proven_line(&mut self.prover, root, self.choices, self.moves) else {
                break;
            };
            self.moves = if counts_down { (line.len() as u8 - 1) / 2 } else { 0 };
            quickest = Some(Mate::whole(line));
        }
        quickest
    }
}
