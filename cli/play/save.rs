//! The file that a game is saved in. It is only ever replaced when that loses nothing.

use std::fs;
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use portcullis_coach::play::GameState;
use portcullis_engine::file::{check_writable, write_atomically};
use portcullis_engine::notation::decode;
use portcullis_engine::notation::pgn::{Entry, Reader, Record};

use crate::arguments::is_same_file;

/// However it is encoded and spaced, a file of the same words is not this many times as long.
const MAX_GROWTH: u64 = 4;

pub struct SaveFile {
    pub path: PathBuf,
    /// The file of the first game, after which those of later games are named.
    first_path: PathBuf,
    /// What it should hold now.
    contents: String,
    /// The game that it holds, as this release would write it.
    game: String,
    /// Whether it also holds what a state does not keep, such as notes.
    has_more: bool,
}

impl SaveFile {
    fn empty(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            first_path: path.to_owned(),
            contents: String::new(),
            game: String::new(),
            has_more: false,
        }
    }

    /// A new file beside it, for the next game.
    pub fn successor(self) -> Self {
        Self { path: free_name(&self.first_path), ..Self::empty(&self.first_path) }
    }

    pub fn create(path: &Path) -> Result<Self> {
        let file = Self::empty(path);
        ensure!(
            file.is_untouched()?,
            "{} already exists; carry it on with --resume, or choose another name",
            path.display()
        );
        Ok(file)
    }

    /// Reads a game, and chooses where it will be saved: in `new_path` if that is another file, or
    /// else in place. A finished game may always be opened in place, to be looked at.
    pub fn resume(path: &Path, new_path: Option<&Path>) -> Result<(GameState, Self)> {
        let unreadable = || format!("cannot resume {}", path.display());
        let (record, has_text) = read_only_game(path).with_context(unreadable)?;
        let state = GameState::from_record(&record);
        if let Some(tag) = GameState::lost_control(&record) {
            crate::warn(format_args!(
                "cannot keep the time control '{tag}', so the game goes on without clocks"
            ));
        }
        if let Some(new_path) = new_path.filter(|new_path| !is_same_file(path, new_path)) {
            return Ok((state, Self::create(new_path)?));
        }
        let has_more = has_text || !state.keeps_all_of(&record);
        if state.result.is_none() {
            let advice = "add --save with a new file, so that nothing is lost";
            ensure!(
                !has_more,
                "{} holds more than a game as 'play' saves it; {advice}",
                path.display()
            );
            check_writable(path).with_context(|| format!("cannot save to {}", path.display()))?;
        }
        let contents = decode(&fs::read(path).with_context(unreadable)?);
        let game = state.to_record().to_string();
        Ok((state, Self { contents, game, has_more, ..Self::empty(path) }))
    }

    pub fn write(&mut self, state: &GameState) -> Result<()> {
        let path = self.path.display();
        let game = state.to_record().to_string();
        ensure!(
            self.is_untouched()?,
            "{path} has been changed by something else, and is left alone"
        );
        if game == self.game && self.path.exists() {
            return Ok(());
        }
        ensure!(
            !self.has_more,
            "{path} holds more than a game as 'play' saves it, and is left alone"
        );
        write_atomically(&self.path, game.as_bytes())
            .with_context(|| format!("cannot save to {path}"))?;
        self.contents.clone_from(&game);
        self.game = game;
        Ok(())
    }

    /// An editor may have changed the line ends or the encoding, which loses nothing.
    fn is_untouched(&self) -> Result<bool> {
        let found = match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
            Ok(metadata)
                if !metadata.is_file()
                    || metadata.len() > MAX_GROWTH * self.contents.len() as u64 =>
            {
                return Ok(false);
            }
            _ => fs::read(&self.path)
                .with_context(|| format!("cannot read {}", self.path.display()))?,
        };
        Ok(decode(&found).split_whitespace().eq(self.contents.split_whitespace()))
    }
}

/// The game of a file that has just one, and whether there is other text, or any that was
/// not read as it stands.
fn read_only_game(path: &Path) -> Result<(Record, bool)> {
    let mut reader = Reader::new(BufReader::new(fs::File::open(path)?));
    let mut game = None;
    let mut has_text = false;
    while let Some(entry) = reader.next_entry()? {
        reader.warnings().iter().for_each(crate::warn);
        has_text |= !reader.warnings().is_empty();
        match entry {
            Entry::Game(_) | Entry::Damaged(_) if game.is_some() => {
                bail!("it holds more than one game")
            }
            Entry::Game(record) => game = Some(record),
            Entry::Damaged(damaged) => return Err(damaged.into()),
            _ => has_text = true,
        }
    }
    reader.encoding_warning().iter().for_each(crate::warn);
    Ok((game.context("it holds no game")?, has_text))
}

/// `path` if there is no such file, or else the first free one of `game-2.pgn`, `game-3.pgn` and so
/// on.
pub fn free_name(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut number = 1;
    let mut free = path.to_owned();
    while free.symlink_metadata().is_ok() {
        number += 1;
        free = path.with_file_name(format!("{stem}-{number}"));
        free.add_extension(path.extension().unwrap_or_default());
    }
    free
}
