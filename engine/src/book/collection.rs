//! Games and variations that have been read from PGN, of which books are made.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::index::{Index, Occurrence};
use super::stored_game::{StoredGame, Verdict, Visit};
use super::{Book, Contents};
use crate::chess::Color;
use crate::file::{open_regular, pgn_files};
use crate::notation::pgn::{Entry, Item, Reader, Record};
use crate::notation::player_name::{Entrant, Player, PlayerName, Roster, UnknownPlayer};

/// After so many warnings, the rest are only counted.
const MAX_WARNINGS: usize = 10;
/// A shared name means one player, if they have so many times the games of all its other bearers.
const USUAL_BEARER: usize = 10;

/// The games of a repertoire, a study or a database.
#[derive(Debug, Default)]
pub struct Collection {
    games: Vec<StoredGame>,
    roster: Roster,
}

impl Collection {
    /// Reads a PGN file, or all those in a folder. It fails only if that gives no game.
    pub fn open(path: &Path, warn: &mut dyn FnMut(String)) -> io::Result<Self> {
        let mut collection = Self::default();
        if !path.is_dir() {
            collection.read(BufReader::new(open_regular(path)?), warn)?;
            return Ok(collection);
        }
        with_few_warnings(warn, |warn| {
            for found in pgn_files(path) {
                let read = found.map_err(|error| error.to_string()).and_then(|path| {
                    let named = |what: String| format!("{}: {what}", path.display());
                    let file = open_regular(&path).map(BufReader::new);
                    file.and_then(|file| collection.add(file, &mut |what| warn(named(what))))
                        .map_err(|error| named(error.to_string()))
                });
                read.unwrap_or_else(&mut *warn);
            }
        });
        if collection.games.is_empty() { Err(no_games()) } else { Ok(collection) }
    }

    /// Adds the games of one file. A damaged game is skipped with a warning. It fails if the file
    /// has no game with moves.
    pub fn read(&mut self, pgn: impl BufRead, warn: &mut dyn FnMut(String)) -> io::Result<()> {
        with_few_warnings(warn, |warn| self.add(pgn, warn))
    }

    fn add(&mut self, pgn: impl BufRead, warn: &mut dyn FnMut(String)) -> io::Result<()> {
        let count = self.games.len();
        let mut reader = Reader::new(pgn);
        while let Some(entry) = reader.next_entry()? {
            match entry {
                Entry::Game(record) if Item::moves(&record.items).next().is_some() => {
                    reader.warnings().iter().for_each(|warning| warn(warning.to_string()));
                    let game = StoredGame::of(&record);
                    self.roster.add_game(game.names());
                    self.games.push(game);
                }
                Entry::Damaged(damaged) if !damaged.is_continuation => {
                    warn(format!("{damaged}; the game is left out of the book"));
                }
                _ => {}
            }
        }
        if self.games.len() == count { Err(no_games()) } else { Ok(()) }
    }

    /// How many games it has, or how many of them are one player's.
    pub fn count(&self, player: Option<&Player>) -> usize {
        player.map_or(self.games.len(), |player| self.played_by(player).count())
    }

    /// Every name, the commonest first. A side with no name is called White or Black.
    pub fn players(&self) -> Vec<Entrant> {
        self.roster.entrants()
    }

    /// The player whom a name means, under any of their spellings. Names that differ more can be given
    /// together, with `;` between them. A name that several players share means the one who has nearly
    /// all their games, as a surname does in a file of one player's games.
    pub fn find(&self, names: &str) -> Result<Player, UnknownPlayer> {
        let names: Vec<_> = names.split(';').map(str::trim).collect();
        self.roster.find(&names).or_else(|error| match (&error, &names[..]) {
            (UnknownPlayer::Ambiguous(..), [name]) => {
                self.roster.find(&[self.usual_bearer(name).ok_or(error)?])
            }
            _ => Err(error),
        })
    }

    fn usual_bearer(&self, name: &str) -> Option<String> {
        let name = PlayerName::new(name);
        let bears = |entrant: &Entrant| PlayerName::new(&entrant.name).agrees_with(&name);
        let mut bearers = self.players().into_iter().filter(bears);
        let first = bearers.next()?;
        let others: usize = bearers.map(|other| other.games).sum();
        (first.games >= USUAL_BEARER * others).then_some(first.name)
    }

    /// A player's games, each with their side in it. A record has the main line and the time control.
    pub fn games_of(&self, player: &Player) -> impl Iterator<Item = (Record, Color)> {
        self.played_by(player).map(|(game, side)| (game.to_record(), side))
    }

    fn played_by(&self, player: &Player) -> impl Iterator<Item = (&StoredGame, Color)> {
        self.games.iter().filter_map(|game| Some((game, player.side_in(game.names())?)))
    }

    /// A book of every line, or of the moves that one player has really played. Moves that are marked
    /// as errors are left out, but a player keeps those that are only dubious, as their habits.
    pub fn book(&self, player: Option<&Player>) -> Book {
        let occurrence = |visit: Visit, least_error| Occurrence {
            key: visit.before.key(),
            mv: visit.mv,
            is_error: visit.verdict >= least_error,
        };
        let Some(player) = player else {
            let mut all = Vec::with_capacity(self.games.iter().map(StoredGame::size).sum());
            for game in &self.games {
                game.replay(|visit| all.push(occurrence(visit, Verdict::Dubious)));
            }
            return Book::new(Contents::Everybody(Index::new(all)));
        };
        let (mut own, mut opponents) = (Vec::new(), Vec::new());
        for (game, side) in self.played_by(player) {
            game.replay(|visit| {
                let mover = if visit.before.turn() == side { &mut own } else { &mut opponents };
                mover.extend(visit.is_main_line.then(|| occurrence(visit, Verdict::Bad)));
            });
        }
        Book::new(Contents::Player { own: Index::new(own), opponents: Index::new(opponents) })
    }
}

fn no_games() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it holds no PGN game that can be read")
}

/// Passes on the first warnings of some `work`, and then the number of the others.
fn with_few_warnings<T>(
    warn: &mut dyn FnMut(String),
    work: impl FnOnce(&mut dyn FnMut(String)) -> T,
) -> T {
    let mut count = 0;
    let result = work(&mut |warning| {
        count += 1;
        if count <= MAX_WARNINGS {
            warn(warning.replace(char::is_control, "?"));
        }
    });
    if count > MAX_WARNINGS {
        warn(format!("the book has {count} such faults in all"));
    }
    result
}
