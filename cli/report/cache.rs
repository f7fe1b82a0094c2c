//! Keeps each game's analysis as soon as it is made, so that no later run repeats it, and the user's
//! own files need not be changed. A file that was cut short lacks its seal, and is made again.

use std::path::PathBuf;
use std::sync::Once;
use std::{env, fs, io};

use indicatif::ProgressBar;
use portcullis_coach::report::PlayerGame;

use portcullis_engine::notation::pgn::Reader;

pub struct Cache {
    /// It has a PGN file for each game.
    folder: PathBuf,
    nodes: u64,
    warning: Once,
}

impl Cache {
    pub fn new(nodes: u64) -> Self {
        let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os);
        let mut folders = named.map(PathBuf::from).filter(|folder| folder.is_absolute());
        let folder = folders.next().unwrap_or(env::home_dir().unwrap_or_default().join(".cache"));
        let folder = folder.join("portcullis").join(env!("CARGO_PKG_VERSION"));
        Self { folder, nodes, warning: Once::new() }
    }

    fn path(&self, player_game: &PlayerGame) -> PathBuf {
        self.folder.join(format!("{:08x}.pgn", player_game.analysis_key(self.nodes)))
    }

    /// Gives a game its kept analysis, and returns whether there was any.
    pub fn recall(&self, player_game: &mut PlayerGame) -> bool {
        let bytes = fs::read(self.path(player_game)).unwrap_or_default();
        matches!(Reader::new(&bytes[..]).next(), Some(Ok(Ok(record))) if player_game.recall(&record))
    }

    /// Analyses a game and keeps the result. If that cannot be kept, the work goes on.
    pub fn analyse(&self, player_game: &mut PlayerGame, progress: &ProgressBar) -> io::Result<()> {
        let path = self.path(player_game);
        let text = player_game.analyse(self.nodes)?.to_string();
        let kept = fs::create_dir_all(&self.folder).and_then(|()| fs::write(&path, text));
        if let Err(error) = kept {
            let warning = format!("cannot keep the analysis in {}: {error}", self.folder.display());
            self.warning.call_once(|| progress.suspend(|| crate::warn(warning)));
        }
        Ok(())
    }
}
