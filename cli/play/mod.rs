//! `portcullis play`: a game in the terminal.

mod board;
mod console;
mod dialogue;
mod lists;
mod post_mortem;
mod save;
mod saving;

use std::path::PathBuf;

use anyhow::Result;
pub use board::draw as draw_board;
use clap::builder::NonEmptyStringValueParser;
pub use console::Console;
use dialogue::Dialogue;
use portcullis_coach::play::{GameState, Preferences, Setup, SideChoice};
use portcullis_engine::player::{Level, Style};
use save::SaveFile;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
    /// Two people at one keyboard
    Both,
}

impl From<Side> for SideChoice {
    fn from(side: Side) -> Self {
        match side {
            Side::White => Self::White,
            Side::Black => Self::Black,
            Side::Random => Self::Random,
            Side::Both => Self::Both,
        }
    }
}

/// Plays a game in the terminal
#[derive(clap::Args)]
pub struct Play {
    /// The side that you play [default: white, or the side to move at the start]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Side>,
    /// The engine's rating, from 600 to 3500, which is full strength [default: 1000]
    #[arg(long, value_parser = clap::value_parser!(u16).range(i64::from(Level::WEAKEST)..=i64::from(Level::STRONGEST)))]
    elo: Option<u16>,
    /// human: as people of that rating play; engine: a weakened search, on the engines' scale
    /// [default: human, or that of the saved game]
    #[arg(long)]
    style: Option<Style>,
    /// Stop after a blunder, say what it loses, and offer to take it back
    #[arg(long)]
    coach: bool,
    /// Let the engine reply at once, and not take a person's time
    #[arg(long)]
    no_pace: bool,
    /// Minutes for the game and seconds added with each move, such as 5+3 [default: no clock]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    clock: Option<String>,
    /// The position to start from
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    fen: Option<String>,
    /// An opening to practise, such as "Italian Game": the game starts after its moves
    #[arg(long, value_name = "NAME", conflicts_with_all = ["fen", "chess960"])]
    opening: Option<String>,
    /// Play Chess960, from a random start unless --fen gives one
    #[arg(long)]
    chess960: bool,
    /// Write the game to this new file, as PGN, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Carry on a saved game, and keep saving it there unless --save names another file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clock", "fen", "opening", "chess960"])]
    resume: Option<PathBuf>,
}

impl Play {
    pub fn run(&self) -> Result<()> {
        let (mut state, mut file) = match &self.resume {
            Some(path) => SaveFile::resume(path, self.save.as_deref())
                .map(|(state, file)| (state, Some(file)))?,
            None => (self.new_state()?, self.save.as_deref().map(SaveFile::create).transpose()?),
        };
        state.level = self.elo.map_or(state.level, Level::new);
        state.style = self.style.unwrap_or(state.style);
        state.engine_side =
            self.side.map_or(state.engine_side, |side| SideChoice::from(side).engine_side());
        // A file that cannot be written is better found out now than after the first move.
        file.as_mut().map_or(Ok(()), |file| file.write(&state))?;
        let preferences = Preferences { warns_of_blunders: self.coach, is_paced: !self.no_pace };
        Dialogue::hold(state, file, preferences)
    }

    fn new_state(&self) -> Result<GameState> {
        let setup = Setup {
            clock: self.clock.clone().unwrap_or_default(),
            opening: self.opening.clone().unwrap_or_default(),
            fen: self.fen.clone().unwrap_or_default(),
            chess960: self.chess960,
            ..Setup::default()
        };
        let (state, repairs) = setup.game()?;
        repairs.iter().for_each(crate::warn);
        Ok(state)
    }
}
