//! The engine plays itself from varied openings, and the games are added to a file.

mod opening;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use portcullis_engine::chess::{Color, Game, Position};
use portcullis_engine::eval::Evaluation;
use portcullis_engine::random::Random;
use portcullis_engine::search::{Analysis, Control, Limits, Searcher, Settings, unscaled};

use crate::archive::Appender;
use crate::output::{open_player, progress_bar, say};
use crate::record::Record;

const HASH_MEGABYTES: usize = 1;
/// An iteration may run to this many times the nodes asked for.
const OVERRUN: u64 = 12;
/// An opening is thrown away if its first search gives either side more than this.
const LOPSIDED: i32 = 450;
/// One game in this many is not adjudicated, so that the data has endings too.
const PLAYED_OUT_EVERY: usize = 10;
/// A game is won once the score has been this great for so many plies.
const WIN_SCORE: i16 = 700;
const WIN_PLIES: usize = 4;
/// A game is drawn once the score has been this small for so many plies, if it is long enough.
const DRAW_SCORE: i16 = 8;
const DRAW_PLIES: usize = 10;
const DRAW_FROM_PLY: usize = 70;

/// Plays games against itself and adds them to a file. It is safe to interrupt, and to run again.
#[derive(clap::Args)]
pub struct Options {
    /// The file of games, in viriformat
    pub file: PathBuf,
    /// Stop after adding this many positions
    #[arg(long, default_value_t = 10_000_000)]
    pub positions: u64,
    /// Stop after this many seconds
    #[arg(long)]
    pub seconds: Option<u64>,
    /// Nodes a move, after which no new iteration begins
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(50..1 << 40))]
    pub nodes: u64,
    /// The network that plays [default: the embedded one]
    #[arg(long)]
    pub network: Option<PathBuf>,
    /// Seed for the openings; the same seed gives the same games [default: a new one]
    #[arg(long)]
    pub seed: Option<u64>,
}

/// Returns the number of positions that were added.
pub fn run(options: &Options) -> Result<u64> {
    let network = open_player(options.network.as_deref())?;
    let file = Mutex::new(Appender::open(&options.file)?);
    let seed = options.seed.unwrap_or_else(|| Random::unpredictable().bits());
    let progress = progress_bar(options.positions, "positions")?;
    let started = Instant::now();
    let control = stop_after(options.seconds)?;

    let results = rayon::broadcast(|thread| {
        let random = thread_random(seed, thread.index());
        let mut player = SelfPlayer::new(&network, options.nodes, random)?;
        while progress.position() < options.positions && !control.is_stopped() {
            if let Some(record) = player.play(&control) {
                file.lock().expect("writing a game does not panic").append(&record)?;
                progress.inc(record.moves.len() as u64);
            }
        }
        Ok(())
    });
    progress.abandon();
    let positions = progress.position();
    let seconds = started.elapsed().as_secs_f64();
    let speed = positions as f64 / seconds;
    say(format_args!("{positions} positions in {seconds:.0} s, {speed:.0} a second (seed {seed})"));
    results.into_iter().collect::<Result<()>>().map(|()| positions)
}

/// A control that stops every search when the time is up.
fn stop_after(seconds: Option<u64>) -> Result<Arc<Control>> {
    let control = Arc::new(Control::default());
    if let Some(seconds) = seconds {
        let control = control.clone();
        thread::Builder::new().spawn(move || {
            thread::sleep(Duration::from_secs(seconds));
            control.stop();
        })?;
    }
    Ok(control)
}

/// The seed is scrambled before the thread's number is added, so that two seeds share no games.
fn thread_random(seed: u64, thread: usize) -> Random {
    Random::new(Random::new(Random::new(seed).bits().wrapping_add(thread as u64)).bits())
}

/// One thread's board and player.
pub struct SelfPlayer {
    searcher: Searcher,
    settings: Settings,
    limits: Limits,
    random: Random,
}

impl SelfPlayer {
    pub fn new(network: &Evaluation, nodes: u64, random: Random) -> Result<Self> {
        let mut settings = Settings::default();
        settings.reports_progress = false;
        settings.evaluation = network.clone();
        let mut limits = Limits::to_nodes(nodes * OVERRUN);
        limits.soft_nodes = Some(nodes);
        Ok(Self { searcher: Searcher::new(HASH_MEGABYTES)?, settings, limits, random })
    }

    /// Readies it for a new game.
    pub fn forget(&mut self) {
        self.searcher.clear();
    }

    pub fn search(&mut self, game: &Game, control: &Control) -> Analysis {
        self.searcher.search(game, &self.settings, &self.limits, control, &mut |_| {})
    }

    fn draw_opening(&mut self, control: &Control) -> Option<Position> {
        opening::draw(&mut self.random, |game, limits| {
            self.searcher.search(game, &self.settings, limits, control, &mut |_| {})
        })
    }

    /// An opening that is not lopsided.
    pub fn opening(&mut self) -> Position {
        let control = &Control::default();
        loop {
            if let Some(start) = self.draw_opening(control)
                && self.search(&Game::new(start), control).score().centipawns().abs() <= LOPSIDED
            {
                return start;
            }
        }
    }

    /// Plays a game, unless the opening that is drawn turns out lopsided or `control` stops it.
    pub fn play(&mut self, control: &Control) -> Option<Record> {
        self.forget();
        let start = self.draw_opening(control)?;
        let adjudicates = self.random.below(PLAYED_OUT_EVERY) != 0;
        let mut game = Game::new(start);
        let mut moves = Vec::new();
        let winner = loop {
            if let Some(ending) = game.ending() {
                break ending.winner();
            }
            let analysis = self.search(&game, control);
            let score = unscaled(analysis.score(), game.position());
            if control.is_stopped() || moves.is_empty() && score.abs() > LOPSIDED {
                return None;
            }
            let mv = analysis.best_move()?;
            let whites_score = if game.position().turn() == Color::White { score } else { -score };
            moves.push((mv, whites_score as i16));
            game.play(mv);
            if adjudicates && let Some(winner) = adjudicate(&moves) {
                break winner;
            }
        };
        Some(Record { start, moves, winner })
    }
}

/// Adjudication: the winner, or `Some(None)` for a draw, once the scores have agreed on it for long
/// enough.
pub fn adjudicate<T>(moves: &[(T, i16)]) -> Option<Option<Color>> {
    let lately = |plies: usize, holds: fn(i16) -> bool| {
        moves.len() >= plies && moves.iter().rev().take(plies).all(|&(_, score)| holds(score))
    };
    if lately(WIN_PLIES, |score| score >= WIN_SCORE) {
        Some(Some(Color::White))
    } else if lately(WIN_PLIES, |score| score <= -WIN_SCORE) {
        Some(Some(Color::Black))
    } else if moves.len() >= DRAW_FROM_PLY && lately(DRAW_PLIES, |score| score.abs() <= DRAW_SCORE)
    {
        Some(None)
    } else {
        None
    }
}

/// Enough quick games to have every kind of move, and some that are held out.
#[cfg(test)]
pub static GAMES: once_cell::sync::Lazy<Vec<Record>> = once_cell::sync::Lazy::new(|| {
    let mut player = SelfPlayer::new(&Evaluation::default(), 50, Random::new(1)).unwrap();
    std::iter::repeat_with(|| player.play(&Control::default())).flatten().take(250).collect()
});
