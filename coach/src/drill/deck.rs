//! A PGN file of puzzles. Its text is kept to the letter, and only the tag of progress is rewritten,
//! so whatever else a person has put in it stays.

use std::{fmt, io};

use super::progress::{self, Grade, Progress};
use super::{Date, Puzzle};
use portcullis_engine::chess::Position;
use portcullis_engine::notation::pgn::{Entry, Reader};

/// Puzzles, with the progress on each. Displaying it gives the file.
#[derive(Clone, Debug, Default)]
pub struct Deck {
    /// The text of each entry, and its puzzle if it is one.
    parts: Vec<(String, Option<Puzzle>)>,
    /// What was passed over, and why.
    pub warnings: Vec<String>,
}

impl Deck {
    /// It fails only on what is not text at all.
    pub fn read(text: &str) -> io::Result<Self> {
        let mut deck = Self::default();
        let mut reader = Reader::new(text.as_bytes());
        while let Some(entry) = reader.next_entry()? {
            let puzzle = match entry {
                Entry::Game(record) => Puzzle::read(record),
                Entry::Damaged(damaged) => {
                    deck.warnings.push(format!("{damaged}; that puzzle is passed over"));
                    None
                }
                Entry::Text(_) => None,
            };
            if let Some(puzzle) = puzzle.as_ref().filter(|puzzle| puzzle.progress().is_none())
                && let Some(value) = puzzle.record.tag(progress::TAG)
            {
                deck.warnings
                    .push(format!("the progress {value:?} cannot be read, so it starts anew"));
            }
            deck.parts.push((reader.last_text().to_owned(), puzzle));
        }
        Ok(deck)
    }

    /// In the order of the file.
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.parts.iter().filter_map(|(_, puzzle)| puzzle.as_ref())
    }

    /// Whether some puzzle begins there.
    pub fn has(&self, position: &Position) -> bool {
        self.puzzles().any(|puzzle| puzzle.position().key() == position.key())
    }

    /// Adds a puzzle at the end, and returns `true`, unless there is one for its position.
    pub fn add(&mut self, puzzle: Puzzle) -> bool {
        if self.has(puzzle.position()) {
            return false;
        }
        if let Some((text, _)) = self.parts.last_mut() {
            while !text.ends_with("\n\n") && !text.ends_with("\n\r\n") {
                text.push('\n');
            }
        }
        self.parts.push((puzzle.record.to_string(), Some(puzzle)));
        true
    }

    /// What to practise today: the longest overdue first, and then the new.
    pub fn due(&self, today: Date) -> Vec<Puzzle> {
        let due = |puzzle: &Puzzle| puzzle.progress().map(|progress| progress.due);
        let is_due = |puzzle: &&Puzzle| due(puzzle).is_none_or(|date| date <= today);
        let mut puzzles: Vec<_> = self.puzzles().filter(is_due).cloned().collect();
        puzzles.sort_by_cached_key(|puzzle| due(puzzle).unwrap_or(Date::MAX));
        puzzles
    }

    /// The first day on which a puzzle that has been tried is due.
    pub fn next_due(&self) -> Option<Date> {
        self.puzzles().filter_map(|puzzle| Some(puzzle.progress()?.due)).min()
    }

    /// Records a try, and returns when the puzzle is due again, if it is still in the deck.
    pub fn grade(&mut self, tried: &Puzzle, grade: Grade, today: Date) -> Option<Date> {
        let mut due = None;
        for (text, puzzle) in &mut self.parts {
            let is_it = |puzzle: &&mut Puzzle| puzzle.position().key() == tried.position().key();
            let Some(puzzle) = puzzle.as_mut().filter(is_it) else { continue };
            let progress = Progress::after(puzzle.progress(), grade, today);
            puzzle.record.set_tag(progress::TAG, &progress.to_string());
            put_tag(text, &format!("[{} \"{progress}\"]", progress::TAG));
            due = Some(progress.due);
        }
        due
    }
}

/// Puts the tag of progress in place of the old one, or else before the position's.
fn put_tag(text: &mut String, tag: &str) {
    let find = |name: &str| {
        text.match_indices('[').map(|(start, _)| start).find(|&start| {
            let (found, _) = text[start + 1..].split_once('"').unwrap_or_default();
            found.trim().eq_ignore_ascii_case(name)
        })
    };
    match find(progress::TAG)
        .and_then(|start| Some(start..=start + text[start..].find([']', '\n'])?))
    {
        Some(old) => text.replace_range(old, tag),
        None => {
            let place = find("FEN").or(text.find('[')).unwrap_or(0);
            let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
            text.insert_str(place, &format!("{tag}{line_end}"));
        }
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|(text, _)| f.write_str(text))
    }
}
