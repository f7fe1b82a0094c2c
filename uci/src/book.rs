//! The book that the options name. PGN is read on a thread of its own, so that a search never waits
//! for it on the clock.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use portcullis_engine::book::{Book, Collection, is_pgn};
use portcullis_engine::search::Limits;

use crate::names::{typable, typed};

/// A search waits for a book for at most this share of its `movetime`, and of its clock.
const MOVE_TIME_SHARE: u32 = 2;
const CLOCK_SHARE: u32 = 100;

#[derive(Default)]
pub struct BookOptions {
    /// `OwnBook`.
    is_on: bool,
    source: Option<Source>,
    /// `Book Player`.
    player: Option<String>,
    loading: Option<Receiver<Loaded>>,
    loaded: Loaded,
    /// Whether an option has changed since they were last checked together.
    has_changed: bool,
}

enum Source {
    Polyglot(Book),
    /// The games are read once, whichever players are asked for.
    Pgn(PathBuf, Arc<OnceLock<Games>>),
}

/// What came of reading PGN, and the warnings.
type Games = (io::Result<Collection>, Vec<String>);

#[derive(Default)]
struct Loaded {
    book: Option<Book>,
    /// What the user has yet to be told.
    remarks: Vec<String>,
}

impl BookOptions {
    pub fn set_on(&mut self, is_on: bool) {
        self.is_on = is_on;
        self.has_changed = true;
    }

    /// If the file is no good, play goes on without a book.
    pub fn set_file(&mut self, path: &str) -> io::Result<()> {
        self.source = None;
        self.load()?;
        let path = Path::new(path);
        self.source = match is_pgn(path) {
            _ if path.as_os_str().is_empty() => None,
            true => Some(path.metadata().map(|_| Source::Pgn(path.into(), Arc::default()))?),
            false => Some(Source::Polyglot(Book::open(path)?)),
        };
        self.load()
    }

    pub fn set_player(&mut self, name: &str) -> io::Result<()> {
        self.player = Some(typed(name.trim())).filter(|name| !name.is_empty());
        self.load()
    }

    fn load(&mut self) -> io::Result<()> {
        (self.loaded, self.loading, self.has_changed) = (Loaded::default(), None, true);
        match &self.source {
            None => {}
            Some(Source::Polyglot(book)) => self.loaded.book = Some(book.clone()),
            Some(Source::Pgn(path, games)) => {
                let (path, games, name) = (path.clone(), games.clone(), self.player.clone());
                let (done, loading) = mpsc::channel();
                thread::Builder::new().spawn(move || {
                    let games = games.get_or_init(|| read(&path));
                    // Nobody is listening if the options have changed again.
                    let _ = done.send(make_book(&path, games, name.as_deref()));
                })?;
                self.loading = Some(loading);
            }
        }
        Ok(())
    }

    /// Waits for a book that is being read: until it is ready, or for as long as a search within these
    /// `limits` can spare. It returns what the user should be told. A GUI may set the options in any
    /// order, so this is called only at `isready` and `go`.
    pub fn settle(&mut self, limits: Option<&Limits>) -> Vec<String> {
        if let Some(loading) = &self.loading {
            match loading.recv_timeout(limits.and_then(patience).unwrap_or(Duration::MAX)) {
                Ok(loaded) => self.loaded = loaded,
                Err(RecvTimeoutError::Disconnected) => {}
                Err(RecvTimeoutError::Timeout) => {
                    return vec![
                        "the book is still being read, so this move is made without it".into(),
                    ];
                }
            }
            self.loading = None;
        }
        let mut remarks = std::mem::take(&mut self.loaded.remarks);
        if std::mem::take(&mut self.has_changed) {
            remarks.extend(self.conflict().map(str::to_owned));
        }
        remarks
    }

    fn conflict(&self) -> Option<&'static str> {
        match &self.source {
            _ if self.is_on && self.loaded.book.is_none() => {
                Some("OwnBook is on, but no BookFile is loaded, so no book is used")
            }
            None | Some(Source::Polyglot(_)) if self.player.is_some() => {
                Some("Book Player needs a BookFile of PGN games")
            }
            Some(Source::Pgn(..)) if !self.is_on => {
                Some("the book is not used until OwnBook is on")
            }
            _ => None,
        }
    }

    /// The book to play from.
    pub fn book(&self) -> Option<Book> {
        self.loaded.book.clone().filter(|_| self.is_on)
    }

    /// Whether the engine is asked to stand in for a person. A mistyped name must not bring them a game
    /// at full strength, so it does not matter whether the player is found.
    pub fn is_imitating(&self) -> bool {
        self.is_on && self.player.is_some()
    }
}

fn patience(limits: &Limits) -> Option<Duration> {
    let of_move = limits.move_time.map(|time| time / MOVE_TIME_SHARE);
    of_move.into_iter().chain(limits.clock.map(|clock| clock.remaining / CLOCK_SHARE)).min()
}

fn read(path: &Path) -> Games {
    let mut warnings = Vec::new();
    (Collection::open(path, &mut |warning| warnings.push(warning)), warnings)
}

fn make_book(path: &Path, (collection, warnings): &Games, name: Option<&str>) -> Loaded {
    let mut remarks = warnings.clone();
    let collection = match collection {
        Ok(collection) => collection,
        Err(error) => {
            remarks.push(format!("error: cannot read the book {}: {error}", path.display()));
            return Loaded { remarks, ..Loaded::default() };
        }
    };
    let player = name.and_then(|name| {
        let complain = |error| {
            remarks.push(typable(&format!("{error}; so the book has everybody's moves")));
        };
        collection.find(name).map_err(complain).ok()
    });
    let count = collection.count(player.as_ref());
    let games = format!("{count} game{}", if count == 1 { "" } else { "s" });
    remarks.push(match &player {
        Some(player) => {
            format!(
                "the book has {games} of {}, and a level plays on after it",
                typable(&player.name)
            )
        }
        None => format!("the book has {games}"),
    });
    let near_names = player.iter().flat_map(|player| &player.near_names);
    remarks.extend(
        near_names.map(|name| typable(&format!("{name} may be someone else, and is left out"))),
    );
    Loaded { book: Some(collection.book(player.as_ref())), remarks }
}
