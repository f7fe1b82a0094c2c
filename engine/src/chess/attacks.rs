//! Which squares a man attacks, by table look-up. The build script makes the tables.
//!
//! A slider's attacks depend on the men in its way. A *magic* multiplication gathers those men into
//! a small number, which indexes the answer:
//!
//! ```text
//! . . x . .
//! . . x . .      (occupied & mask) * factor >> shift      slot
//! x x R x x     ------------------------------------->  ------>  attacks
//! . . x . .
//! ```

use super::{Bitboard, Color, Piece, Role, Square};

struct Magic {
    mask: u64,
    factor: u64,
    shift: u32,
    offset: u32,
}

/// Each is read by the function of its name. They are one value, so that one register can point to
/// them all.
#[repr(C, align(64))]
struct Tables {
    rook_magics: [Magic; 64],
    bishop_magics: [Magic; 64],
    knight: [u64; 64],
    king: [u64; 64],
    pawn: [[u64; 64]; 2],
    rook_rays: [u64; 64],
    bishop_rays: [u64; 64],
    eastward_diagonal: [[u64; 64]; 2],
    between: [[u64; 64]; 64],
    ray_through: [[u64; 64]; 64],
    /// The slots of all the magics. With a power of two, a mask stands in for the bounds check.
    sliders: [u64; 1 << 17],
}

static TABLES: Tables = include!(concat!(env!("OUT_DIR"), "/tables.rs"));

impl Magic {
    #[inline]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let slot = ((occupied.0 & self.mask).wrapping_mul(self.factor) >> self.shift) as usize;
        Bitboard(TABLES.sliders[(self.offset as usize + slot) % TABLES.sliders.len()])
    }
}

/// What a rook attacks, up to the first piece in each direction.
#[inline]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    TABLES.rook_magics[square.index()].attacks(occupied)
}

/// What a bishop attacks, up to the first piece in each direction.
#[inline]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    TABLES.bishop_magics[square.index()].attacks(occupied)
}

/// What a knight attacks.
#[inline]
pub fn knight(square: Square) -> Bitboard {
    Bitboard(TABLES.knight[square.index()])
}

/// What a king attacks.
#[inline]
pub fn king(square: Square) -> Bitboard {
    Bitboard(TABLES.king[square.index()])
}

/// The squares on which a pawn could capture.
#[inline]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    Bitboard(TABLES.pawn[color as usize][square.index()])
}

/// Every square attacked by any of `pawns`.
#[inline]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let [west, east] = pawns_each_way(color, pawns);
    west | east
}

/// The squares that `pawns` attack towards the a-file, and towards the h-file.
#[inline]
pub fn pawns_each_way(color: Color, pawns: Bitboard) -> [Bitboard; 2] {
    [
        (pawns & !Bitboard::file(0)).offset(color.forward() - 1),
        (pawns & !Bitboard::file(7)).offset(color.forward() + 1),
    ]
}

/// What any piece attacks.
#[inline(always)]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role() {
        Role::Pawn => pawn(piece.color(), square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => bishop(square, occupied) | rook(square, occupied),
        Role::King => king(square),
    }
}

/// A rook's attacks on an empty board.
#[inline]
pub fn rook_rays(square: Square) -> Bitboard {
    Bitboard(TABLES.rook_rays[square.index()])
}

/// A bishop's attacks on an empty board.
#[inline]
pub fn bishop_rays(square: Square) -> Bitboard {
    Bitboard(TABLES.bishop_rays[square.index()])
}

/// The diagonal through `square` along which pawns of `color` capture towards the h-file.
#[inline]
pub fn eastward_diagonal(color: Color, square: Square) -> Bitboard {
    Bitboard(TABLES.eastward_diagonal[color as usize][square.index()])
}

/// The squares strictly between two that share a line; otherwise none.
#[inline]
pub fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(TABLES.between[from.index()][to.index()])
}

/// The squares from beside `from`, through `through`, to the edge; none if the two share no line.
#[inline]
pub fn ray_through(from: Square, through: Square) -> Bitboard {
    Bitboard(TABLES.ray_through[from.index()][through.index()])
}

#[cfg(test)]
#[path = "../../build/rays.rs"]
mod rays;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn magics_agree_with_a_ray_walk_for_every_arrangement_of_blockers() {
        for square in Bitboard::FULL {
            for (steps, look_up) in [(rays::ROOK, rook as fn(_, _) -> _), (rays::BISHOP, bishop)] {
                let lines = rays::walk(square.index(), &steps, 0);
                for blockers in rays::subsets(lines) {
                    let walked = Bitboard(rays::walk(square.index(), &steps, blockers));
                    assert_eq!(look_up(square, Bitboard(blockers)), walked);
                    assert_eq!(look_up(square, Bitboard(blockers | !lines)), walked);
                }
            }
        }
    }
}
