//! The search behind `go mate`: a proof that one side can force mate within so many moves, or that
//! neither can.

mod estimate;
mod prover;
mod table;

use std::time::Instant;

use fearless_simd::{Simd, dispatch};
use prover::{Interrupted, Prover};

use crate::chess::{Game, Move, Position};
use crate::cpu;
use crate::search::{
    Analysis, Bound, Control, Limits, Line, Report, Score, Searcher, Settings, TimeManager,
};

/// The longest mate that a score can express.
const MAX_MOVES: u8 = 99;
/// Nodes for the ordinary search, which supplies a move in case there is no mate.
const FALLBACK_NODES: u64 = 5000;
/// Nodes in the first round. Each is twice the last.
const FIRST_ROUND: u64 = 50_000;
/// The question whether we are mated gets this fraction of each round's nodes.
const DEFENCE_SHARE: u64 = 32;

/// A proven mate.
struct Mate {
    /// With an even number it is the side to move that is mated.
    plies: usize,
    /// Every move of it; or only the first, if time ran out before the rest could be read from the
    /// proof.
    line: Vec<Move>,
}

/// Looks for a mate in at most `moves`, by either side, within the other limits.
pub fn search(
    searcher: &mut Searcher,
    game: &Game,
    settings: &Settings,
    (moves, limits): (u8, &Limits),
    control: &Control,
    listener: &mut dyn FnMut(Report),
) -> Analysis {
    let (started, moves) = (
        Instant::now(),
        moves.min(limits.depth.unwrap_or(u8::MAX).div_ceil(2)).clamp(1, MAX_MOVES),
    );
    let brief = Limits {
        nodes: Some(limits.nodes.unwrap_or(u64::MAX).min(FALLBACK_NODES)),
        ..limits.clone()
    };
    let mut analysis = searcher.search(game, settings, &brief, control, listener);
    if analysis.best_move().is_none() {
        return analysis;
    }
    let time = TimeManager::new(game.position(), limits, settings.move_overhead);
    let is_out_of_time = || time.is_spent(control);
    let question = Question {
        root: game.position(),
        choices: limits.allowed_moves(game.position()),
        moves,
        nodes: limits.nodes.unwrap_or(u64::MAX).saturating_sub(analysis.nodes),
        is_out_of_time: &is_out_of_time,
    };
    let (verdict, nodes) = dispatch!(cpu::level(), simd => {
        let mut prover = Prover::new(simd, game, &is_out_of_time);
        (question.answer(&mut prover), prover.nodes)
    });
    match verdict {
        Ok(Some(Mate { plies, line })) => {
            let score = if plies % 2 == 1 { Score::mate_at(plies) } else { -Score::mate_at(plies) };
            (analysis.depth, analysis.selective_depth) = (plies as u8, plies as u8);
            analysis.lines = vec![Line::new(game, &line, score, Bound::Exact)];
        }
        Ok(None) => listener(Report::Note(format!("there is no mate in {moves}"))),
        Err(Interrupted) => listener(Report::Note(format!(
            "stopped before a mate in {moves} was proven or ruled out"
        ))),
    }
    Analysis { nodes: analysis.nodes + nodes, elapsed: started.elapsed(), ..analysis }
}

struct Question<'a> {
    root: &'a Position,
    choices: Vec<Move>,
    moves: u8,
    nodes: u64,
    is_out_of_time: &'a dyn Fn() -> bool,
}

impl Question<'_> {
    /// Takes turns on the two sides' mates, in growing rounds, until one is proven or both are
    /// refuted.
    fn answer<S: Simd>(&self, prover: &mut Prover<S>) -> Result<Option<Mate>, Interrupted> {
        let mut open = vec![(self.root.turn(), 1), (!self.root.turn(), DEFENCE_SHARE)];
        let mut round = FIRST_ROUND;
        while !open.is_empty() {
            for (attacker, share) in std::mem::take(&mut open) {
                (prover.attacker, prover.node_limit) =
                    (attacker, (prover.nodes + round / share).min(self.nodes));
                match prover.settle(self.root, &self.choices, self.moves) {
                    Ok((_, result)) if result.is_refuted() => {}
                    Ok((mv, result)) => {
                        let plies = 2 * usize::from(result.length)
                            + usize::from(attacker == self.root.turn());
                        let whole =
                            self.shortest_line(prover).map(|line| Mate { plies: line.len(), line });
                        return Ok(Some(whole.unwrap_or(Mate { plies, line: vec![mv] })));
                    }
                    Err(Interrupted) if prover.nodes >= self.nodes || (self.is_out_of_time)() => {
                        return Err(Interrupted);
                    }
                    Err(Interrupted) => open.push((attacker, share)),
                }
            }
            round = round.saturating_mul(2);
        }
        Ok(None)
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

/// A mate within `moves` against the longest defence known, so that its length is a proven bound.
/// Fails if there is none.
fn proven_line<S: Simd>(
    prover: &mut Prover<S>,
    position: &Position,
    choices: &[Move],
    moves: u8,
) -> Result<Vec<Move>, Interrupted> {
    let is_attacker = position.turn() == prover.attacker;
    let (mut choices, mut longest) = (choices.to_vec(), Vec::new());
    // A defence may turn out shorter than its proof needed, and then another may be the longest
    // after all.
    while !choices.is_empty() {
        let (mv, result) = prover.settle(position, &choices, moves)?;
        let (after, length) = (position.after(mv), result.mate_in().ok_or(Interrupted)?);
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
