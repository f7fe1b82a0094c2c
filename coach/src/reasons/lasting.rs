//! A lasting change: a weakness that one line brings about and the other does not.

use super::contrast::Contrast;
use super::flaw::Flaw;
use super::reason::{Merit, Reason};
use crate::strategy::weaknesses::{Weakening, Weakness};
use crate::tactics::Playout;
use portcullis_engine::chess::{Color, MoveKind};

/// A weakness must come about within this many plies, or by an exchange that begins in them.
const ONSET: usize = 3;
/// It must still be there after this many.
const LASTING: usize = 8;

pub fn grave_weakness(contrast: &Contrast) -> Option<Reason> {
    contrast.weakness(&Weakness::GRAVE)
}

pub fn slight_weakness(contrast: &Contrast) -> Option<Reason> {
    contrast.weakness(&Weakness::SLIGHT)
}

impl Weakness {
    /// How `line` gives `side` this weakness for good, if `other` does not.
    fn arises(self, line: &Playout, other: &Playout, side: Color) -> Option<Weakening> {
        let squares = |line: &Playout, plies| self.squares(line.before(plies), side);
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
        // A king that had no right to castle cannot lose it by a step into the middle.
        let before = line.before(plies - 1);
        let could_castle = (before.castling_rooks() & before.side(side)).any();
        if line.moves[plies - 1].kind() == MoveKind::Castle
            || self == Self::StrandedKing && !could_castle
        {
            return None;
        }
        let square = (squares(line, plies) & !squares(line, plies - 1)).first()?;
        Some(Weakening {
            weakness: self,
            side,
            square,
            role: line.role_after(plies - 1, square),
            plies,
        })
    }
}

impl Contrast<'_> {
    fn weakness(&self, weaknesses: &[Weakness]) -> Option<Reason> {
        let allowed = weaknesses.iter().filter_map(|weakness| {
            let found = weakness.arises(&self.worse, &self.better, self.us)?;
            Some((found.plies, Reason::allowed(Flaw::Weakens(found), found.plies - 1)))
        });
        let missed = weaknesses.iter().filter_map(|&weakness| {
            let found = weakness.arises(&self.better, &self.worse, !self.us)?;
            let merit = Merit::Weakens(found, self.better.clone());
            Some((found.plies, Reason::missed(Flaw::MissesWeakening(weakness), merit, found.plies)))
        });
        allowed
            .chain(missed)
            .min_by_key(|&(plies, _)| plies.max(ONSET - 1))
            .map(|(_, reason)| reason)
    }
}
