//! What is learned from a game: which of its positions, their targets, and whether it is held out.

use anyhow::{Result, ensure};
use portcullis_engine::chess::{Color, Position};
use portcullis_engine::eval::is_judged_by_network;
use portcullis_engine::random::Random;

use crate::record::{NO_SCORE, Record};
use crate::sample::expected_points;

/// One game in this many is kept out of training, to measure the network on games that it has not
/// seen.
const HELD_OUT_EVERY: usize = 50;
/// A score beyond this says only that the game is over.
const MAX_SCORE: i16 = 3000;

/// How a position's target is made from what happened in its game.
#[derive(Clone, Copy, clap::Args)]
pub struct Labels {
    /// How much of each target comes from the next position's, and so from later scores, and not
    /// from its own score
    #[arg(long, default_value_t = 0.7)]
    pub lookahead: f32,
    /// The further weight of the game's result in each target
    #[arg(long, default_value_t = 0.0)]
    pub result_weight: f32,
    /// The most, as a share of a point, by which the next position's target counts as differing
    /// from a position's own score
    #[arg(long, default_value_t = 1.0)]
    pub surprise: f32,
}

impl Labels {
    pub fn check(self) -> Result<()> {
        let shares = [self.lookahead, self.result_weight, self.surprise];
        ensure!(
            shares.iter().all(|share| (0.0..=1.0).contains(share)),
            "--lookahead, --result-weight and --surprise must be from 0 to 1"
        );
        Ok(())
    }

    /// The positions of a game that are worth learning, each with White's target. The network is
    /// asked only about quiet positions, and the score of a tactic is the search's work.
    pub fn lessons(self, record: &Record) -> impl Iterator<Item = (Position, f32)> {
        record.plies().zip(self.targets(record)).filter_map(|((position, mv, score), target)| {
            let is_quiet = !position.in_check() && position.is_quiet(mv);
            let is_open = (-MAX_SCORE..=MAX_SCORE).contains(&score);
            (is_quiet && is_open && is_judged_by_network(&position)).then_some((position, target))
        })
    }

    /// White's target at each ply: the TD(λ) return, with `lookahead` as λ. Later scores have seen
    /// more than this one, and are less noisy than the result. A large swing is mostly a later
    /// blunder, which says little about this position, so `surprise` limits it.
    fn targets(self, record: &Record) -> Vec<f32> {
        let result = record.winner.map_or(0.5, |winner| f32::from(winner == Color::White));
        let backwards = record.moves.iter().rev().scan(result, |ahead, &(_, score)| {
            if score != NO_SCORE {
                let own = expected_points(score.into());
                *ahead = own + self.lookahead * (*ahead - own).clamp(-self.surprise, self.surprise);
            }
            Some(self.result_weight * result + (1.0 - self.result_weight) * *ahead)
        });
        let mut targets: Vec<_> = backwards.collect();
        targets.reverse();
        targets
    }
}

/// Positions of one game are much alike, so whole games are held out; by their moves, so always the
/// same ones.
pub fn is_held_out(record: &Record) -> bool {
    let name = record.moves.iter().fold(record.start.occupied().0, |name, (mv, _)| {
        Random::new(name).bits() ^ u64::from(mv.bits())
    });
    Random::new(name).below(HELD_OUT_EVERY) == 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::selfplay::GAMES;

    #[test]
    fn a_limit_on_surprises_keeps_a_late_blunder_from_the_positions_before_it() {
        let level = GAMES[0].moves[..2].iter().map(|&(mv, _)| (mv, 0)).collect();
        let game = Record { start: GAMES[0].start, moves: level, winner: Some(Color::Black) };
        let targets =
            |surprise| Labels { lookahead: 0.5, result_weight: 0.0, surprise }.targets(&game);
        assert_eq!(targets(1.0), [0.375, 0.25]);
        assert_eq!(targets(0.125), [0.46875, 0.4375]);
    }
}
