//! A PGN file of puzzles. Its text is kept to the letter, and practice rewrites only the tags of
//! progress, so whatever else a person has put in it stays.

use std::collections::{BTreeSet, HashMap};
use std::{fmt, io};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::progress::{self, Grade, Progress};
use super::{Content, Date, Puzzle, tags};
use crate::report::Habit;
use portcullis_engine::chess::Position;
use portcullis_engine::notation::Encoding;
use portcullis_engine::notation::pgn::{Entry, Reader, Record, with_tag};
use portcullis_engine::notation::player_name::{Player, Roster};

/// Puzzles, with the progress on each. Displaying it gives the file.
///
/// A puzzle is known by its position. Where a file has several for one position, the first is asked
/// and all keep the progress.
#[derive(Clone, Debug, Default)]
pub struct Deck {
    parts: Vec<Part>,
    /// For the key of each position, the places of its puzzles among the parts.
    places: HashMap<u64, Vec<usize>>,
    has_games: bool,
    /// What was passed over, and why.
    pub warnings: Vec<String>,
}

/// The text of one entry, and its puzzle if it is one.
#[derive(Clone, Debug)]
struct Part {
    text: String,
    puzzle: Option<Puzzle>,
}

/// Which puzzles to practise. The default is all that are due.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct Selection {
    /// Only those of the habit with this stored name.
    pub habit: Option<String>,
    /// Only those from this player's errors.
    pub player: Option<String>,
    /// Also those that are not due yet.
    pub ahead: bool,
}

/// How many puzzles a selection has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DeckCounts {
    /// Whether they are due or not.
    pub total: usize,
    /// Those that are due today, or new.
    pub due: usize,
    /// The first day after today on which one is due, as `2026-03-04`.
    pub next_due: Option<String>,
}

/// What became of the puzzles that were merged into a deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct MergeCounts {
    /// They were new.
    pub added: usize,
    /// They brought later progress, or notes.
    pub updated: usize,
    /// The deck already had all that they have.
    pub known: usize,
}

impl Deck {
    /// Reads a file's bytes, as every PGN file is read. It fails only on what is not text at all.
    pub fn read(file: impl AsRef<[u8]>) -> io::Result<Self> {
        Self::read_with_encoding(file.as_ref(), None)
    }

    /// The same, where whatever is not UTF-8 may have a known encoding.
    pub fn read_with_encoding(
        file: &[u8],
        encoding: Option<&'static Encoding>,
    ) -> io::Result<Self> {
        let mut deck = Self::default();
        let mut reader = Reader::with_encoding(file, encoding);
        let mut line = reader.line();
        while let Some(entry) = reader.next_entry()? {
            deck.warnings.extend(reader.warnings().iter().map(ToString::to_string));
            let puzzle = match entry {
                Entry::Game(record) => deck.puzzle_of(record, line),
                Entry::Damaged(damaged) => {
                    deck.warnings.push(format!("{damaged}; that puzzle is passed over"));
                    None
                }
                Entry::Text(_) => None,
            };
            deck.push(Part { text: reader.last_text().to_owned(), puzzle });
            line = reader.line();
        }
        deck.warnings.extend(reader.encoding_warning());
        Ok(deck)
    }

    /// Warns if the record that begins on `line` is no puzzle, or has lost its progress.
    fn puzzle_of(&mut self, record: Record, line: u64) -> Option<Puzzle> {
        let is_game = Content::of(&record) == Content::Game;
        self.has_games |= is_game;
        let puzzle = Puzzle::read(record);
        let warning = match &puzzle {
            None if is_game => Some("this is a whole game, so it is passed over".to_owned()),
            None => Some("this has no move to find, so it is passed over".to_owned()),
            Some(puzzle) => (puzzle.record.tag(progress::TAG))
                .filter(|_| puzzle.progress().is_none())
                .map(|value| format!("the progress {value:?} cannot be read, so it starts anew; that text stays in the tag")),
        };
        self.warnings.extend(warning.map(|warning| format!("line {line}: {warning}")));
        puzzle
    }

    fn push(&mut self, part: Part) {
        if let Some(puzzle) = &part.puzzle {
            self.places.entry(puzzle.position().key()).or_default().push(self.parts.len());
        }
        self.parts.push(part);
    }

    /// Adds a part after a blank line.
    fn append(&mut self, part: Part) {
        if let Some(Part { text, .. }) = self.parts.last_mut() {
            while !text.ends_with("\n\n") && !text.ends_with("\n\r\n") {
                text.push('\n');
            }
        }
        self.push(part);
    }

    /// Whether puzzles may be added to the file: it is empty, or is already used for them, or has
    /// puzzles and no games.
    pub fn is_for_puzzles(&self) -> bool {
        let mut puzzles = self.parts.iter().filter_map(|part| part.puzzle.as_ref());
        self.parts.iter().all(|part| part.text.trim_start_matches('\u{feff}').trim().is_empty())
            || puzzles.any(|it| !self.has_games || Content::of(&it.record) == Content::OwnPuzzle)
    }

    /// Those that have not been deleted, in the order of the file.
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.parts.iter().enumerate().filter_map(|(place, part)| {
            let is_first = |puzzle: &Puzzle| self.places[&puzzle.position().key()][0] == place;
            part.puzzle.as_ref().filter(|puzzle| is_first(puzzle) && !puzzle.is_deleted())
        })
    }

    /// Those whose errors the puzzles are made from, in alphabetical order.
    pub fn players(&self) -> Vec<String> {
        let names: BTreeSet<_> = self.puzzles().filter_map(Puzzle::player).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    /// The one of those whom a name means, in any of its spellings.
    pub fn find_player(&self, name: &str) -> Option<Player> {
        let mut roster = Roster::default();
        self.puzzles().filter_map(Puzzle::player).for_each(|name| roster.add_game([name, ""]));
        roster.find(&[name]).ok()
    }

    /// The habits that the puzzles' errors counted for.
    pub fn habits(&self) -> BTreeSet<Habit> {
        self.puzzles().filter_map(|puzzle| Habit::from_key(puzzle.habit()?)).collect()
    }

    /// Whether some puzzle begins there, even a deleted one.
    pub fn has(&self, position: &Position) -> bool {
        self.places.contains_key(&position.key())
    }

    /// Adds a puzzle at the end, and returns `true`, unless there is one for its position.
    pub fn add(&mut self, puzzle: Puzzle) -> bool {
        let is_new = !self.has(puzzle.position());
        if is_new {
            self.append(Part { text: puzzle.record.to_string(), puzzle: Some(puzzle) });
        }
        is_new
    }

    /// What to practise today: the longest overdue first, then the new, and then any that are taken
    /// ahead of their day.
    pub fn select(&self, selection: &Selection, today: Date) -> Vec<Puzzle> {
        let is_wanted = |puzzle: &&Puzzle| selection.ahead || is_due(puzzle, today);
        let mut puzzles: Vec<_> = self.matching(selection).filter(is_wanted).cloned().collect();
        puzzles.sort_by_cached_key(|puzzle| {
            puzzle.progress().map_or((today, true), |progress| (progress.due, false))
        });
        puzzles
    }

    /// How many puzzles a selection's habit and player have, and when they are due.
    pub fn counts(&self, selection: &Selection, today: Date) -> DeckCounts {
        let days: Vec<_> = self.matching(selection).map(|it| Some(it.progress()?.due)).collect();
        let later = || days.iter().flatten().filter(|&&day| day > today);
        DeckCounts {
            total: days.len(),
            due: days.len() - later().count(),
            next_due: later().min().map(Date::to_string),
        }
    }

    fn matching(&self, selection: &Selection) -> impl Iterator<Item = &Puzzle> {
        let player = selection.player.as_deref().map(|name| self.find_player(name));
        let is_theirs = |puzzle: &Puzzle, player: &Player| {
            puzzle.player().is_some_and(|name| player.side_in([name, ""]).is_some())
        };
        self.puzzles().filter(move |puzzle| {
            selection.habit.as_deref().is_none_or(|habit| puzzle.habit() == Some(habit))
                && player
                    .as_ref()
                    .is_none_or(|it| it.as_ref().is_some_and(|it| is_theirs(puzzle, it)))
        })
    }

    /// Records a try, and returns when the puzzle is due again, if it is still in the deck.
    pub fn grade(&mut self, tried: &Puzzle, grade: Grade, today: Date) -> Option<Date> {
        let progress = Progress::after(self.copy_of(tried)?.progress(), grade, today);
        self.set_tag(tried, progress::TAG, &progress.to_string());
        Some(progress.due)
    }

    /// Takes a puzzle out of practice. Its text stays and gets a tag, so that no note is lost, and
    /// neither a report nor an older copy of the deck brings it back.
    pub fn delete(&mut self, puzzle: &Puzzle, today: Date) {
        let last = self.copy_of(puzzle).and_then(Puzzle::progress).map(|progress| progress.last);
        self.set_tag(puzzle, progress::DELETED_TAG, &today.max(last.unwrap_or(today)).to_string());
    }

    /// Puts back today's progress from an `earlier` state of the deck, where it has been lost. An
    /// editor that opened the file before a drill saves it without that.
    pub fn restore_progress(&mut self, earlier: &Self, today: Date) {
        for puzzle in earlier.puzzles() {
            let kept = self.copy_of(puzzle).and_then(Puzzle::progress).map(|it| it.recency());
            if let Some(progress) = puzzle.progress().filter(|it| it.last == today)
                && kept < Some(progress.recency())
            {
                self.set_tag(puzzle, progress::TAG, &progress.to_string());
            }
        }
    }

    /// Adds the puzzles of another deck. Of two copies of one, it keeps the later progress and all
    /// the notes.
    pub fn merge(&mut self, other: &Self) -> MergeCounts {
        let mut counts = MergeCounts::default();
        for Part { text, puzzle } in &other.parts {
            let Some(theirs) = puzzle else { continue };
            let text = text.trim_start_matches('\u{feff}').to_owned();
            let part = Part { text, puzzle: Some(theirs.clone()) };
            let Some(own) = self.copy_of(theirs) else {
                self.append(part);
                counts.added += usize::from(!theirs.is_deleted());
                continue;
            };
            let (progress, deleted_on) = (own.progress(), own.deleted_on());
            let later = progress.into_iter().chain(theirs.progress()).max_by_key(Progress::recency);
            let deletion = deleted_on.max(theirs.deleted_on());
            if self.merge_notes(theirs, part) || (later, deletion) != (progress, deleted_on) {
                later.inspect(|it| self.set_tag(theirs, progress::TAG, &it.to_string()));
                deletion
                    .inspect(|day| self.set_tag(theirs, progress::DELETED_TAG, &day.to_string()));
                counts.updated += 1;
            } else {
                counts.known += 1;
            }
        }
        counts
    }

    /// Returns whether `theirs` had anything new. A copy whose notes have no place in the deck's
    /// own, since other moves lead to its position, is kept whole as `part`.
    fn merge_notes(&mut self, theirs: &Puzzle, part: Part) -> bool {
        for &place in &self.places[&theirs.position().key()] {
            let Part { text, puzzle: Some(own) } = &mut self.parts[place] else { continue };
            let Some(merged) = own.merged_with(theirs) else { continue };
            let is_changed = merged.record != own.record;
            if is_changed {
                (*text, *own) = (merged.record.to_string(), merged);
            }
            return is_changed;
        }
        self.append(part);
        true
    }

    /// The deck's own puzzle for the same position.
    fn copy_of(&self, puzzle: &Puzzle) -> Option<&Puzzle> {
        self.parts[self.places.get(&puzzle.position().key())?[0]].puzzle.as_ref()
    }

    /// Sets a tag in each of the deck's puzzles for the same position. Text of other people's in
    /// it stays.
    fn set_tag(&mut self, puzzle: &Puzzle, name: &str, value: &str) {
        for &place in self.places.get(&puzzle.position().key()).into_iter().flatten() {
            let Part { text, puzzle: Some(own) } = &mut self.parts[place] else { continue };
            let value = &tags::rewritten(&own.record, name, value);
            *text = with_tag(text, name, value);
            own.record.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
            own.record.set_tag(name, value);
        }
    }
}

fn is_due(puzzle: &Puzzle, today: Date) -> bool {
    puzzle.progress().is_none_or(|progress| progress.due <= today)
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| f.write_str(&part.text))
    }
}
