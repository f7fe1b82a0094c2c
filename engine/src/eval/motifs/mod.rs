//! Motifs: what a player sees at a glance, and a network of men on squares learns only slowly.
//!
//! A knight is attacked and has nowhere to go; a check is there for the taking; a king is outside
//! the square of a passed pawn. This module only names such facts. What they are worth, alone and
//! together, is learned by the network's motif layer, whose inputs they are.
//!
//! | Module | Job |
//! |---|---|
//! | `families` | Every kind of motif, and the numbering of them |
//! | `pieces` | Material, and each piece's safety and threats |
//! | `king` | Checks, mating patterns, and the squares round the king |
//! | `tactics` | Forks, pins, and attacks to come |
//! | `pawns` | Each pawn's state, weak pawns and passed pawns |
//!
//! A network's file depends on these definitions, so to change one takes a new version of the file.

mod families;
mod king;
mod pawns;
mod pieces;
mod tactics;
#[cfg(test)]
mod tests;

pub(crate) use families::COUNT_IN_VERSION_3;
pub use families::FAMILIES;

use crate::chess::{AttackMaps, Bitboard, Color, Position, Side};

/// The number of motifs: the mover's, and then the same for the opponent.
pub const COUNT: usize = 2 * families::COUNT;

/// Visits the number of each motif of a position. One that occurs twice is visited twice.
#[inline(always)]
pub fn for_each(position: &Position, visit: impl FnMut(usize)) {
    for_each_mapped(position, &AttackMaps::of(position), visit);
}

/// The same, for a caller that has the position's attack maps.
#[inline(always)]
pub(crate) fn for_each_mapped(
    position: &Position,
    maps: &AttackMaps,
    mut visit: impl FnMut(usize),
) {
    // Spelt out, so that each side's code is compiled with its colour as a constant.
    maps.side(position, Color::White).each_motif(&mut visit);
    maps.side(position, Color::Black).each_motif(&mut visit);
}

impl Side<'_> {
    #[inline(always)]
    fn each_motif(&self, visit: &mut impl FnMut(usize)) {
        let first = if self.us == self.position.turn() { 0 } else { families::COUNT };
        let visit = &mut {
            #[inline(always)]
            |motif| visit(first + motif)
        };
        visit(self.material());
        visit(self.weak_pawns());
        visit(self.coming_attacks());
        self.king_dangers(visit);
        self.king_ring(visit);
        self.each_pawn(visit);
        self.each_piece(visit);
        self.each_pin(visit);
        self.each_passer(visit);
    }
}

/// A trait that is 1 if there is any such square.
#[inline(always)]
fn any(squares: Bitboard) -> usize {
    squares.any().into()
}
