//! The hash by which the Polyglot format names a position.

use crate::chess::{Color, Position, Role, Square, Wing, attacks};

/// The format's 781 fixed numbers, big-endian: 768 for men on squares, 4 for castling, 8 for en
/// passant, 1 for the turn.
const NUMBERS: &[[u8; 8]] = include_bytes!("keys.bin").as_chunks().0;

pub fn key(position: &Position) -> u64 {
    let men = position.men().map(|(square, piece)| {
        64 * (2 * piece.role() as usize + usize::from(piece.color() == Color::White))
            + square.index()
    });
    let rights = Color::ALL.into_iter().flat_map(|color| {
        [Wing::King, Wing::Queen].map(|wing| position.castling_rook(color, wing))
    });
    let castling = (768..).zip(rights).filter_map(|(index, rook)| rook.and(Some(index)));
    let en_passant = en_passant_file(position).map(|file| 772 + usize::from(file));
    let turn = (position.turn() == Color::White).then_some(780);
    men.chain(castling)
        .chain(en_passant)
        .chain(turn)
        .fold(0, |key, index| key ^ u64::from_be_bytes(NUMBERS[index]))
}

/// The file of a pawn that has just moved two squares and landed beside an enemy pawn. The format
/// counts it even if that pawn is pinned.
fn en_passant_file(position: &Position) -> Option<u8> {
    let attacked = attacks::pawns(position.turn(), position.pieces(position.turn(), Role::Pawn));
    position.passed_square().filter(|&square| attacked.contains(square)).map(Square::file)
}
