//! What a quiet move would do on the board: make a threat, or walk into one.
//!
//! History knows only which moves have worked elsewhere.

use fearless_simd::Simd;

use super::policy::Gains;
use crate::chess::{AttackMaps, Bitboard, Move, Position, Role, Side, attacks};

/// The effects and gains of all of a position's quiet moves. The arrays are by the role of the man that moves.
pub struct QuietMaps {
    /// The squares on which it could be won.
    unsafe_squares: [Bitboard; 6],
    /// The safe squares from which it would make a new threat. To defend a hanging piece counts as
    /// one, and so does a passed pawn's step in the far half of the board.
    pub threatening_squares: [Bitboard; 6],
    /// The policy's guess at what each move is worth.
    pub gains: Gains,
}

/// What one quiet move would do.
#[derive(Clone, Copy)]
pub struct Effects {
    pub is_unsafe: bool,
    pub is_threat: bool,
}

impl QuietMaps {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, position: &Position, maps: &AttackMaps) -> Self {
        let side = &maps.side(position, position.turn());
        let [knight, bishop, rook, queen] = side.attacks_of_cheaper_men();
        let undefended = side.theirs.all & !side.ours.all;
        // A piece that moves no longer counts as a defender of its new square.
        let unbacked = side.theirs.all & !side.ours.twice;
        let unsafe_squares = [
            undefended,
            knight | unbacked,
            bishop | unbacked,
            rook | unbacked,
            queen | unbacked,
            Bitboard::EMPTY,
        ];
        let hanging = side.pieces(side.us) & undefended;
        let mut threatening_squares = squares_attacking(side, targets(side) | hanging);
        let far_half = Bitboard::rank(side.us.rank(4)).fill_forward(side.us);
        threatening_squares[Role::Pawn as usize] |= side.passed_squares() & far_half;
        for (threatening, lost) in threatening_squares.iter_mut().zip(unsafe_squares) {
            *threatening &= !lost;
        }
        Self { unsafe_squares, threatening_squares, gains: Gains::new(simd, side) }
    }

    #[inline(always)]
    pub fn effects(&self, position: &Position, mv: Move) -> Effects {
        let role = position.mover(mv).role() as usize;
        Effects {
            is_unsafe: self.unsafe_squares[role].contains(mv.to()),
            is_threat: self.threatening_squares[role].contains(mv.to()),
        }
    }
}

/// Their pieces; their pawns that one more attacker would win; and the squares by their king that
/// we attack already.
#[inline(always)]
fn targets(side: &Side) -> Bitboard {
    let Side { ours, theirs, .. } = *side;
    let weak = !theirs.all | ours.all & !theirs.twice & !theirs.by(Role::Pawn);
    side.pieces(!side.us) | side.their(Role::Pawn) & weak | theirs.by(Role::King) & ours.all
}

/// For each role but the king, the squares from which it would reach one of `targets` that no man
/// of that role reaches now.
#[inline(always)]
fn squares_attacking(side: &Side, targets: Bitboard) -> [Bitboard; 6] {
    let occupied = side.position.occupied();
    let mut squares = [Bitboard::EMPTY; 6];
    squares[Role::Pawn as usize] = attacks::pawns(!side.us, targets & !side.ours.by(Role::Pawn));
    for target in targets {
        let [diagonal, straight] =
            [attacks::bishop(target, occupied), attacks::rook(target, occupied)];
        for (role, from) in [
            (Role::Knight, attacks::knight(target)),
            (Role::Bishop, diagonal),
            (Role::Rook, straight),
            (Role::Queen, diagonal | straight),
        ] {
            let is_new = !side.ours.by(role).contains(target);
            squares[role as usize] |= if is_new { from } else { Bitboard::EMPTY };
        }
    }
    squares
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::chess::Variant;
    use crate::cpu;
    use crate::notation::fen;

    #[test]
    fn threats_and_unsafe_moves_are_told_apart() {
        let rook = "4k3/8/2r5/8/P7/5N2/8/4K3 w";
        let pawn = "4k3/8/8/3p4/4N3/5P2/8/4K3 w";
        let hanging = "4k3/8/8/r3N3/8/8/8/2B3K1 w";
        for (case, position, mv, expected) in [
            ("an attack on a rook", rook, "f3d4", "threat"),
            ("a calm move", rook, "f3h4", ""),
            ("a passed pawn's push", rook, "a4a5", "threat"),
            ("a retreat", pawn, "e4g3", ""),
            ("a retreat that attacks a loose pawn", pawn, "e4c3", "threat"),
            ("a defence of a hanging piece", hanging, "c1f4", "threat"),
            ("a step into the rook's path", hanging, "c1a3", "unsafe"),
        ] {
            let position = &fen::read(position, Variant::Standard).unwrap().position;
            let named = |legal: &Move| format!("{}{}", legal.from(), legal.to()) == mv;
            let mv = position.legal_moves().into_iter().find(named).unwrap();
            let Effects { is_unsafe, is_threat } =
                dispatch!(cpu::level(), simd => QuietMaps::new(simd, position, &AttackMaps::of(position))).effects(position, mv);
            let names = [("unsafe", is_unsafe), ("threat", is_threat)];
            let found: Vec<_> = names.iter().filter(|name| name.1).map(|name| name.0).collect();
            assert_eq!(found.join(" "), expected, "{case}");
        }
    }
}
