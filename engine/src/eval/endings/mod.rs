//! Known endings: what the textbooks say, where the network cannot be trusted to know it.
//!
//! `bare_king` takes the network's place. The others only adjust its verdict, and only within the
//! search, which sees for itself the exceptions that a few moves of tactics make. An ending that is
//! only usually drawn has no rule, since that would hide its wins: the network judges those.

pub mod bare_king;
mod blockade;
mod kpk;
mod krkn;
mod stalemate;
mod textbook;

pub use stalemate::is_desperado;

use super::{material, value};
use crate::chess::{Bitboard, Color, Position, Role, Square};

/// The least that a book win is worth.
const BOOK_WIN: i32 = 400;
/// What a lead is divided by in a book draw. A little is left, so that the side ahead still tries.
const BOOK_DRAW: i32 = 16;
/// The most pieces in a textbook ending.
const FEW_PIECES: usize = 3;

/// Why the side that is ahead cannot win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Draw {
    /// It has no pawn, and at most a minor piece.
    LoneMinor,
    /// It has only rook pawns, with the wrong bishop or none.
    RookPawn,
    /// Its queen faces a fortress, or a pawn on the seventh.
    QueenHeldOff,
    /// Its rook cannot win the knight.
    SafeKnight,
    /// Its men cannot get through locked pawns.
    Blockade,
    /// The opponent is stalemated, or can check for ever with a desperado.
    Stalemate,
}

/// `evaluation`, which is for the side to move, in the light of the known endings.
#[inline(always)]
pub fn adjust(position: &Position, evaluation: i32) -> i32 {
    if evaluation < 0 && stalemate::is_at_hand(position) {
        0
    } else if may_be_known(position, evaluation) {
        by_the_book(position, evaluation)
    } else {
        evaluation
    }
}

#[cold]
#[inline(never)]
fn by_the_book(position: &Position, evaluation: i32) -> i32 {
    if let Some(exact) = kpk::evaluation(position) {
        return exact;
    }
    let ending = Ending::new(position, leader(position, evaluation));
    let win = |winner| {
        let lead = evaluation.abs().max(BOOK_WIN + evaluation.abs() / 4);
        if winner == position.turn() { lead } else { -lead }
    };
    match krkn::probe(position) {
        Some((owner, true)) => win(owner),
        _ if ending.draw().is_some() => evaluation / BOOK_DRAW,
        _ if textbook::is_win(&ending) => win(ending.strong.color),
        _ => evaluation,
    }
}

/// Whether the side that the `adjusted` evaluation favours is known to be unable to win. Where
/// [`adjust`] has left nothing of a lead, material tells whose it was.
#[inline(always)]
pub fn is_book_draw(position: &Position, adjusted: i32) -> bool {
    let lead = if adjusted == 0 { material(position) } else { adjusted };
    may_be_known(position, lead) && cannot_win(position, leader(position, lead))
}

#[cold]
#[inline(never)]
fn cannot_win(position: &Position, leader: Color) -> bool {
    Ending::new(position, leader).draw().is_some()
}

/// The rule by which the search would discount `evaluation`, if there is one.
pub fn drawing_rule(position: &Position, evaluation: i32) -> Option<Draw> {
    if evaluation < 0 && stalemate::is_at_hand(position) {
        return Some(Draw::Stalemate);
    }
    Ending::new(position, leader(position, evaluation)).draw()
}

#[inline(always)]
fn may_be_known(position: &Position, evaluation: i32) -> bool {
    position.minors_and_majors().len() <= FEW_PIECES
        || blockade::is_possible(position, leader(position, evaluation))
}

#[inline(always)]
fn leader(position: &Position, evaluation: i32) -> Color {
    if evaluation > 0 { position.turn() } else { !position.turn() }
}

/// A position, by which side is ahead.
struct Ending<'a> {
    position: &'a Position,
    strong: Army,
    weak: Army,
}

impl<'a> Ending<'a> {
    #[inline(always)]
    fn new(position: &'a Position, leader: Color) -> Self {
        Self { position, strong: Army::of(position, leader), weak: Army::of(position, !leader) }
    }

    #[inline(never)]
    fn draw(&self) -> Option<Draw> {
        if let Some((_, wins)) = krkn::probe(self.position) {
            return (!wins).then_some(Draw::SafeKnight);
        }
        textbook::draw(self).or_else(|| blockade::holds(self).then_some(Draw::Blockade))
    }

    /// Whether `army` has one piece, and that of `role`.
    #[inline(always)]
    fn has_only(&self, army: &Army, role: Role) -> bool {
        army.pieces.len() == 1 && (army.pieces & self.position.role(role)).any()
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
        let pieces = position.minors_and_majors() & position.side(color);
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
