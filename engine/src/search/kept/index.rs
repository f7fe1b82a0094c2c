//! Finds the lines of a position in the text of an analysis file.
//!
//! Reading a line in full takes a hundred times as long as glancing at its board. So each is filed
//! by its *outline*, the squares that each side occupies, and is read only when that is asked for.

use std::collections::HashMap;
use std::io::BufRead;
use std::iter::successors;
use std::ops::Range;

use super::LEAST_DEPTH;
use super::opcodes::{Kept, depth_of};
use crate::chess::{Color, Position, Variant};
use crate::notation::epd::Record;

/// Up to so many plies without a capture or pawn move, the fifty-move rule hardly shows in a score.
const HARMLESS_CLOCK: u16 = 20;

#[derive(Default)]
pub struct Index {
    text: Vec<u8>,
    lines: Vec<Filed>,
    /// The last line with each outline, as an index into `lines`.
    last: HashMap<u64, usize>,
}

#[derive(Clone)]
struct Filed {
    span: Range<usize>,
    /// The line before it with the same outline.
    previous: Option<usize>,
}

impl Index {
    /// The index of `text`. If that only adds lines to the old text, only those are looked at.
    pub fn updated(&self, text: Vec<u8>) -> Self {
        let has_grown = self.text.ends_with(b"\n") && text.starts_with(&self.text);
        let (mut start, mut lines, mut last) = if has_grown {
            (self.text.len(), self.lines.clone(), self.last.clone())
        } else {
            Default::default()
        };
        while let Ok(length @ 1..) = (&text[start..]).skip_until(b'\n') {
            let end = start + length;
            let line = &text[start..end];
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            // A line that lacks its last semicolon may have been cut short in the middle of a move.
            if line.trim_ascii_end().ends_with(b";") {
                let previous = last.insert(outline_in(line.trim_ascii_start()), lines.len());
                lines.push(Filed { span: end - line.len()..end, previous });
            }
            start = end;
        }
        Self { text, lines, last }
    }

    /// No result for the position has a greater order than this. `None` means that it has none.
    pub fn latest(&self, position: &Position) -> Option<usize> {
        self.last.get(&outline_of(position)).copied()
    }

    /// The results for a position, deepest first, but none that a later one has equalled in depth.
    pub fn results(&self, position: &Position) -> Vec<Kept> {
        let mut results: Vec<Kept> = Vec::new();
        for order in successors(self.latest(position), |&order| self.lines[order].previous) {
            let line = String::from_utf8_lossy(&self.text[self.lines[order].span.clone()]);
            let least_depth = results.last().map_or(LEAST_DEPTH, |later| later.depth + 1);
            if let Ok(record) = Record::read(&line, Variant::Chess960)
                && identity(&record.position) == identity(position)
                && depth_of(&record) >= Some(least_depth)
            {
                results.extend(Kept::read(&record, order));
            }
        }
        results.reverse();
        results
    }
}

/// Positions with the same identity have the same results.
pub fn identity(position: &Position) -> (u64, u16) {
    (position.key(), position.halfmove_clock().max(HARMLESS_CLOCK))
}

fn outline_of(position: &Position) -> u64 {
    outline(Color::ALL.map(|color| position.side(color).0))
}

/// The outline of the board that begins a line. If there is none, it is of no position.
fn outline_in(line: &[u8]) -> u64 {
    let mut sides = [0; 2];
    let mut place = 0u32;
    for &symbol in line.iter().take_while(|symbol| !symbol.is_ascii_whitespace()) {
        let is_piece = symbol >= b'A';
        // FEN begins at the eighth rank.
        let square = u64::from(is_piece) << ((place % 64) ^ 56);
        sides[usize::from(symbol >= b'a')] |= square;
        place = place.wrapping_add(if is_piece { 1 } else { symbol.saturating_sub(b'0').into() });
    }
    outline(sides)
}

fn outline([white, black]: [u64; 2]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    white ^ black.rotate_left(32).wrapping_mul(ODD)
}
