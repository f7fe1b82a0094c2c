//! Any position: the coach's verdict on the move that led to it, and a search that goes on meanwhile.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use portcullis_coach::play::COACH_NODES;
use portcullis_coach::view::{self, Step, Verdict};
use portcullis_coach::{Coach, chances, score_text};
use portcullis_engine::chess::{Color, Game};
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::search::{Analysis, Control, Limits, Line, Report, Searcher, Settings};
use serde::Serialize;
use ts_rs::TS;

use crate::border::{Calls, Channel};
use crate::input::game_of;

const HASH_MEGABYTES: usize = 32;
const LINES: usize = 3;
/// Of each line.
const SHOWN_PLIES: usize = 10;
/// A page that is left open should not drain a battery.
const LONGEST_SEARCH: Duration = Duration::from_secs(30);
/// Shallower iterations come too fast to be read.
const LEAST_SHOWN_DEPTH: u8 = 6;

const LIVE_LINES: Channel<LiveLines> = Channel::new("lines");

pub fn offer(calls: &mut Calls) {
    calls.function("judge", judge);
    calls.method("analyse", Analyser::analyse);
    calls.method("stopAnalysis", Analyser::stop);
    calls.channel(&LIVE_LINES);
}

/// The verdict on the last of some moves.
fn judge(fen: String, moves: Vec<String>) -> Result<Verdict> {
    let judged = Coach::new(COACH_NODES)?.judge_live(&game_of(&fen, &moves)?);
    Ok(view::verdict(&judged.context("there is no move to judge")?))
}

/// What a search has found so far.
#[derive(Serialize, TS)]
struct LiveLines {
    /// The position that is searched.
    fen: String,
    depth: u8,
    /// The last named position on the way there.
    opening: Option<String>,
    lines: Vec<LiveLine>,
}

#[derive(Serialize, TS)]
struct LiveLine {
    evaluation: Option<String>,
    /// White's, in points of 100.
    chances: f32,
    moves: Vec<Step>,
}

thread_local! {
    /// A paused [`search`] is still under way while calls are answered, so what they share is outside both.
    static WANTED: Cell<Option<(Game, Rc<Control>)>> = const { Cell::new(None) };
    static SEARCHER: Cell<Option<Searcher>> = const { Cell::new(None) };
}

/// Has the means to end the last search that was asked for.
#[derive(Default)]
struct Analyser(Rc<Control>);

impl Analyser {
    /// Ends any search, and chooses what [`search`] looks at next.
    fn analyse(&mut self, fen: String, moves: Vec<String>) -> Result<()> {
        self.stop()?;
        self.0 = Rc::default();
        WANTED.set(Some((game_of(&fen, &moves)?, Rc::clone(&self.0))));
        Ok(())
    }

    fn stop(&mut self) -> Result<()> {
        WANTED.take();
        self.0.stop();
        Ok(())
    }
}

/// Searches until no position is waiting, and emits the best lines after each iteration. It pauses.
pub fn search() {
    let mut settings = Settings::default();
    settings.lines = LINES;
    let mut limits = Limits::default();
    limits.move_time = Some(LONGEST_SEARCH);
    while let Some((game, control)) = WANTED.take()
        && let Some(mut searcher) = SEARCHER.take().or_else(|| Searcher::new(HASH_MEGABYTES).ok())
    {
        let mut listener = |report| match report {
            Report::Progress(found) if found.depth >= LEAST_SHOWN_DEPTH => tell(&game, &found),
            _ => {}
        };
        let found = searcher.search(&game, &settings, &limits, &control, &mut listener);
        if found.best_move().is_some() {
            tell(&game, &found);
        }
        SEARCHER.set(Some(searcher));
    }
}

fn tell(game: &Game, found: &Analysis) {
    let (root, opening) = (game.position(), Opening::of(game).map(|opening| opening.to_string()));
    let describe = |line: &Line| {
        let score = line.score.normalized(root);
        LiveLine {
            evaluation: score_text(score, root.turn()),
            chances: chances(if root.turn() == Color::White { score } else { -score }).round(),
            moves: view::steps(root, &line.moves[..line.moves.len().min(SHOWN_PLIES)]),
        }
    };
    let lines = found.lines.iter().map(describe).collect();
    LIVE_LINES.emit(&LiveLines { fen: view::fen_of(root), depth: found.depth, opening, lines });
}
