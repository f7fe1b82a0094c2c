//! What `play` remembers from one run to the next: who plays, and each person's rating.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use portcullis_coach::play::{CoachedGame, Rating};
use portcullis_engine::file::write_atomically;
use portcullis_engine::notation::decode;
use portcullis_engine::notation::player_name::PlayerName;
use serde::{Deserialize, Serialize};

/// The variable that names another folder than the system's.
const FOLDER_VARIABLE: &str = "PORTCULLIS_DATA_DIR";
const FILE: &str = "players.json";
/// The version of the file's layout.
const FORMAT: u32 = 1;

/// The person at the keyboard.
#[derive(Default)]
pub struct Profile {
    pub name: Option<String>,
    pub rating: Rating,
    /// The file, if this run may change it.
    path: Option<PathBuf>,
}

/// The file. Users keep it, so its names never change.
#[derive(Serialize, Deserialize)]
struct Remembered {
    format: u32,
    /// The name that was last given, or an empty one.
    name: String,
    ratings: BTreeMap<String, Rating>,
}

impl Profile {
    /// The person of this name, or else whoever was named last. If the file cannot be used, it is left
    /// alone, and play goes on with a warning.
    pub fn recall(name: Option<&str>, may_change: bool) -> Self {
        Self::try_recall(name, may_change).unwrap_or_else(|error| {
            crate::warn(format_args!("{error:#}; no name or rating is remembered"));
            Self { name: name.map(str::to_owned), ..Self::default() }
        })
    }

    fn try_recall(name: Option<&str>, may_change: bool) -> Result<Self> {
        let folder = match env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()) {
            Some(folder) => folder.into(),
            None => choose_native_strategy()?.data_dir().join("portcullis"),
        };
        let path = folder.join(FILE);
        let mut remembered = Remembered::read(&path)?;
        if let Some(name) = name {
            remembered.turn_to(name);
            if may_change {
                remembered.write(&path)?;
            }
        }
        Ok(Self {
            rating: remembered.ratings.remove(&remembered.name).unwrap_or_default(),
            name: Some(remembered.name).filter(|name| !name.is_empty()),
            path: may_change.then_some(path),
        })
    }

    /// Counts a game that has just ended, and says whether it did. The file is read afresh, since a
    /// game in another terminal may have changed it.
    pub fn count(&mut self, coached: &mut CoachedGame) -> Result<bool> {
        let Some(path) = &self.path else { return Ok(false) };
        let mut remembered = Remembered::read(path)?;
        let rating = remembered.ratings.entry(self.name.clone().unwrap_or_default()).or_default();
        if !coached.count_in(rating) {
            return Ok(false);
        }
        self.rating = rating.clone();
        remembered.write(path).map(|()| true)
    }
}

impl Remembered {
    fn read(path: &Path) -> Result<Self> {
        let unreadable = || format!("cannot read {}", path.display());
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(Self { format: FORMAT, name: String::new(), ratings: BTreeMap::new() });
            }
            bytes => bytes.with_context(unreadable)?,
        };
        let remembered: Self = serde_json::from_str(&decode(&bytes)).with_context(unreadable)?;
        ensure!(remembered.format == FORMAT, "{} is from a later Portcullis", path.display());
        Ok(remembered)
    }

    fn write(&self, path: &Path) -> Result<()> {
        let json = serde_json::to_vec_pretty(self)?;
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        let written = folder.and_then(|()| write_atomically(path, &json));
        written.with_context(|| format!("cannot write {}", path.display()))
    }

    /// A name is known in any letter case. The first to be given takes over the games that were played
    /// with none.
    fn turn_to(&mut self, name: &str) {
        let key = PlayerName::new(name).key();
        let known = self.ratings.keys().find(|known| PlayerName::new(known).key() == key);
        self.name = known.cloned().unwrap_or_else(|| name.trim().replace(char::is_control, " "));
        if !self.ratings.contains_key(&self.name)
            && let Some(nameless) = self.ratings.remove("")
        {
            self.ratings.insert(self.name.clone(), nameless);
        }
    }
}
