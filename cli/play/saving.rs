//! Keeps the game safe: in its file if it has one, and otherwise on the screen when it is left. If
//! the program is ended from outside, nobody may be reading, so the game is rescued to a new file.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use portcullis_coach::play::{CoachedGame, GameState};
use portcullis_engine::file::write_atomically;

use super::console::Console;
use super::save::{SaveFile, free_name};
use crate::arguments::is_same_file;

/// The exit status that shells give a command which Ctrl-C has ended.
const INTERRUPTED: i32 = 130;
const RESCUED: &str = "unsaved-game.pgn";
/// A turn that has lasted less than this is not worth a change to the file.
const GLANCE: Duration = Duration::from_secs(1);

/// The game and its file, shared with the handler of signals, since one may come at any time.
static STORE: Mutex<Store> = Mutex::new(Store { file: None, game: None });

/// Keeps the game that is being played. There is one such game at a time.
pub struct Autosave(&'static Mutex<Store>);

struct Store {
    file: Option<SaveFile>,
    /// The game and the start of its turn, until leave has been taken of it.
    game: Option<(GameState, Instant)>,
}

impl Store {
    /// The game at this moment.
    fn state(&self) -> Option<GameState> {
        let (mut state, turn_began) = self.game.clone()?;
        if turn_began.elapsed() >= GLANCE {
            state.spend(turn_began.elapsed());
        }
        Some(state)
    }

    fn write(&mut self) -> Result<()> {
        let state = self.state();
        self.file.as_mut().zip(state).map_or(Ok(()), |(file, state)| file.write(&state))
    }

    /// The game as PGN, if it has any moves.
    fn pgn(&self) -> Option<String> {
        let state = self.state().filter(|state| !state.game().history().is_empty())?;
        Some(state.to_record().to_string())
    }

    /// What to say on leaving: where the game is, or else the game itself.
    fn farewell(&self, is_written: bool) -> Option<String> {
        match &self.file {
            Some(file) if is_written => Some(saved_in(&file.path)),
            _ => self.pgn().map(|pgn| format!("\n{}", pgn.trim_end())),
        }
    }

    /// Saves the game in its file, or failing that in a new one: in the current folder, or at home.
    /// It returns the farewell.
    fn rescue(&mut self) -> Option<String> {
        let is_written = self.file.is_some() && self.write().is_ok();
        if let Some(pgn) = self.pgn().filter(|_| !is_written) {
            let folders = env::current_dir().into_iter().chain(env::home_dir());
            let mut paths = folders.map(|folder| free_name(&folder.join(RESCUED)));
            match paths.find(|path| write_atomically(path, pgn.as_bytes()).is_ok()) {
                Some(path) => crate::warn(format_args!("the game is kept in {}", path.display())),
                None => crate::warn(format_args!("cannot keep this game in a file:\n{pgn}")),
            }
        }
        let farewell = self.farewell(is_written);
        self.game.take().and(farewell)
    }
}

impl Autosave {
    /// From now on Ctrl-C, SIGTERM and SIGHUP let any save finish, rescue the game and exit.
    pub fn new(file: Option<SaveFile>) -> Result<Self> {
        let autosave = Self(&STORE);
        *autosave.lock() = Store { file, game: None };
        let handled = ctrlc::set_handler(|| {
            let mut store = Self(&STORE).lock();
            if let Some(farewell) = store.rescue() {
                let _ = writeln!(io::stdout(), "\n{farewell}");
            }
            std::process::exit(INTERRUPTED);
        });
        match handled {
            // The handler of an earlier game serves this one too.
            Ok(()) | Err(ctrlc::Error::MultipleHandlers) => Ok(autosave),
            Err(error) => Err(error.into()),
        }
    }

    fn lock(&self) -> MutexGuard<'static, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.lock().file.as_ref().map(|file| file.path.clone())
    }

    /// For when the dialogue cannot go on, as when the terminal has closed.
    pub fn rescue(&self) {
        self.lock().rescue();
    }

    /// Saves the game if it has changed. A failure must not end it: the next move tries again.
    pub fn save(&self, coached: &CoachedGame, console: &Console) -> Result<()> {
        let mut store = self.lock();
        let old = store.game.replace((coached.state().clone(), Instant::now() - coached.elapsed()));
        if old.is_some_and(|(old, _)| old.to_record() == coached.state().to_record()) {
            return Ok(());
        }
        let written = store.write();
        drop(store);
        written.or_else(|error| console.say(not_saved(&error)))
    }

    /// Saves the game in a new file from now on, and says how that went. The old file stays in use
    /// unless the new one can be written.
    pub fn save_as(&self, name: &str) -> String {
        let mut path = typed_path(name);
        let mut store = self.lock();
        let written = match &store.file {
            Some(old) if name.is_empty() || is_same_file(&old.path, &path) => {
                path.clone_from(&old.path);
                store.write()
            }
            _ if name.is_empty() => return "Name a file, as in 'save game.pgn'.".into(),
            _ => SaveFile::create(&path).and_then(|new| {
                let old = store.file.replace(new);
                store.write().inspect_err(|_| store.file = old)
            }),
        };
        written.map_or_else(|error| not_saved(&error), |()| saved_in(&path))
    }

    /// Takes leave of the last game. If that was being saved, so is the `next`, beside it.
    pub fn begin_next_file(&self, next: &str, console: &Console) -> Result<()> {
        let is_written = self.lock().write().is_ok();
        self.say_farewell(is_written, console)?;
        let mut store = self.lock();
        store.file = store.file.take().map(SaveFile::successor);
        drop(store);
        self.path()
            .map_or(Ok(()), |path| console.say(format!("{next} goes in {}.", path.display())))
    }

    pub fn leave(&self, console: &Console) -> Result<()> {
        let written = self.lock().write();
        self.say_farewell(written.is_ok(), console)?;
        written
    }

    /// The game can still be rescued until its farewell has been said.
    fn say_farewell(&self, is_written: bool, console: &Console) -> Result<()> {
        let farewell = self.lock().farewell(is_written);
        farewell.map_or(Ok(()), |farewell| console.say(farewell))?;
        self.lock().game = None;
        Ok(())
    }

    /// A terminal that has closed could not be told where its game went.
    pub fn mention_rescued_game(&self, console: &Console) -> Result<()> {
        if !console.is_terminal() || self.path().is_some() || !Path::new(RESCUED).exists() {
            return Ok(());
        }
        console.say(format!("A game was cut short here: 'portcullis play --resume {RESCUED}'."))
    }
}

fn saved_in(path: &Path) -> String {
    format!("The game is saved in {}.", path.display())
}

fn not_saved(error: &anyhow::Error) -> String {
    format!("Not saved: {error:#}.")
}

/// A file's name as people type it in a shell: perhaps in quotes, perhaps under `~/`.
pub fn typed_path(name: &str) -> PathBuf {
    let name = name.trim_matches(['"', '\'']);
    match name.strip_prefix("~/").zip(env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}
