//! What the policy sees besides the men: the control of each square, and the key men.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, mask8x64};

use crate::chess::{Bitboard, Piece, Role, Side, Square, attacks};

/// No square's control has a number as great as this.
pub const CONTROLS: usize = 64;
/// A key man's kind is its role, whether it is ours, and the control of its square.
pub const KEY_MAN_KINDS: usize = Piece::COUNT * CONTROLS;

/// For each square, a number for their cheapest attacker, whether they have two, how many we have,
/// and whether one of ours is a pawn.
pub struct Controls([i8; 64]);

impl Controls {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, side: &Side) -> Self {
        let Side { ours, theirs, .. } = *side;
        let [_, by_pawn, by_minor, by_rook] = side.attacks_of_cheaper_men();
        let mut numbers = i8x64::splat(simd, 0);
        // The four digits have 5, 2, 3 and 2 values, so their places are worth 12, 6, 2 and 1.
        for (squares, worth) in [
            (by_pawn, 12),
            (by_minor, 12),
            (by_rook, 12),
            (theirs.all, 12),
            (theirs.twice, 6),
            (ours.all, 2),
            (ours.twice, 2),
            (ours.by(Role::Pawn), 1),
        ] {
            numbers = add_on(simd, numbers, squares, worth);
        }
        Self(numbers.into())
    }

    #[inline(always)]
    pub fn of(&self, square: Square) -> usize {
        self.0[square.index()] as usize % CONTROLS
    }
}

/// A man whom it matters to attack, or to defend.
pub struct KeyMan {
    pub kind: usize,
    /// For each role, the squares from which a man of ours would reach this one.
    pub squares: [Bitboard; 6],
    /// Our men that reach it now.
    pub attackers: Bitboard,
}

impl KeyMan {
    /// Their king, pieces and weak pawns; and our men that are attacked, unless a pawn defends them.
    #[inline(always)]
    pub fn men(side: &Side) -> Bitboard {
        let Side { position, us, ours, theirs, .. } = *side;
        let sound = theirs.by(Role::Pawn) | theirs.all & !ours.all;
        position.side(!us) & !(position.role(Role::Pawn) & sound)
            | position.side(us) & theirs.all & !ours.by(Role::Pawn)
    }

    #[inline(always)]
    pub fn new(side: &Side, controls: &Controls, man: Square) -> Self {
        let Side { position, us, .. } = *side;
        let diagonal = attacks::bishop(man, position.occupied());
        let straight = attacks::rook(man, position.occupied());
        let [pawn, knight, king] =
            [attacks::pawn(!us, man), attacks::knight(man), attacks::king(man)];
        // This is `Position::attackers`, from the look-ups that have just been made.
        let attackers = pawn & position.role(Role::Pawn)
            | knight & position.role(Role::Knight)
            | diagonal & position.diagonal_sliders()
            | straight & position.straight_sliders()
            | king & position.role(Role::King);
        // The lowest bit of a piece is its colour, so this numbers our men as White's.
        let piece = position.piece_on(man).map_or(0, |piece| piece as usize ^ us as usize);
        Self {
            kind: piece * CONTROLS + controls.of(man),
            squares: [pawn, knight, diagonal, straight, diagonal | straight, king],
            attackers: attackers & position.side(us),
        }
    }
}

/// Adds `amount` to the number of each of `squares`.
#[inline(always)]
pub fn add_on<S: Simd>(simd: S, numbers: i8x64<S>, squares: Bitboard, amount: i8) -> i8x64<S> {
    let sums = numbers.saturating_add(i8x64::splat(simd, amount));
    mask8x64::from_bitmask(simd, squares.0).select(sums, numbers)
}
