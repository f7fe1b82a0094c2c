//! Keeps the game safe: in its file if it has one, and otherwise on the screen when it is left. If
//! the program is ended from outside, nobody may be reading, so the game is rescued to a new file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, fmt};

use anyhow::Result;
use portcullis_coach::play::GameState;
use portcullis_engine::file::write_atomically;

use super::dialogue::Dialogue;
use super::save::{SaveFile, free_name};
use crate::arguments::is_same_file;

/// The exit status that shells give a command which Ctrl-C has ended.
const INTERRUPTED: i32 = 130;
const RESCUED: &str = "unsaved-game.pgn";

/// What to say on leaving.
enum Farewell {
    SavedIn(PathBuf),
    /// The game itself.
    Unsaved(String),
}

impl fmt::Display for Farewell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SavedIn(path) => write!(f, "The game is saved in {}.", path.display()),
            Self::Unsaved(pgn) => write!(f, "\n{}", pgn.trim_end()),
        }
    }
}

/// The game's file, and a farewell that is always ready, since a signal may come at any time.
pub struct Autosave {
    file: Option<SaveFile>,
    farewell: Arc<Mutex<Option<Farewell>>>,
    /// The game as it was last stored, or as that failed.
    stored: String,
}

impl Autosave {
    /// From now on Ctrl-C, SIGTERM and SIGHUP let any save finish, rescue the game and exit.
    pub fn new(file: Option<SaveFile>) -> Result<Self> {
        let farewell = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&farewell);
        ctrlc::set_handler(move || {
            let farewell = lock(&shared);
            if let Some(farewell) = &*farewell {
                rescue(farewell);
                let _ = writeln!(io::stdout(), "\n{farewell}");
            }
            std::process::exit(INTERRUPTED);
        })?;
        Ok(Self { file, farewell, stored: String::new() })
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// For when the dialogue cannot go on, as when the terminal has closed.
    pub fn rescue(&self) {
        lock(&self.farewell).take().iter().for_each(rescue);
    }

    fn store(&mut self, state: &GameState) -> Result<()> {
        let mut farewell = lock(&self.farewell);
        self.stored = state.to_record().to_string();
        let saved = self.file.as_mut().map_or(Ok(()), |file| file.write(state));
        *farewell = match &self.file {
            Some(file) if saved.is_ok() => Some(Farewell::SavedIn(file.path.clone())),
            _ if state.game().history().is_empty() => None,
            _ => Some(Farewell::Unsaved(self.stored.clone())),
        };
        saved
    }

    /// The old file stays in use unless the new one can be written.
    fn move_to(&mut self, path: &Path, state: &GameState) -> Result<()> {
        let old = self.file.replace(SaveFile::create(path)?);
        self.store(state).inspect_err(|_| self.file = old)
    }
}

fn lock(farewell: &Mutex<Option<Farewell>>) -> MutexGuard<'_, Option<Farewell>> {
    farewell.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes an unsaved game to a new file, in the current folder or failing that at home.
fn rescue(farewell: &Farewell) {
    let Farewell::Unsaved(pgn) = farewell else { return };
    let folders = env::current_dir().into_iter().chain(env::home_dir());
    let mut paths = folders.map(|folder| free_name(&folder.join(RESCUED)));
    match paths.find(|path| write_atomically(path, pgn.as_bytes()).is_ok()) {
        Some(path) => crate::warn(format_args!("the game is kept in {}", path.display())),
        None => crate::warn(format_args!("cannot keep this game in a file:\n{pgn}")),
    }
}

impl Dialogue {
    /// Saves the game if it has changed. A failure must not end it: the next move tries again.
    pub fn save(&mut self) -> Result<()> {
        let state = self.coached.state();
        if state.to_record().to_string() == self.autosave.stored {
            return Ok(());
        }
        self.autosave
            .store(state)
            .or_else(|error| self.console.say(format!("Not saved: {error:#}.")))
    }

    /// Saves the game in a new file, from now on.
    pub fn save_as(&mut self, name: &str) -> Result<()> {
        let path = typed_path(name);
        let state = self.coached.state();
        let saved = match self.autosave.path() {
            Some(old) if name.is_empty() || is_same_file(old, &path) => self.autosave.store(state),
            _ if name.is_empty() => return self.console.say("Name a file, as in 'save game.pgn'."),
            _ => self.autosave.move_to(&path, state),
        };
        match saved.map(|()| self.autosave.path().unwrap_or(&path)) {
            Ok(path) => self.console.say(Farewell::SavedIn(path.to_owned())),
            Err(error) => self.console.say(format!("Not saved: {error:#}.")),
        }
    }

    /// Takes leave of the last game. If that was being saved, so is the new one, beside it.
    pub fn begin_next_file(&mut self) -> Result<()> {
        self.say_farewell()?;
        self.autosave.file = self.autosave.file.take().map(SaveFile::successor);
        self.autosave.stored.clear();
        let news =
            self.autosave.path().map(|path| format!("The new game goes in {}.", path.display()));
        news.map_or(Ok(()), |news| self.console.say(news))
    }

    pub fn leave(&mut self) -> Result<()> {
        let saved = self.autosave.store(self.coached.state());
        self.say_farewell()?;
        saved
    }

    /// The farewell stays ready until it has been said.
    fn say_farewell(&self) -> Result<()> {
        let text = lock(&self.autosave.farewell).as_ref().map(Farewell::to_string);
        text.map_or(Ok(()), |text| self.console.say(text))?;
        *lock(&self.autosave.farewell) = None;
        Ok(())
    }

    /// A terminal that has closed could not be told where its game went.
    pub fn mention_rescued_game(&self) -> Result<()> {
        if !self.console.is_terminal()
            || self.autosave.file.is_some()
            || !Path::new(RESCUED).exists()
        {
            return Ok(());
        }
        self.console
            .say(format!("A game was cut short here: 'portcullis play --resume {RESCUED}'."))
    }
}

/// A file's name as people type it in a shell: perhaps in quotes, perhaps under `~/`.
pub fn typed_path(name: &str) -> PathBuf {
    let name = name.trim_matches(['"', '\'']);
    match name.strip_prefix("~/").zip(env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}
