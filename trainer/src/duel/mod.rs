//! A match between two networks at fixed nodes, which needs no other program.

mod results;

use std::path::PathBuf;

use anyhow::Result;
use portcullis_engine::chess::{Color, Game, Position};
use portcullis_engine::eval::Evaluation;
use portcullis_engine::random::Random;
use portcullis_engine::search::{Control, Score};
use rayon::prelude::*;
use results::Results;
pub use results::Tally;

use crate::output::{open_player, progress_bar, say};
use crate::selfplay::{SelfPlayer, adjudicate};

/// Plays one network against another at fixed nodes, and prints its lead in Elo
#[derive(clap::Args)]
pub struct Options {
    /// The network to measure
    network: PathBuf,
    /// Its opponent [default: the embedded network]
    #[arg(long, value_name = "NETWORK")]
    against: Option<PathBuf>,
    /// Openings, each of which is played with both colours
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    openings: u32,
    /// Nodes a move, after which no new iteration begins
    #[arg(long, default_value_t = 12_000, value_parser = clap::value_parser!(u64).range(50..1 << 40))]
    nodes: u64,
    /// Seed for the openings; the same seed gives the same games [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(options: &Options) -> Result<()> {
    let network = open_player(Some(&options.network))?;
    let opponent = open_player(options.against.as_deref())?;
    let seed = options.seed.unwrap_or_else(|| Random::unpredictable().bits());
    let results = play([&network, &opponent], options.openings as usize, options.nodes, seed)?;
    say(format_args!("{} {} (seed {seed})", options.network.display(), results.tally()));
    match results.lead() {
        Some(lead) => say(format_args!("its lead is {lead}")),
        None => say("the games are too few or too one-sided to measure its lead"),
    }
    Ok(())
}

/// Plays so many openings, each with both colours, on all cores.
pub fn play(networks: [&Evaluation; 2], openings: usize, nodes: u64, seed: u64) -> Result<Results> {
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
    let results = pairs.collect::<Result<_>>().map(Results);
    bar.finish_and_clear();
    results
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
        let tally = play([&network, &material], 5, 200, 1).unwrap().tally();
        assert!(tally.wins >= 8, "{tally}");
        let tally = play([&network, &network], 5, 200, 1).unwrap().tally();
        assert_eq!((tally.wins, tally.wins + tally.draws + tally.losses), (tally.losses, 10));
    }
}
