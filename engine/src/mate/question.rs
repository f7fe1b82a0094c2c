//! The question of `go mate`, and of a review: can a side force mate within so many moves?

use fearless_simd::{Simd, dispatch};

use super::line::{Mate, proven_line};
use super::prover::{Interrupted, Prover};
use crate::chess::{Color, Game, Move, Position};
use crate::cpu;

/// Nodes in the first round. Each is twice the last.
const FIRST_ROUND: u64 = 50_000;
/// The question whether we are mated gets this fraction of each round's nodes.
const DEFENCE_SHARE: u64 = 32;
/// For the question about one side alone, which is asked with few nodes.
const TABLE_MEGABYTES: usize = 4;

/// A mate by `attacker` within so many `moves`, if about `nodes` are enough to prove one.
pub fn forced_mate(game: &Game, attacker: Color, moves: u8, nodes: u64) -> Option<Mate> {
    let root = game.position();
    let question = Question { root, choices: root.legal_moves(), moves, nodes };
    dispatch!(cpu::level(), simd => {
        let mut prover = Prover::new(simd, game, TABLE_MEGABYTES, &|| false);
        (prover.attacker, prover.node_limit) = (attacker, nodes);
        question.prove(&mut prover).ok()?
    })
}

pub struct Question<'a> {
    pub root: &'a Position,
    /// The moves that the side to move may play.
    pub choices: Vec<Move>,
    pub moves: u8,
    /// The most nodes to spend.
    pub nodes: u64,
}

impl Question<'_> {
    /// Takes turns on the two sides' mates, in growing rounds, until one is proven or both are
    /// refuted.
    pub fn answer<S: Simd>(&self, prover: &mut Prover<S>) -> Result<Option<Mate>, Interrupted> {
        let mut open = vec![(self.root.turn(), 1), (!self.root.turn(), DEFENCE_SHARE)];
        let mut round = FIRST_ROUND;
        while !open.is_empty() {
            for (attacker, share) in std::mem::take(&mut open) {
                prover.attacker = attacker;
                prover.node_limit = (prover.nodes + round / share).min(self.nodes);
                match self.prove(prover) {
                    Ok(None) => {}
                    Ok(mate) => return Ok(mate),
                    Err(Interrupted) if prover.nodes >= self.nodes || (prover.is_out_of_time)() => {
                        return Err(Interrupted);
                    }
                    Err(Interrupted) => open.push((attacker, share)),
                }
            }
            round = round.saturating_mul(2);
        }
        Ok(None)
    }

    /// The mate of the prover's attacker, or `None` if there is none.
    fn prove<S: Simd>(&self, prover: &mut Prover<S>) -> Result<Option<Mate>, Interrupted> {
        let (mv, result) = prover.settle(self.root, &self.choices, self.moves)?;
        Ok(result.mate_in().map(|moves| {
            let plies = 2 * usize::from(moves) + usize::from(prover.attacker == self.root.turn());
            self.shortest_line(prover).map_or(Mate { plies, line: vec![mv] }, Mate::whole)
        }))
    }

    /// The first proof need not be of the quickest mate, so a little more work goes into looking
    /// for a quicker one.
    fn shortest_line<S: Simd>(&self, prover: &mut Prover<S>) -> Result<Vec<Move>, Interrupted> {
        prover.node_limit = u64::MAX;
        let mut line = proven_line(prover, self.root, &self.choices, self.moves)?;
        prover.node_limit = (prover.nodes + prover.nodes / 4 + 4 * FIRST_ROUND).min(self.nodes);
        while line.len() > 2
            && let Ok(quicker) =
                proven_line(prover, self.root, &self.choices, (line.len() as u8 - 1) / 2)
        {
            line = quicker;
        }
        Ok(line)
    }
}
