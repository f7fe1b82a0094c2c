//! `portcullis play`: a game in the terminal.

mod board;
mod book;
mod console;
mod dialogue;
mod lists;
mod post_mortem;
mod profile;
mod save;
mod saving;

use std::path::PathBuf;

use anyhow::Result;
pub use board::draw as draw_board;
use clap::builder::NonEmptyStringValueParser;
pub use console::Console;
use dialogue::Dialogue;
use portcullis_coach::play::{GameState, Preferences, Setup, SideChoice, Start};
use portcullis_engine::chess::{Color, Game};
use portcullis_engine::player::{Level, Style};
use profile::Profile;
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
    /// The engine's rating, from 600 to 3500, which is full strength
    /// [default: that of the player in --as, or else your own, which is 1000 at first]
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
    /// Minutes for the game and seconds added with each move, such as 5+3; or 40/90+30 for
    /// 90 minutes every 40 moves [default: no clock]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    clock: Option<String>,
    /// The position to start from
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    fen: Option<String>,
    /// An opening to practise, such as Najdorf, B90 or "1. e4 e5 2. f4": the game starts after
    /// its moves
    #[arg(long, value_name = "NAME", conflicts_with_all = ["fen", "chess960"])]
    opening: Option<String>,
    /// Play Chess960, from a random start unless --fen gives one
    #[arg(long)]
    chess960: bool,
    /// The engine's opening book: a PGN repertoire or study, a file or folder of games, or a
    /// Polyglot book
    #[arg(long, value_name = "PATH")]
    book: Option<PathBuf>,
    /// Let the engine open as this player does in the book's games, and go on at their strength
    #[arg(long = "as", value_name = "NAME", requires = "book")]
    player: Option<String>,
    /// Your name, for the game and for your running rating [default: the name given last]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// Write the game to this new file, as PGN, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Carry on a saved game, and keep saving it there unless --save names another file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clock", "fen", "opening", "chess960"])]
    resume: Option<PathBuf>,
}

impl Play {
    pub fn run(&self) -> Result<()> {
        let console = Console::new();
        let (mut state, mut file) = match &self.resume {
            Some(path) => SaveFile::resume(path, self.save.as_deref())
                .map(|(state, file)| (state, Some(file)))?,
            None => (self.new_state()?, self.save.as_deref().map(SaveFile::create).transpose()?),
        };
        let shown_rating = self.load_book(&mut state, &console)?;
        let name = self.name.as_ref().or(state.name.as_ref());
        let profile = Profile::recall(name.map(String::as_str), console.is_terminal());
        self.seat(&mut state, &profile, shown_rating);
        if let Some(rating) = profile.rating.estimate().filter(|_| state.engine_side.is_some()) {
            let whose = profile.name.as_ref().map_or("Your".into(), |name| format!("{name}, your"));
            console.say(format!("{whose} rating is {rating}."))?;
        }
        // A file that cannot be written is better found out now than after the first move.
        file.as_mut().map_or(Ok(()), |file| file.write(&state))?;
        let preferences = Preferences { warns_of_blunders: self.coach, is_paced: !self.no_pace };
        Dialogue::hold(state, file, preferences, profile, console)
    }

    /// The book that is named, or else that of the saved game. It returns its player's rating.
    fn load_book(&self, state: &mut GameState, console: &Console) -> Result<Option<u16>> {
        if let Some(path) = &self.book {
            return book::load(state, path, self.player.as_deref(), console);
        }
        if let Some(path) = state.book_source.clone().filter(|_| state.result.is_none()) {
            let name = state.book_player.clone();
            if let Err(error) = book::load(state, path.as_ref(), name.as_deref(), console) {
                crate::warn(format_args!("{error:#}; the game goes on without it"));
            }
        }
        Ok(None)
    }

    /// Settles who plays which side, and how well. A saved game keeps what no flag changes.
    fn seat(&self, state: &mut GameState, profile: &Profile, shown_rating: Option<u16>) {
        let saved = (state.level, state.style, state.engine_side);
        if self.resume.is_none() {
            state.level = shown_rating.map_or(profile.rating.level(), Level::new);
        }
        if self.resume.is_none() || self.name.is_some() {
            state.name.clone_from(&profile.name);
        }
        state.level = self.elo.map_or(state.level, Level::new);
        state.style = self.style.unwrap_or(state.style);
        state.engine_side =
            self.side.map_or(state.engine_side, |side| SideChoice::from(side).engine_side());
        // A result against two opponents in turn says nothing of either.
        state.is_aided |=
            self.resume.is_some() && saved != (state.level, state.style, state.engine_side);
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

/// Lets a person play on from a game's position, at the level of `elo` or else at their own. Nothing
/// that is remembered changes.
pub fn play_from(game: Game, side: Color, elo: Option<u16>) -> Result<()> {
    let profile = Profile::recall(None, false);
    let mut state = GameState::new(Start::After(game), None);
    state.engine_side = Some(!side);
    state.level = elo.map_or(profile.rating.level(), Level::new);
    state.name.clone_from(&profile.name);
    let preferences = Preferences { warns_of_blunders: false, is_paced: true };
    Dialogue::hold(state, None, preferences, profile, Console::new())
}
