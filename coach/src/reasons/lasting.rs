//! A lasting change: a weakness that one line brings about and the other does not.

use super::weaknesses::{GRAVE, SLIGHT, Weakness};
use super::{Contrast, Reason};
use crate::tactics::Playout;
use portcullis_engine::chess::{Color, MoveKind};

/// A weakness must come about within this many plies, or by an exchange that begins in them.
const ONSET: usize = 3;
/// It must still be there after this many.
const LASTING: usize = 8;

pub fn grave_weakness(contrast: &Contrast) -> Option<Reason> {
    contrast.weakness(&GRAVE)
}

pub fn slight_weakness(contrast: &Contrast) -> Option<Reason> {
    contrast.weakness(&SLIGHT)
}

impl Weakness {
    /// The plies after which `line` has given `side` this weakness for good, if `other` does not,
    /// and a clause that says so.
    fn arises(&self, line: &Playout, other: &Playout, side: Color) -> Option<(usize, String)> {
        let squares = |line: &Playout, plies| (self.squares)(line.before(plies), side);
        let at_first = squares(line, 0);
        let has_more = |line: &Playout, plies| squares(line, plies).len() > at_first.len();
        let end = line.settled(LASTING);
        let last_without = (0..=end).rfind(|&plies| !has_more(line, plies))?;
        let plies = last_without + 1;
        let is_shared =
            has_more(other, other.settled(LASTING)) || has_more(other, other.settled(ONSET));
        // Where men are won or lost, that is what the line is about.
        if plies > line.settled(ONSET).min(end)
            || is_shared
            || line.balance(line.settled(plies)) != other.balance(other.settled(ONSET))
        {
            return None;
        }
        if line.moves[plies - 1].kind() == MoveKind::Castle {
            return None;
        }
        let square = (squares(line, plies) & !squares(line, plies - 1)).first()?;
        Some((plies, self.describe(line.before(plies), side, square)))
    }
}

impl Contrast<'_> {
    fn weakness(&self, weaknesses: &[Weakness]) -> Option<Reason> {
        let allowed = weaknesses.iter().filter_map(|weakness| {
            let (plies, clause) = weakness.arises(&self.worse, &self.better, self.us)?;
            let text = match plies {
                1 => format!("Now {clause}."),
                _ => format!("After {}, {clause}.", self.refutation.names(plies - 1)),
            };
            Some((plies.max(ONSET - 1), Reason::allowed(weakness.kind.told(text), plies - 1)))
        });
        let missed = weaknesses.iter().filter_map(|weakness| {
            let (plies, clause) = weakness.arises(&self.better, &self.worse, !self.us)?;
            let fault = weakness.kind.told(format!("It misses a chance to {}.", weakness.aim));
            let merit = match plies {
                1 => format!("then {clause}"),
                _ => format!("after {}, {clause}", self.better.names(plies)),
            };
            Some((plies.max(ONSET - 1), Reason::missed(fault, merit, plies)))
        });
        allowed.chain(missed).min_by_key(|&(plies, _)| plies).map(|(_, reason)| reason)
    }
}
