//! King and pawn against king (KPK), from the bitbase that `build/kpk.rs` makes.

use super::BOOK_WIN;
use crate::chess::{Position, Role, Square};

const PER_PAWN_STEP: i32 = 40;

/// By the pawn, its king and whether the other side is to move: where the bare king loses.
static WINS: [[[u64; 2]; 64]; 24] = include!(concat!(env!("OUT_DIR"), "/kpk.rs"));

/// The whole evaluation for the side to move, if this is that ending.
#[inline(always)]
pub fn evaluation(position: &Position) -> Option<i32> {
    if position.occupied().len() != 3 {
        return None;
    }
    let pawn = position.role(Role::Pawn).first()?;
    let owner = position.piece_on(pawn)?.color();
    let mirror = if pawn.file() < 4 { 0 } else { 7 };
    let [pawn, king, bare_king] = [pawn, position.king(owner), position.king(!owner)]
        .map(|square| Square::from_index(square.seen_by(owner).index() ^ mirror));
    let is_defending = position.turn() != owner;
    let place = usize::from(4 * (pawn.rank() - 1) + pawn.file());
    let wins = WINS[place][king.index()][usize::from(is_defending)] >> bare_king.index() & 1 == 1;
    let lead = if wins { BOOK_WIN + PER_PAWN_STEP * i32::from(pawn.rank()) } else { 0 };
    Some(if is_defending { -lead } else { lead })
}
