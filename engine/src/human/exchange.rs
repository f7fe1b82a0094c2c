//! Static exchange evaluation (SEE) for the model alone, so that the search is free to change its
//! own.

use crate::chess::{Bitboard, Color, Move, Position, Role, Square};
use crate::eval::value;

/// The piece values, with a king that no exchange can give up.
pub fn price(role: Role) -> i32 {
    if role == Role::King { 10_000 } else { value(role) }
}

/// The least valuable of `men`.
pub fn cheapest(position: &Position, men: Bitboard) -> Option<(Role, Square)> {
    men.first()?;
    Role::ALL.into_iter().find_map(|role| Some((role, (men & position.role(role)).first()?)))
}

/// What `side` wins by capturing a man worth `prize` on `square`, or nothing if it does better not
/// to. Only the men in `occupied` count, and pins are ignored.
pub fn gain(
    position: &Position,
    side: Color,
    square: Square,
    prize: i32,
    occupied: Bitboard,
) -> i32 {
    let attackers = position.attackers(side, square, occupied) & occupied;
    let Some((role, from)) = cheapest(position, attackers) else { return 0 };
    (prize - gain(position, !side, square, price(role), occupied ^ from.bit())).max(0)
}

/// Whether a capture or promotion loses material.
pub fn loses(position: &Position, mv: Move) -> bool {
    let won = position.victim(mv).map_or(0, value);
    let staked = value(position.mover(mv).role());
    let occupied = position.occupied() ^ mv.from().bit();
    won < staked && won < gain(position, !position.turn(), mv.to(), staked, occupied)
}
