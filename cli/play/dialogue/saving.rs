//! Keeps the game safe: in its file if it has one, and otherwise on the screen when it is left.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::Dialogue;
use crate::arguments::is_same_file;
use crate::play::console::Console;
use crate::play::save::SaveFile;

/// The exit status that shells give a command which Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// What to say on leaving: where the game is saved, or the game itself. It is always ready, since
/// Ctrl-C may come at any time.
#[derive(Clone, Default)]
pub struct Farewell(Arc<Mutex<Option<String>>>);

impl Farewell {
    /// From now on Ctrl-C lets any save finish, says the farewell and exits.
    pub fn on_interrupt() -> Result<Self> {
        let farewell = Self::default();
        let shared = farewell.clone();
        ctrlc::set_handler(move || {
            let text = shared.lock();
            let _ = writeln!(io::stdout(), "\n{}", text.as_deref().unwrap_or_default());
            std::process::exit(INTERRUPTED);
        })?;
        Ok(farewell)
    }

    pub fn say(&self, console: &Console) -> Result<()> {
        let text = self.lock().take();
        text.map_or(Ok(()), |text| console.say(text))
    }

    fn lock(&self) -> MutexGuard<'_, Option<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Dialogue {
    /// A failure must not end the game: the next move tries again.
    pub(super) fn save(&mut self) -> Result<()> {
        self.store().or_else(|error| self.console.say(format!("Not saved: {error:#}.")))
    }

    /// Saves the game in a new file, from now on.
    pub(super) fn save_as(&mut self, name: &str) -> Result<()> {
        let path = typed_path(name);
        let is_current = self
            .file
            .as_ref()
            .is_some_and(|file| name.is_empty() || is_same_file(&file.path, &path));
        let saved = if is_current {
            self.store()
        } else if name.is_empty() {
            return self.console.say("Name a file, as in 'save game.pgn'.");
        } else {
            self.move_to(SaveFile::create(&path))
        };
        match (saved, &self.file) {
            (Err(error), _) => self.console.say(format!("Not saved: {error:#}.")),
            (Ok(()), file) => file.iter().try_for_each(|file| self.console.say(saved_in(file))),
        }
    }

    pub(super) fn leave(&mut self) -> Result<()> {
        let saved = self.store();
        self.farewell.say(&self.console)?;
        saved
    }

    /// The old file stays in use unless the new one can be written.
    fn move_to(&mut self, file: Result<SaveFile>) -> Result<()> {
        let old = self.file.replace(file?);
        self.store().inspect_err(|_| self.file = old)
    }

    fn store(&mut self) -> Result<()> {
        let mut farewell = self.farewell.lock();
        let saved = self.file.as_mut().map_or(Ok(()), |file| file.write(&self.sheet));
        *farewell = match &self.file {
            Some(file) if saved.is_ok() => Some(saved_in(file)),
            _ if self.sheet.game().history().is_empty() => None,
            _ => Some(format!("\n{}", self.sheet.to_record().to_string().trim_end())),
        };
        saved
    }
}

fn saved_in(file: &SaveFile) -> String {
    format!("The game is saved in {}.", file.path.display())
}

/// A file's name as people type it in a shell: perhaps in quotes, perhaps under `~/`.
pub fn typed_path(name: &str) -> PathBuf {
    let name = name.trim_matches(['"', '\'']);
    match name.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}
