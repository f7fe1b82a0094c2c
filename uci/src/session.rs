//! Carries out commands in order, on the thread that owns the engine.

use std::io;
use std::sync::mpsc::{Receiver, SyncSender};

use portcullis_engine::chess::{Game, Position};
use portcullis_engine::cpu::instruction_set;
use portcullis_engine::notation::fen;
use portcullis_engine::platform;
use portcullis_engine::player::Purpose;
use portcullis_engine::search::{Analysis, Control, Limits, Report};
use vampirc_uci::UciMessage;

use crate::bench::bench;
use crate::command::{Command, Job};
use crate::engine::Engine;
use crate::go::Go;
use crate::output::Output;
use crate::perft::perft;
use crate::position::PositionCommand;
use crate::receiver::{PAUSE, Task};
use crate::reply::{self, Reporter};
use crate::{inspect, options};

const NO_POSITION: &str = "there is no position, because the last one was refused";

pub struct Session {
    engine: Engine,
    /// After a refused position there is none, rather than an old one that was not meant.
    game: Option<Game>,
    output: Output,
}

impl Session {
    pub fn new(output: Output) -> io::Result<Self> {
        Ok(Self { engine: Engine::new()?, game: Some(Game::default()), output })
    }

    /// Sends a `heartbeat` after each task, to show that it is not stuck.
    pub fn run(mut self, tasks: Receiver<Task>, heartbeat: &SyncSender<()>) {
        while !self.output.is_closed()
            && let Ok(task) = tasks.recv()
        {
            self.perform(task);
            let _ = heartbeat.try_send(());
        }
        self.output.flush();
    }

    pub fn perform(&mut self, task: Task) {
        let result = match task {
            Task::Search(go, control) => return self.search(&go, &control),
            Task::Job(job, control) => {
                let result = self.work(job, &control);
                control.stop();
                result
            }
            Task::Other(command) => self.obey(command),
        };
        if let Err(cause) = result {
            self.output.error(cause);
        }
    }

    fn work(&self, job: Job, control: &Control) -> Result<(), String> {
        if control.is_stopped() {
            return Ok(());
        }
        if !matches!(job, Job::Perft(_)) {
            // These print at once. A `quit` in answer to their first line must not pass for one
            // that was sent together with them.
            platform::sleep(2 * PAUSE);
        }
        let mut print = |line: String| {
            self.output.send(line);
            if self.output.is_closed() {
                control.stop();
            }
        };
        match job {
            Job::Perft(depth) => {
                let position = self.game()?.position();
                perft(position, depth, self.engine.variant, None, control, &mut print);
                Ok(())
            }
            Job::Bench(depth) => {
                bench(depth, control, &mut print).map_err(|error| error.to_string())
            }
            Job::Openings(openings) => openings.generate(control, &mut |fen| {
                print(UciMessage::info_string(format!("genfens {fen}")).to_string())
            }),
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), String> {
        let output = self.output.clone();
        let print = |line: String| output.send(line);
        match command {
            Command::Uci => self.introduce(),
            Command::Debug(on) => {
                output.set_debugging(on);
                output.debug(|| format!("on; the instruction set is {}", instruction_set()));
            }
            Command::IsReady => {
                self.settle_options(None);
                output.send(UciMessage::ReadyOk);
            }
            Command::SetOption { name, value } => {
                options::set(&mut self.engine, &name, &value, &output)?;
                output.debug(|| format!("set {name} to '{value}'"));
            }
            Command::NewGame => {
                self.engine.player.new_game();
                self.game = Some(Game::default());
            }
            Command::Position(position) => self.set_position(position)?,
            Command::Display => {
                inspect::display(self.game()?, self.engine.variant).into_iter().for_each(print)
            }
            Command::Evaluate => {
                inspect::evaluate(self.game()?, &self.engine.player.settings.evaluation)
                    .into_iter()
                    .for_each(print)
            }
            Command::Prediction => inspect::prediction(
                self.game()?,
                self.engine.strength.rating(),
                self.engine.variant,
            )
            .into_iter()
            .for_each(print),
            Command::Help => output.send(inspect::HELP),
            #[cfg(feature = "tune")]
            Command::Tunables => crate::tuning::descriptions().for_each(print),
            Command::Invalid(cause) => return Err(cause),
            // The receiver deals with these.
            Command::Go(_)
            | Command::Job(_)
            | Command::Stop
            | Command::PonderHit
            | Command::Quit => {}
        }
        Ok(())
    }

    fn introduce(&self) {
        self.output.send(UciMessage::id_name(concat!("Portcullis ", env!("CARGO_PKG_VERSION"))));
        self.output.send(UciMessage::id_author("the Portcullis developers"));
        options::declarations().for_each(|option| self.output.send(option));
        self.output.send(UciMessage::UciOk);
    }

    fn settle_options(&mut self, limits: Option<&Limits>) {
        self.engine.settle(limits).iter().for_each(|remark| self.output.remark(remark));
    }

    fn is_analysis(&self, go: &Go) -> bool {
        go.infinite || self.engine.is_analysing
    }

    fn game(&self) -> Result<&Game, String> {
        self.game.as_ref().ok_or_else(|| NO_POSITION.into())
    }

    fn set_position(&mut self, command: Result<PositionCommand, String>) -> Result<(), String> {
        self.game = None;
        let (game, repairs) = command?.to_game(self.engine.variant)?;
        repairs.iter().for_each(|repair| self.output.remark(repair));
        self.output.debug(|| format!("the position is {}", fen::write(game.position())));
        self.game = Some(game);
        Ok(())
    }

    fn search(&mut self, go: &Go, control: &Control) {
        if !go.ponder {
            control.start_clock();
        }
        let position = self.game.as_ref().map_or_else(Position::start, |game| *game.position());
        let output = self.output.clone();
        let mut reporter = Reporter::new(&output, position, &self.engine);
        // Analysis uses neither the book nor the level, and must not wait for them.
        if !self.is_analysis(go) {
            self.settle_options(Some(&go.limits(&position)));
        }
        let analysis = self.think(go, control, &mut reporter).unwrap_or_else(|cause| {
            output.error(cause);
            Analysis::default()
        });
        output.debug(|| format!("searched {} nodes in {:.1?}", analysis.nodes, analysis.elapsed));
        reporter.lines(&analysis);
        if !output.is_closed() {
            control.wait(!go.infinite);
        }
        control.stop();
        // Some clients discard all that is said before `ponderhit`, and the search may have ended
        // by then.
        if go.ponder {
            reporter.lines(&analysis);
        }
        output.send(reply::best_move(&analysis, self.engine.variant));
    }

    fn think(
        &mut self,
        go: &Go,
        control: &Control,
        reporter: &mut Reporter,
    ) -> Result<Analysis, String> {
        if let Some(cause) = &go.refusal {
            return Err(cause.clone());
        }
        let purpose = if self.is_analysis(go) { Purpose::Analysis } else { Purpose::Play };
        let Self { engine, game, output } = self;
        let game = game.as_ref().ok_or(NO_POSITION)?;
        for text in go.illegal_moves(game.position()) {
            output.error(format_args!("ignored {text} in searchmoves, where it is not legal"));
        }
        let limits = go.limits(game.position());
        if let Some(remark) = engine.offer_analysis_file(purpose, &limits) {
            output.remark(remark);
        }
        output.debug(|| format!("{purpose:?} within {limits:?}"));
        let mut listener = |report: Report| {
            reporter.report(&report);
            if output.is_closed() {
                control.stop();
            }
        };
        Ok(engine.player.think(game, &limits, purpose, control, &mut listener))
    }
}
