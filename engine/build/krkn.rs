//! Solves king and rook against king and knight (KRKN), by retrograde analysis. White has the rook.
//!
//! An entry is a set of squares for Black's king, so one pass decides 64 positions at a time.

use crate::Tables;
use crate::rays::{ROOK, walk};

const A_FILE: u64 = 0x0101_0101_0101_0101;
/// White's king is mirrored into a1 to d4.
const PLACES: usize = 16 * 64 * 64;

/// White's king, the rook and the knight.
type Men = [usize; 3];

/// By the place of the men, and whether Black is to move: where Black's king loses.
pub fn solve(tables: &Tables) -> Vec<[u64; 2]> {
    let men_at = |place: usize| [place >> 14 << 3 | place >> 12 & 3, place >> 6 & 63, place & 63];
    let rook_attacks = |[king, rook, knight]: Men| walk(rook, &ROOK, 1 << king | 1 << knight);
    let mut solver = Solver {
        tables,
        rook_attacks: (0..PLACES).map(men_at).map(rook_attacks).collect(),
        losses: vec![[0; 2]; PLACES],
    };
    loop {
        let mut has_grown = false;
        for place in 0..PLACES {
            let men @ [king, rook, knight] = men_at(place);
            if king != rook && king != knight && rook != knight {
                let losses = [solver.white_to_move(men), solver.black_to_move(men)];
                has_grown |= losses != std::mem::replace(&mut solver.losses[place], losses);
            }
        }
        if !has_grown {
            return solver.losses;
        }
    }
}

struct Solver<'a> {
    tables: &'a Tables,
    /// By place, through Black's king.
    rook_attacks: Vec<u64>,
    losses: Vec<[u64; 2]>,
}

impl Solver<'_> {
    /// White needs one move that wins.
    fn white_to_move(&self, men @ [king, rook, knight]: Men) -> u64 {
        let after = |king, rook| match king == knight || rook == knight {
            true => self.bare_king_losses(king, rook),
            false => self.mirrored_losses([king, rook, knight]),
        };
        let checks = self.rook_attacks[place(men)];
        let mut losses = 0;
        for_each(self.tables.king[king] & !(1 << rook), |to| losses |= after(to, rook));
        // A king in the rook's way would be in check, and so is ruled out below.
        for_each(checks & !(1 << king), |to| losses |= after(king, to));
        losses & self.vacant(king, rook) & !(1 << knight) & !checks
    }

    /// Black loses if it is mated, or has moves and they all lose.
    fn black_to_move(&self, men @ [king, rook, knight]: Men) -> u64 {
        if self.tables.knight[knight] >> king & 1 == 1 {
            return 0;
        }
        let checks = self.rook_attacks[place(men)];
        let steps = !self.tables.king[king] & !(1 << king | 1 << knight) & !checks;
        let mut can_move = beside(steps);
        let mut escapes = beside(steps & !self.losses[place(men)][0]);
        for_each(self.tables.knight[knight], |to| {
            let after = place([king, rook, to]);
            let is_legal =
                if to == rook { u64::MAX } else { !self.rook_attacks[after] & !(1 << to) };
            can_move |= is_legal;
            escapes |= is_legal & !self.losses[after][0];
        });
        self.vacant(king, rook) & !(1 << knight) & (can_move | checks) & !escapes
    }

    /// With the knight just taken, Black loses unless it takes the rook or is stalemated.
    fn bare_king_losses(&self, king: usize, rook: usize) -> u64 {
        let checks = walk(rook, &ROOK, 1 << king);
        let steps = !self.tables.king[king] & !(1 << king) & !checks;
        self.vacant(king, rook) & (beside(steps) | checks) & !beside(steps & 1 << rook)
    }

    /// With Black to move, and White's king anywhere.
    fn mirrored_losses(&self, men: Men) -> u64 {
        let (is_east, is_north) = (men[0] & 4 != 0, men[0] & 32 != 0);
        let mirror = 7 * is_east as usize + 56 * is_north as usize;
        let losses = self.losses[place([men[0] ^ mirror, men[1] ^ mirror, men[2] ^ mirror])][1];
        // Reversing the bits mirrors both ways, and swapping the bytes mirrors the ranks.
        let losses = if is_east { losses.reverse_bits() } else { losses };
        if is_east == is_north { losses } else { losses.swap_bytes() }
    }

    /// Where White's men leave room for Black's king.
    fn vacant(&self, king: usize, rook: usize) -> u64 {
        !(self.tables.king[king] | 1 << king | 1 << rook)
    }
}

fn place([king, rook, knight]: Men) -> usize {
    ((king >> 3 << 2 | king & 3) << 12) | rook << 6 | knight
}

/// The squares that are a king's step from one of `squares`.
fn beside(squares: u64) -> u64 {
    let sideways = (squares & !A_FILE) >> 1 | (squares << 1) & !A_FILE;
    sideways | (squares | sideways) << 8 | (squares | sideways) >> 8
}

fn for_each(mut squares: u64, mut visit: impl FnMut(usize)) {
    while squares != 0 {
        visit(squares.trailing_zeros() as usize);
        squares &= squares - 1;
    }
}
