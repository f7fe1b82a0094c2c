//! Rounds of self-play, training and a match, each from the best network so far.
//!
//! Every step leaves a whole file in the folder, and is skipped if that file is there. So a run
//! that is killed carries on where it was.

mod folder;

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use folder::{Folder, Round};
use portcullis_engine::eval::network::Weights;

use crate::dataset::Dataset;
use crate::labels::Labels;
use crate::model::evaluation;
use crate::output::{open_network, say};
use crate::{archive, duel, held_out, selfplay, teacher, train};

/// The recipe for a network that has learned from many more games than the folder holds.
const EPOCHS: usize = 3;
const RATE: f32 = 0.0003;
/// The parent teaches, since it is the only record of those other games.
const TEACHER_WEIGHT: f32 = 0.6;
const BATCH: usize = 16_384;
const SMOOTHING: f32 = 0.1;
const LABELS: Labels = Labels { lookahead: 0.9, result_weight: 0.0, surprise: 0.07 };
/// Networks are judged by targets that leave out no surprise.
const HELD_OUT_LABELS: Labels = Labels { lookahead: 0.85, result_weight: 0.0, surprise: 1.0 };
/// A round plays at least this fraction of all that the earlier rounds did. It trains on all of
/// them, which would otherwise come to take most of its time.
const GROWTH: u64 = 4;

/// Makes a better network by itself: plays, trains, matches and adopts, round after round
#[derive(clap::Args)]
pub struct Options {
    /// Where the games, the networks and the log are kept. Run again with it to carry on
    folder: PathBuf,
    /// Play no more games after this many hours. A round whose games are complete is finished
    #[arg(long)]
    hours: f64,
    /// Stop once the folder has had this many rounds
    #[arg(long)]
    rounds: Option<usize>,
    /// The positions that a round plays, or a quarter of all the earlier ones if that is more
    #[arg(long, default_value_t = 20_000_000)]
    positions: u64,
    /// Nodes a move in self-play
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u64).range(50..1 << 40))]
    nodes: u64,
    /// Games in each match
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(2..))]
    games: u32,
    /// Nodes a move in the matches
    #[arg(long, default_value_t = 12_000, value_parser = clap::value_parser!(u64).range(50..1 << 40))]
    match_nodes: u64,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!((0.0..1e6).contains(&options.hours), "--hours must be from 0 to a million");
    let deadline = Instant::now() + Duration::from_secs_f64(options.hours * 3600.0);
    let mut folder = Folder::open(&options.folder)?;
    while options.rounds.is_none_or(|rounds| folder.rounds.len() < rounds) {
        let number = folder.rounds.len() + 1;
        let Some(positions) = play(&folder, number, deadline, options)? else { break };
        train(&folder, number)?;
        let round = judge(&folder, number, positions, options)?;
        let fate = if round.is_adopted() { "is adopted" } else { "is not adopted" };
        say(format_args!("round {number}: the new network {}, and {fate}", round.tally));
        folder.record(round)?;
    }
    match folder.last_adopted() {
        Some(number) => say(format_args!(
            "the best network is that of round {number}; embed it with\n  \
             scripts/adopt.py {} --analysed FILE",
            folder.network(number).display()
        )),
        None => say("no network has beaten the first yet; run again to carry on"),
    }
    Ok(())
}

/// Plays what is left of a round's games, and returns their positions unless the time runs out.
fn play(
    folder: &Folder,
    number: usize,
    deadline: Instant,
    options: &Options,
) -> Result<Option<u64>> {
    let earlier: u64 = folder.rounds.iter().map(|round| round.positions).sum();
    let wanted = options.positions.max(earlier / GROWTH);
    let file = folder.games(number);
    let mut played = 0;
    if file.exists() {
        archive::read(&file, |game| played += game.moves.len() as u64)?;
    }
    let seconds = deadline.saturating_duration_since(Instant::now()).as_secs();
    if played < wanted && seconds > 0 {
        say(format_args!("round {number}: playing, with {played} of {wanted} positions done"));
        played += selfplay::run(&selfplay::Options {
            file,
            positions: wanted - played,
            seconds: Some(seconds),
            nodes: options.nodes,
            network: Some(folder.best()),
            seed: None,
        })?;
    }
    Ok((played >= wanted).then_some(played))
}

fn train(folder: &Folder, number: usize) -> Result<()> {
    let output = folder.network(number);
    if output.exists() {
        return Ok(());
    }
    say(format_args!("round {number}: training"));
    let options = train::Options {
        from: Some(folder.best()),
        keep_scale: true,
        teaching: teacher::Options {
            teachers: vec![folder.best()],
            teacher_weight: TEACHER_WEIGHT,
        },
        epochs: EPOCHS,
        batch: BATCH,
        rate: RATE,
        smoothing: SMOOTHING,
        labels: LABELS,
        seed: number as u64,
        ..train::Options::usual(folder.all_games()?, output)
    };
    // A training that was killed begins again, since the folder may have gained games meanwhile.
    if options.checkpoint().exists() {
        fs::remove_file(options.checkpoint())?;
    }
    train::run(&options)
}

fn judge(folder: &Folder, number: usize, positions: u64, options: &Options) -> Result<Round> {
    say(format_args!("round {number}: playing the best network so far"));
    let [new, best] = [open_network(&folder.network(number))?, open_network(&folder.best())?];
    let first = Dataset::open(&[folder.games(1)], HELD_OUT_LABELS)?;
    let newest = Dataset::open(&[folder.games(number)], HELD_OUT_LABELS)?;
    let loss = |network: &Weights, data| held_out::loss(network, data, HELD_OUT_LABELS);
    let players = [&evaluation(&new)?, &evaluation(&best)?];
    let openings = options.games as usize / 2;
    Ok(Round {
        positions,
        first_games: [loss(&new, &first)? as f32, loss(&best, &first)? as f32],
        newest_games: [loss(&new, &newest)? as f32, loss(&best, &newest)? as f32],
        tally: duel::play(players, openings, options.match_nodes, number as u64)?.tally(),
    })
}
