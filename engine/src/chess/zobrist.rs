//! Random keys whose exclusive-or names a position, so that a move can update the name in a few
//! steps.

use super::{Bitboard, Piece, Square};
use crate::Random;

const fn keys<const N: usize>(seed: u64) -> [u64; N] {
    let mut random = Random::new(seed);
    let mut keys = [0; N];
    let mut index = 0;
    while index < N {
        keys[index] = random.bits();
        index += 1;
    }
    keys
}

static PIECES: [u64; Piece::COUNT * 64] = keys(1);
static CASTLING_ROOKS: [u64; 64] = keys(2);
static EN_PASSANT_FILES: [u64; 8] = keys(3);
pub const BLACK_TO_MOVE: u64 = keys::<1>(4)[0];

#[inline]
pub fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece as usize * 64 + square.index()]
}

#[inline]
pub fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ CASTLING_ROOKS[rook.index()])
}

#[inline]
pub fn en_passant(target: Option<Square>) -> u64 {
    target.map_or(0, |square| EN_PASSANT_FILES[square.file() as usize])
}
