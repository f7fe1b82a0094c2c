//! Keeps each game's analysis as soon as it is made, so that no later run repeats it, and the user's
//! own files need not be changed. A file that was cut short lacks its seal, and is made again.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};
use std::{env, fs, io};

use indicatif::ProgressBar;
use portcullis_coach::report::PlayerGame;
use portcullis_engine::notation::pgn::Reader;
use walkdir::{DirEntry, WalkDir};

/// The most that is kept, of all versions together. That is some 20,000 games.
const MAX_BYTES: u64 = 128 << 20;
/// However small a file is, it takes up whole blocks of the disk.
const BLOCK_BYTES: u64 = 4096;
/// A file is named by so many hexadecimal digits.
const KEY_DIGITS: usize = 8;

pub struct Cache {
    /// It has a folder for each version, and that has a PGN file for each game.
    root: PathBuf,
    nodes: u64,
    /// The files that this run has recalled.
    in_use: Mutex<HashSet<PathBuf>>,
    warning: Once,
}

impl Cache {
    pub fn new(nodes: u64) -> Self {
        let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os);
        let mut folders = named.map(PathBuf::from).filter(|folder| folder.is_absolute());
        let folder = folders.next().unwrap_or(env::home_dir().unwrap_or_default().join(".cache"));
        let root = folder.join("portcullis");
        Self { root, nodes, in_use: Mutex::default(), warning: Once::new() }
    }

    fn folder(&self) -> PathBuf {
        self.root.join(env!("CARGO_PKG_VERSION"))
    }

    fn path(&self, player_game: &PlayerGame) -> PathBuf {
        self.folder().join(format!("{:0KEY_DIGITS$x}.pgn", player_game.analysis_key(self.nodes)))
    }

    /// Gives a game its kept analysis, and returns whether there was any.
    pub fn recall(&self, player_game: &mut PlayerGame) -> bool {
        let path = self.path(player_game);
        let Ok(bytes) = fs::read(&path) else { return false };
        self.in_use.lock().unwrap_or_else(PoisonError::into_inner).insert(path);
        matches!(Reader::new(&bytes[..]).next(), Some(Ok(Ok(record))) if player_game.recall(&record))
    }

    /// Analyses a game and keeps the result. If that cannot be kept, the work goes on.
    pub fn analyse(&self, player_game: &mut PlayerGame, progress: &ProgressBar) -> io::Result<()> {
        let (folder, path) = (self.folder(), self.path(player_game));
        let text = player_game.analyse(self.nodes)?.to_string();
        let kept = fs::create_dir_all(&folder).and_then(|()| fs::write(&path, text));
        if let Err(error) = kept {
            let warning = format!("cannot keep the analysis in {}: {error}", folder.display());
            self.warning.call_once(|| progress.suspend(|| crate::warn(warning)));
        }
        Ok(())
    }

    /// Deletes whatever is past the bound: the oldest files first, and last those that are in use.
    pub fn prune(&self) {
        let in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        let describe = |entry: DirEntry| {
            let metadata = entry.metadata().ok().filter(|_| is_analysis(entry.path()))?;
            let worth = (in_use.contains(entry.path()), metadata.modified().ok());
            Some((worth, metadata.len().next_multiple_of(BLOCK_BYTES), entry.into_path()))
        };
        let entries = WalkDir::new(&self.root).min_depth(2).max_depth(2).into_iter().flatten();
        let mut files: Vec<_> = entries.filter_map(describe).collect();
        files.sort_by_key(|&(worth, ..)| Reverse(worth));
        let mut kept = 0;
        for (_, bytes, path) in files {
            if kept + bytes <= MAX_BYTES {
                kept += bytes;
            } else if let Err(error) = fs::remove_file(&path) {
                log::debug!("cannot delete {}: {error}", path.display());
            }
        }
    }
}

/// Nothing else in those folders is ever deleted.
fn is_analysis(path: &Path) -> bool {
    let key = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".pgn"));
    key.is_some_and(|key| key.len() == KEY_DIGITS && key.bytes().all(|it| it.is_ascii_hexdigit()))
}
