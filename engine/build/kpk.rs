//! The king and pawn against king (KPK) bitbase, by retrograde analysis.
//!
//! White has the pawn, on the left half of the board. For each place of the pawn and of White's
//! king, a bitboard holds the places of Black's king on which it loses.

/// By White's king: with White to move, and with Black.
type Wins = [[u64; 2]; 64];

/// The place of "Black to move" in each pair.
const BLACK: usize = 1;

/// By the pawn's `4 * (rank - 1) + file`. `king` and `pawn` are the attacks of those men.
pub fn solve(king: &[u64], pawn: &[u64]) -> Vec<Wins> {
    let mut by_pawn = vec![[[0; 2]; 64]; 64];
    // A new queen wins unless it is taken at once. Where it would stalemate, a rook wins.
    for square in 56..64 {
        for (white, wins) in by_pawn[square].iter_mut().enumerate() {
            wins[BLACK] = if king[white] >> square & 1 == 1 { u64::MAX } else { !king[square] };
        }
    }
    let squares = || (8..56).filter(|square| square % 8 < 4);
    for square in squares().rev() {
        loop {
            let before = by_pawn[square];
            for white in (0..64).filter(|&white| white != square) {
                let free = !(king[white] | 1 << white | 1 << square);
                let with_white = after_some_white_move(&by_pawn, king, square, white) & free;
                let safe = !(king[white] | pawn[square]);
                let with_black = after_every_black_move(with_white, king, safe) & free;
                by_pawn[square][white] = [with_white, with_black];
            }
            if by_pawn[square] == before {
                break;
            }
        }
    }
    squares().map(|square| by_pawn[square]).collect()
}

fn after_some_white_move(by_pawn: &[Wins], king: &[u64], pawn: usize, white: usize) -> u64 {
    let mut wins = 0;
    for step in (0..64).filter(|&step| king[white] >> step & 1 == 1) {
        wins |= by_pawn[pawn][step][BLACK];
    }
    let mut path = 0;
    for push in [pawn + 8, pawn + 16].into_iter().take(if pawn < 16 { 2 } else { 1 }) {
        path |= 1 << push;
        if path >> white & 1 == 0 {
            wins |= by_pawn[push][white][BLACK] & !path;
        }
    }
    wins
}

/// A pawn cannot mate, so a king with no `safe` square is stalemated.
fn after_every_black_move(wins_with_white: u64, king: &[u64], safe: u64) -> u64 {
    let loses =
        |&black: &usize| king[black] & safe != 0 && king[black] & safe & !wins_with_white == 0;
    (0..64).filter(loses).map(|black| 1 << black).sum()
}
