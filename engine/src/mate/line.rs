//! Reading a mate's moves out of a proof.

use fearless_simd::Simd;

use super::prover::{Interrupted, Prover};
use crate::chess::{Move, Position};

/// A proven mate.
pub struct Mate {
    /// With an even number it is the side to move that is mated.
    pub plies: usize,
    /// Every move of it; or only the first, if time ran out before the rest could be read from the
    /// proof.
    pub line: Vec<Move>,
}

impl Mate {
    pub(super) fn whole(line: Vec<Move>) -> Self {
        Self { plies: line.len(), line }
    }
}

/// A mate within `moves` against the longest defence known, so that its length is a proven bound.
/// Fails if there is none.
pub fn proven_line<S: Simd>(
    prover: &mut Prover<S>,
    position: &Position,
    choices: &[Move],
    moves: u8,
) -> Result<Vec<Move>, Interrupted> {
    let is_attacker = position.turn() == prover.attacker;
    let mut choices = choices.to_vec();
    let mut longest = Vec::new();
    // A defence may turn out shorter than its proof needed, and then another may be the longest
    // after all.
    while !choices.is_empty() {
        let (mv, result) = prover.settle(position, &choices, moves)?;
        let length = result.mate_in().ok_or(Interrupted)?;
        let after = position.after(mv);
        if !is_attacker && longest.len() >= 2 * usize::from(length) {
            break;
        }
        let line = [vec![mv], proven_line(prover, &after, &after.legal_moves(), length)?].concat();
        if is_attacker {
            return Ok(line);
        }
        choices.retain(|&other| other != mv);
        longest = std::cmp::max_by_key(line, longest, Vec::len);
    }
    Ok(longest)
}
