//! The engine plays itself from random openings, and the games are added to a file.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use portcullis_engine::chess::{Color, Game, Position};
use portcullis_engine::eval::Evaluation;
use portcullis_engine::random::Random;
use portcullis_engine::search::{Analysis, Control, Limits, Searcher, Settings};

use crate::archive::Appender;
use crate::record::Record;

const HASH_MEGABYTES: usize = 1;
/// An iteration may run to this many times the nodes asked for.
const OVERRUN: u64 = 12;
/// An opening is thrown away if its first search gives either side more than this.
const LOPSIDED: i32 = 450;
/// One game in this many starts from a Chess960 position, for variety in where the men stand.
const CHESS960_EVERY: usize = 8;
/// One game in this many is not adjudicated, so that the data has endings too.
const PLAYED_OUT_EVERY: usize = 10;
/// A game is won after this many plies with at least this score.
const WIN: (usize, i16) = (4, 1000);
/// A game is drawn after this many plies with at most this score, once it is `DRAW_FROM_PLY` long.
const DRAW: (usize, i16) = (10, 8);
const DRAW_FROM_PLY: usize = 70;

/// Plays games against itself and adds them to a file. It is safe to interrupt, and to run again.
#[derive(clap::Args)]
pub struct Options {
    /// The file of games, in viriformat
    file: PathBuf,
    /// Stop after adding this many positions
    #[arg(long, default_value_t = 10_000_000)]
    positions: u64,
    /// Stop after this many seconds
    #[arg(long)]
    seconds: Option<u64>,
    /// Nodes a move, after which no new iteration begins
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(50..1 << 40))]
    nodes: u64,
    /// The network that plays [default: the embedded one]
    #[arg(long)]
    network: Option<PathBuf>,
    /// Seed for the openings; the same seed gives the same games [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut settings = Settings::default();
    settings.reports_progress = false;
    if let Some(path) = &options.network {
        settings.evaluation = Evaluation::Full(crate::open_network(path)?.into());
    }
    let file = Mutex::new(Appender::open(&options.file)?);
    let seed = options.seed.unwrap_or_else(|| Random::unpredictable().bits());
    let style = ProgressStyle::with_template(
        "{wide_bar} {human_pos}/{human_len} positions, {per_sec:0}, {eta} left",
    )?;
    let (progress, started) =
        (ProgressBar::new(options.positions).with_style(style), Instant::now());
    let time = options.seconds.map_or(Duration::MAX, Duration::from_secs);

    let results = rayon::broadcast(|thread| {
        let random =
            Random::new(Random::new(seed).bits() ^ Random::new(thread.index() as u64).bits());
        let mut table = Table::new(settings.clone(), options.nodes, random)?;
        while progress.position() < options.positions && started.elapsed() < time {
            if let Some(record) = table.play() {
                file.lock().expect("writing a game does not panic").append(&record)?;
                progress.inc(record.moves.len() as u64);
            }
        }
        Ok(())
    });
    progress.abandon();
    let (positions, seconds) = (progress.position(), started.elapsed().as_secs_f64());
    println!(
        "{positions} positions in {seconds:.0} s, {:.0} a second (seed {seed})",
        positions as f64 / seconds
    );
    results.into_iter().collect()
}

/// One thread's board and player.
pub struct Table {
    searcher: Searcher,
    settings: Settings,
    limits: Limits,
    random: Random,
}

impl Table {
    pub fn new(settings: Settings, nodes: u64, random: Random) -> Result<Self> {
        let mut limits = Limits::to_nodes(nodes * OVERRUN);
        limits.soft_nodes = Some(nodes);
        Ok(Self { searcher: Searcher::new(HASH_MEGABYTES)?, settings, limits, random })
    }

    /// Plays a game, unless the opening that is drawn turns out lopsided.
    pub fn play(&mut self) -> Option<Record> {
        let start = self.opening()?;
        let adjudicates = self.random.below(PLAYED_OUT_EVERY) != 0;
        let (mut game, mut moves) = (Game::new(start), Vec::new());
        self.searcher.clear();
        let winner = loop {
            if let Some(ending) = game.ending() {
                break ending.winner();
            }
            let analysis = self.think(&game);
            let (mv, score) = (analysis.best_move()?, analysis.score().centipawns());
            if moves.is_empty() && score.abs() > LOPSIDED {
                return None;
            }
            moves.push((
                mv,
                if game.position().turn() == Color::White { score } else { -score } as i16,
            ));
            game.play(mv);
            if let Some(winner) = adjudicate(&moves).filter(|_| adjudicates) {
                break winner;
            }
        };
        Some(Record { start, moves, winner })
    }

    fn opening(&mut self) -> Option<Position> {
        let random = &mut self.random;
        match random.below(CHESS960_EVERY) {
            0 => Position::chess960(random.below(960), random.below(960))
                .after_random_moves(2 + random.below(4), random),
            _ => Position::start().after_random_moves(6 + random.below(4), random),
        }
    }

    fn think(&mut self, game: &Game) -> Analysis {
        self.searcher.search(game, &self.settings, &self.limits, &Control::default(), &mut |_| {})
    }
}

/// The winner, or `Some(None)` for a draw, once the scores have agreed on it for long enough.
fn adjudicate<T>(moves: &[(T, i16)]) -> Option<Option<Color>> {
    let lately = |plies: usize, holds: fn(i16) -> bool| {
        moves.len() >= plies && moves.iter().rev().take(plies).all(|&(_, score)| holds(score))
    };
    if lately(WIN.0, |score| score >= WIN.1) {
        Some(Some(Color::White))
    } else if lately(WIN.0, |score| score <= -WIN.1) {
        Some(Some(Color::Black))
    } else {
        (moves.len() >= DRAW_FROM_PLY && lately(DRAW.0, |score| score.abs() <= DRAW.1))
            .then_some(None)
    }
}
