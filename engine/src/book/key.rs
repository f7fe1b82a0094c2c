//! The hash by which the Polyglot format names a position.

use crate::chess::{Color, Position, Wing};

/// The format's 781 fixed numbers, big-endian: 768 for men on squares, 4 for castling, 8 for en
/// passant, 1 for the turn.
const NUMBERS: &[[u8; 8]] = include_bytes!("keys.bin").as_chunks().0;

/// The format counts an en-passant capture even if it is illegal, which `Position` does not record.
/// So the caller gives the file on which one seems possible.
pub fn key(position: &Position, en_passant_file: Option<u8>) -> u64 {
    let men = position.men().map(|(square, piece)| {
        64 * (2 * piece.role() as usize + usize::from(piece.color() == Color::White))
            + square.index()
    });
    let rights = Color::ALL.into_iter().flat_map(|color| {
        [Wing::King, Wing::Queen].map(|wing| position.castling_rook(color, wing))
    });
    let castling = (768..).zip(rights).filter_map(|(index, rook)| rook.and(Some(index)));
    let en_passant = en_passant_file.map(|file| 772 + usize::from(file));
    let turn = (position.turn() == Color::White).then_some(780);
    men.chain(castling)
        .chain(en_passant)
        .chain(turn)
        .fold(0, |key, index| key ^ u64::from_be_bytes(NUMBERS[index]))
}
