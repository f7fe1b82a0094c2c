//! A match between two networks at fixed nodes, which needs no other program.

use std::fmt;

use anyhow::Result;
use portcullis_engine::chess::{Color, Game, Position};
use portcullis_engine::eval::Evaluation;
use portcullis_engine::random::Random;
use portcullis_engine::search::{Control, Score};
use rayon::prelude::*;

use crate::output::progress_bar;
use crate::selfplay::{SelfPlayer, adjudicate};

/// The first network's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "won {}, drew {} and lost {}", self.wins, self.draws, self.losses)
    }
}

/// Plays so many openings, each with both colours, on all cores.
pub fn play(networks: [&Evaluation; 2], openings: usize, nodes: u64, seed: u64) -> Result<Tally> {
    let bar = progress_bar(2 * openings as u64, "games")?;
    let pairs = (0..openings as u64).into_par_iter().map(|opening| {
        let random = Random::new(Random::new(seed).bits().wrapping_add(opening));
        let [first, second] =
            networks.map(|network| SelfPlayer::new(network, nodes, random.clone()));
        let (mut first, mut second) = (first?, second?);
        let start = second.opening();
        let as_white = winner(start, [&mut first, &mut second]).map(|side| side == Color::White);
        let as_black = winner(start, [&mut second, &mut first]).map(|side| side == Color::Black);
        bar.inc(2);
        Ok([as_white, as_black])
    });
    let results = pairs.collect::<Result<Vec<_>>>()?.into_flattened();
    bar.finish_and_clear();
    let [wins, draws, losses] = [Some(true), None, Some(false)]
        .map(|kind| results.iter().filter(|&&result| result == kind).count());
    Ok(Tally { wins, draws, losses })
}

/// `players` are White and Black.
fn winner(start: Position, mut players: [&mut SelfPlayer; 2]) -> Option<Color> {
    players.iter_mut().for_each(|player| player.forget());
    let mut game = Game::new(start);
    let mut moves = Vec::new();
    loop {
        if let Some(ending) = game.ending() {
            return ending.winner();
        }
        let turn = game.position().turn();
        let analysis = players[turn as usize].search(&game, &Control::default());
        let score: Score = if turn == Color::White { analysis.score() } else { -analysis.score() };
        let mv = analysis.best_move()?;
        moves.push((mv, score.centipawns() as i16));
        game.play(mv);
        if let Some(winner) = adjudicate(&moves) {
            return winner;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_network_beats_bare_material_and_is_level_with_itself() {
        let (network, material) = (Evaluation::default(), Evaluation::Material);
        let tally = play([&network, &material], 5, 200, 1).unwrap();
        assert!(tally.wins >= 8, "{tally}");
        let tally = play([&network, &network], 5, 200, 1).unwrap();
        assert_eq!((tally.wins, tally.wins + tally.draws + tally.losses), (tally.losses, 10));
    }
}
