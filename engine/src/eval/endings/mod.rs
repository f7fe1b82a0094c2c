//! Known endings: what the textbooks say, where the network cannot be trusted to know it.
//!
//! `bare_king` takes the network's place. The others only adjust its verdict, and only within the
//! search, which sees for itself the exceptions that a few moves of tactics make.

pub mod bare_king;
mod fortress;
mod kpk;
mod locked_pawns;
mod stalemate;

pub use stalemate::is_desperado;

use super::{material, value};
use crate::chess::{Bitboard, Color, Position, Role, Square};

/// The least that a book win is worth.
const BOOK_WIN: i32 = 400;
/// What a lead is divided by in a book draw. A little is left, so that the side ahead still tries.
const BOOK_DRAW: i32 = 16;
/// The same, where the defence holds as a rule but can go wrong.
const LIKELY_DRAW: i32 = 8;

/// `evaluation`, which is for the side to move, in the light of the known endings.
#[inline(always)]
pub fn adjust(position: &Position, evaluation: i32) -> i32 {
    let pieces = pieces(position);
    if (pieces & position.side(position.turn())).has_several() && pieces.len() > 3 {
        evaluation
    } else {
        adjust_with_few_pieces(position, evaluation)
    }
}

#[inline(always)]
fn adjust_with_few_pieces(position: &Position, evaluation: i32) -> i32 {
    if stalemate::is_at_hand(position) {
        return evaluation.max(0);
    } else if pieces(position).len() > 3 {
        return evaluation;
    } else if let Some(exact) = kpk::evaluation(position) {
        return exact;
    }
    let ending = Ending::new(position, evaluation);
    if ending.is_book_draw() {
        evaluation / BOOK_DRAW
    } else if fortress::is_likely_draw(&ending) {
        evaluation / LIKELY_DRAW
    } else if ending.is_queen_against_less() {
        evaluation.signum() * evaluation.abs().max(BOOK_WIN + evaluation.abs() / 4)
    } else {
        evaluation
    }
}

/// Whether the side that the `adjusted` evaluation favours is known to be unable to win. Where
/// [`adjust`] has left nothing of a lead, material tells whose it was.
#[inline(always)]
pub fn is_book_draw(position: &Position, adjusted: i32) -> bool {
    let lead = || if adjusted == 0 { material(position) } else { adjusted };
    pieces(position).len() <= 3 && Ending::new(position, lead()).is_book_draw()
}

/// The knights, bishops, rooks and queens.
#[inline(always)]
fn pieces(position: &Position) -> Bitboard {
    position.minors_and_majors()
}

/// A position with at most three pieces, by which side is ahead.
struct Ending<'a> {
    position: &'a Position,
    strong: Army,
    weak: Army,
}

impl<'a> Ending<'a> {
    #[inline(always)]
    fn new(position: &'a Position, evaluation: i32) -> Self {
        let leader = if evaluation > 0 { position.turn() } else { !position.turn() };
        Self { position, strong: Army::of(position, leader), weak: Army::of(position, !leader) }
    }

    #[inline(never)]
    fn is_book_draw(&self) -> bool {
        fortress::is_book_draw(self) || locked_pawns::is_fortress(self)
    }

    /// Whether `army` has one piece, and that of `role`.
    #[inline(always)]
    fn has_only(&self, army: &Army, role: Role) -> bool {
        army.pieces.len() == 1 && (army.pieces & self.position.role(role)).any()
    }

    /// A queen beats a lone rook or minor piece.
    #[inline(always)]
    fn is_queen_against_less(&self) -> bool {
        (self.strong.pieces & self.position.role(Role::Queen)).any()
            && self.weak.pawns.is_empty()
            && (1..=value(Role::Rook)).contains(&self.weak.worth)
    }
}

/// One side's men.
struct Army {
    color: Color,
    king: Square,
    pawns: Bitboard,
    pieces: Bitboard,
    /// Of the pieces, in centipawns.
    worth: i32,
}

impl Army {
    #[inline(always)]
    fn of(position: &Position, color: Color) -> Self {
        let mut worth = 0;
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            worth += value(role) * position.pieces(color, role).len() as i32;
        }
        let pieces = pieces(position) & position.side(color);
        Self {
            color,
            king: position.king(color),
            pawns: position.pieces(color, Role::Pawn),
            pieces,
            worth,
        }
    }

    /// Its pawn, if it has just one.
    #[inline(always)]
    fn only_pawn(&self) -> Option<Square> {
        if self.pawns.has_several() { None } else { self.pawns.first() }
    }

    /// A square's rank as this side counts, from 1.
    #[inline(always)]
    fn rank_of(&self, square: Square) -> u8 {
        square.seen_by(self.color).rank() + 1
    }

    #[inline(always)]
    fn queening_square(&self, pawn: Square) -> Square {
        Square::new(pawn.file(), self.color.rank(7))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::notation::fen;

    #[test]
    fn a_book_draw_is_known_again_however_little_is_left_of_the_lead() {
        for (turn, sign) in [("w", 1), ("b", -1)] {
            let wrong_bishop = format!("7k/8/8/7P/8/8/4B3/6K1 {turn}");
            let position = &fen::read(&wrong_bishop, Variant::Standard).unwrap().position;
            for lead in [1, 15, 16, 400] {
                assert!(is_book_draw(position, adjust(position, sign * lead)), "{turn} {lead}");
            }
        }
    }
}
