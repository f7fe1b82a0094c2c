//! Carries out commands in order, on the thread that owns the engine.

use std::io;
use std::sync::mpsc::Receiver;

use portcullis_engine::chess::{Game, Position};
use portcullis_engine::player::Purpose;
use portcullis_engine::search::{Analysis, Control};
use vampirc_uci::UciMessage;

use crate::command::Command;
use crate::engine::Engine;
use crate::go::Go;
use crate::output::Output;
use crate::position::PositionCommand;
use crate::receiver::Task;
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

    pub fn run(mut self, tasks: Receiver<Task>) {
        while !self.output.is_closed() {
            match tasks.recv() {
                Ok(Task::Search(go, control)) => self.search(&go, &control),
                Ok(Task::Other(command)) => {
                    self.obey(command).unwrap_or_else(|cause| self.output.error(cause))
                }
                Err(_) => return,
            }
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), String> {
        let output = self.output.clone();
        let mut print = |line: String| output.send(line);
        match command {
            Command::Uci => self.introduce(),
            Command::Debug(on) => {
                log::info!("the GUI turned debug mode {}", if on { "on" } else { "off" })
            }
            Command::IsReady => output.send(UciMessage::ReadyOk),
            Command::SetOption { name, value } => {
                options::set(&mut self.engine, &name, &value, &output)?
            }
            Command::NewGame => {
                self.engine.player.new_game();
                self.game = Some(Game::default());
            }
            Command::Position(position) => self.set_position(position)?,
            Command::Perft(depth) => {
                crate::perft(self.game()?.position(), depth, self.engine.variant, None, &mut print)
            }
            Command::Bench(depth) => {
                crate::bench(depth, &mut print).map_err(|error| error.to_string())?
            }
            Command::Openings(openings) => openings.generate(&mut |fen| {
                output.remark(format_args!("genfens {fen}"));
                !output.is_closed()
            })?,
            Command::Display => {
                inspect::display(self.game()?, self.engine.variant).into_iter().for_each(print)
            }
            Command::Evaluate => {
                inspect::evaluate(self.game()?, &self.engine.player.settings.evaluation)
                    .into_iter()
                    .for_each(print)
            }
            Command::Policy => inspect::policy(self.game()?, self.engine.elo, self.engine.variant)
                .into_iter()
                .for_each(print),
            Command::Help => output.send(inspect::HELP),
            #[cfg(feature = "tune")]
            Command::Tunables => crate::tuning::descriptions().for_each(print),
            Command::Invalid(cause) => return Err(cause),
            Command::Go(_) | Command::Stop | Command::PonderHit | Command::Quit => {} // The receiver's business.
        }
        Ok(())
    }

    fn introduce(&self) {
        self.output.send(UciMessage::id_name(concat!("Portcullis ", env!("CARGO_PKG_VERSION"))));
        self.output.send(UciMessage::id_author("the Portcullis developers"));
        options::declarations().for_each(|option| self.output.send(option));
        self.output.send(UciMessage::UciOk);
    }

    fn game(&self) -> Result<&Game, String> {
        self.game.as_ref().ok_or_else(|| NO_POSITION.into())
    }

    fn set_position(&mut self, command: Result<PositionCommand, String>) -> Result<(), String> {
        self.game = None;
        let (game, repairs) = command?.to_game(self.engine.variant)?;
        repairs.iter().for_each(|repair| self.output.remark(repair));
        self.game = Some(game);
        Ok(())
    }

    fn search(&mut self, go: &Go, control: &Control) {
        if !go.ponder {
            control.start_clock();
        }
        let position = self.game.as_ref().map_or_else(Position::start, |game| *game.position());
        let output = self.output.clone();
        let mut reporter =
            Reporter::new(&output, position, self.engine.variant, self.engine.shows_wdl);
        let analysis = self
            .think(go, control, &mut reporter)
            .inspect_err(|cause| output.error(cause))
            .unwrap_or_default();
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
        go.refusal.clone().map_or(Ok(()), Err)?;
        let Self { engine, game, output } = self;
        let game = game.as_ref().ok_or(NO_POSITION)?;
        for text in go.illegal_moves(game.position()) {
            output.error(format_args!("ignored {text} in searchmoves, where it is not legal"));
        }
        let purpose =
            if go.infinite || engine.is_analysing { Purpose::Analysis } else { Purpose::Play };
        Ok(engine.player.think(
            game,
            &go.limits(game.position()),
            purpose,
            control,
            &mut |report| {
                reporter.report(&report);
                if output.is_closed() {
                    control.stop();
                }
            },
        ))
    }
}
