//! King and rook against king and knight (KRKN), from the bitbase that `build/krkn.rs` makes. The
//! knight is usually safe, but hunting it down can take 27 moves, which no search sees.

use crate::chess::{Color, Position, Role};

/// By the rook's king, the rook, the knight and whether that side is to move: where its king loses.
static LOSSES: &[[u8; 8]] = include_bytes!(concat!(env!("OUT_DIR"), "/krkn.bin")).as_chunks().0;

/// The side that has the rook and whether it wins, if this is that ending.
#[inline(always)]
pub fn probe(position: &Position) -> Option<(Color, bool)> {
    if position.occupied().len() != 4 {
        return None;
    }
    let rook = position.role(Role::Rook).first()?;
    let owner = position.piece_on(rook)?.color();
    let knight = position.pieces(!owner, Role::Knight).first()?;
    let king = position.king(owner);
    let mirror = 7 * usize::from(king.file() >= 4) + 56 * usize::from(king.rank() >= 4);
    let [king, rook, knight, prey] =
        [king, rook, knight, position.king(!owner)].map(|square| square.index() ^ mirror);
    let place = ((4 * (king / 8) + king % 8) * 64 + rook) * 64 + knight;
    let losses = LOSSES[2 * place + usize::from(position.turn() != owner)];
    Some((owner, u64::from_le_bytes(losses) >> prey & 1 == 1))
}
