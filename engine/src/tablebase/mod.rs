//! Endgame tablebases: the exact result of every position with few men.
//!
//! Syzygy tables come in pairs. One gives win, draw or loss (WDL) just after a capture or pawn
//! move, and serves the search. The other gives the distance to the next such move or to mate
//! (DTZ), which the root needs to make progress and to apply the fifty-move rule. Any table may be
//! missing or damaged; a probe then simply has no answer.

mod ranking;
mod resistance;
#[cfg(feature = "syzygy")]
mod syzygy;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Neg;
use std::sync::Arc;

pub(crate) use ranking::{Ranking, Standing};

use crate::chess::Position;

/// Win, draw or loss (WDL): the result with best play, for the side to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wdl {
    Loss,
    /// A loss that the fifty-move rule saves.
    BlessedLoss,
    Draw,
    /// A win that the fifty-move rule spoils.
    CursedWin,
    Win,
}

impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        [Self::Win, Self::CursedWin, Self::Draw, Self::BlessedLoss, Self::Loss][self as usize]
    }
}

/// A source of exact results. An answer is `None` where it has none.
trait Tables: Send + Sync {
    fn max_men(&self) -> usize;

    /// The result if the fifty-move count were zero.
    fn wdl(&self, position: &Position) -> Option<Wdl>;

    /// The plies until the winner can capture, move a pawn or mate. Where a table has rounded, the
    /// larger value.
    fn distance_to_zeroing(&self, position: &Position) -> Option<u32>;

    /// A sentence for each table that has turned out to be damaged since this was last asked.
    fn take_failures(&self) -> Vec<String>;
}

/// The tables that were found, and how to use them. By default there are none.
#[derive(Clone)]
pub struct Tablebase {
    /// With as many men as the limit, the least depth at which the search probes.
    pub probe_depth: u8,
    /// The most men with which to probe.
    pub probe_limit: usize,
    /// Whether a win that takes too long counts as a draw.
    pub fifty_move_rule: bool,
    tables: Option<Arc<dyn Tables>>,
}

impl Default for Tablebase {
    fn default() -> Self {
        Self { probe_depth: 1, probe_limit: 7, fifty_move_rule: true, tables: None }
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tablebase(up to {} men)", self.max_men())
    }
}

impl Tablebase {
    /// Uses the tables in some folders, separated as in `PATH`, in place of any before. Returns
    /// sentences that say what was found, and what could not be used.
    #[cfg(feature = "syzygy")]
    pub fn open(&mut self, folders: &str) -> Vec<String> {
        let mut notes = Vec::new();
        self.tables =
            (!folders.is_empty()).then(|| Arc::new(syzygy::Files::open(folders, &mut notes)) as _);
        notes
    }

    pub(crate) fn take_failures(&self) -> Vec<String> {
        self.tables.as_ref().map_or_else(Vec::new, |tables| tables.take_failures())
    }

    /// The most men in a position worth probing.
    pub(crate) fn max_men(&self) -> usize {
        self.tables.as_ref().map_or(0, |tables| tables.max_men().min(self.probe_limit))
    }

    /// As the tables give it, unless the fifty-move rule is off.
    pub(crate) fn wdl(&self, position: &Position) -> Option<Wdl> {
        Some(match self.tables_for(position)?.wdl(position)? {
            Wdl::CursedWin if !self.fifty_move_rule => Wdl::Win,
            Wdl::BlessedLoss if !self.fifty_move_rule => Wdl::Loss,
            wdl => wdl,
        })
    }

    fn distance_to_zeroing(&self, position: &Position) -> Option<u32> {
        self.tables_for(position)?.distance_to_zeroing(position)
    }

    fn tables_for(&self, position: &Position) -> Option<&dyn Tables> {
        self.tables.as_deref().filter(|_| {
            position.occupied().len() <= self.max_men() && position.castling_rooks().is_empty()
        })
    }
}
