//! `portcullis drill`: practises the puzzles of a file, and keeps the progress in it.

mod dialogue;
mod file;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use dialogue::{Dialogue, HELP};
pub use file::DeckFile;
use file::PractisedFile;
use portcullis_coach::drill::{Date, Deck, DeckCounts, MergeCounts, Selection, Session};
use portcullis_coach::play::COACH_NODES;
use portcullis_coach::report::Habit;
use portcullis_engine::file::check_writable;
use portcullis_engine::notation::Encoding;
use portcullis_engine::player::Level;

use crate::input::read_encoding;
use crate::play::Console;

/// So many of a file's warnings are shown.
const MAX_WARNINGS: usize = 10;

/// Practises the puzzles that `report --puzzles` writes, each when it is due
#[derive(clap::Args)]
pub struct Drill {
    /// The PGN file of puzzles, in which the progress is kept
    file: PathBuf,
    /// Practise only the puzzles of one habit, named in full or in part, such as "forks"
    #[arg(long, value_name = "NAME")]
    habit: Option<String>,
    /// Practise only the puzzles that were made from this player's errors
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Practise the puzzles that are not due yet, too
    #[arg(long)]
    ahead: bool,
    /// First merge another file of puzzles into this one, keeping the later progress and all notes
    #[arg(long, value_name = "FILE")]
    merge: Option<PathBuf>,
    /// The rating of the opponent when you play on from a puzzle [default: as in `play`]
    #[arg(long, value_parser = clap::value_parser!(u16).range(i64::from(Level::WEAKEST)..=i64::from(Level::STRONGEST)))]
    elo: Option<u16>,
    /// The encoding of whatever is not UTF-8, such as windows-1251 [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = read_encoding)]
    encoding: Option<&'static Encoding>,
}

impl Drill {
    pub fn run(&self) -> Result<()> {
        let mut file = PractisedFile::open(&self.file, self.encoding)?;
        ensure_puzzles(&self.file, &file.deck)?;
        check_writable(&self.file)
            .with_context(|| format!("cannot keep the progress in {}", self.file.display()))?;
        let mut console = Console::new();
        if let Some(path) = &self.merge {
            let other = file::read(path, self.encoding)?;
            ensure_puzzles(path, &other)?;
            let MergeCounts { added, updated, known } = file.change(|deck| deck.merge(&other))?;
            console
                .say(format_args!("Merged: {added} new, {updated} updated, {known} unchanged."))?;
        }

        let selection = self.selection(&file.deck)?;
        let puzzles = file.deck.select(&selection, today());
        if !puzzles.is_empty() {
            let DeckCounts { total, due, .. } = file.deck.counts(&selection, today());
            console.say(format_args!("Due today: {due} of {total}. {HELP}"))?;
            let session = Session::new(puzzles, COACH_NODES)?;
            Dialogue { session, file: &mut file, console: &mut console, elo: self.elo }.hold()?;
            file.finish()?;
        }
        console.say(match file.deck.counts(&selection, today()) {
            DeckCounts { total: 0, .. } => "No puzzle is left.".to_owned(),
            DeckCounts { due: 0, next_due: Some(day), .. } => {
                format!("Nothing more is due until {day}.")
            }
            DeckCounts { due, .. } => format!("Still due today: {due}."),
        })
    }

    fn selection(&self, deck: &Deck) -> Result<Selection> {
        if let Some(name) = self.player.as_ref().filter(|name| deck.find_player(name).is_none()) {
            let players = deck.players().join("; ");
            ensure!(!players.is_empty(), "no puzzle of this file names its player");
            bail!("'{name}' does not name one of the file's players, who are: {players}");
        }
        let habit = self.habit.as_deref().map(|name| find_habit(deck, name)).transpose()?;
        let habit = habit.map(|habit| habit.key().to_owned());
        Ok(Selection { habit, player: self.player.clone(), ahead: self.ahead })
    }
}

/// The one habit of a deck's puzzles that has `name` in its own.
fn find_habit(deck: &Deck, name: &str) -> Result<Habit> {
    let (wanted, all) = (name.trim().to_lowercase(), Vec::from_iter(deck.habits()));
    let like: Vec<_> = all.iter().copied().filter(|habit| habit.name().contains(&wanted)).collect();
    let names = |habits: &[Habit]| Vec::from_iter(habits.iter().map(|it| it.name())).join("; ");
    match like[..] {
        [habit] => Ok(habit),
        [] if all.is_empty() => bail!("no puzzle of this file names its habit"),
        [] => bail!("no puzzle has the habit '{name}'; the file's habits are: {}", names(&all)),
        _ => bail!("several habits have '{name}' in their names: {}", names(&like)),
    }
}

/// Tells what was passed over in a file, and fails if that was everything.
fn ensure_puzzles(path: &Path, deck: &Deck) -> Result<()> {
    let path = path.display();
    for warning in deck.warnings.iter().take(MAX_WARNINGS) {
        crate::warn(format_args!("{path}: {}", warning.replace(char::is_control, "?")));
    }
    if deck.warnings.len() > MAX_WARNINGS {
        let more = deck.warnings.len() - MAX_WARNINGS;
        crate::warn(format_args!("{path}: warnings that are not shown: {more}"));
    }
    ensure!(
        deck.puzzles().next().is_some(),
        "{path} holds no puzzle; 'portcullis report GAMES --puzzles FILE' writes some"
    );
    Ok(())
}

fn today() -> Date {
    chrono::Local::now().date_naive()
}
