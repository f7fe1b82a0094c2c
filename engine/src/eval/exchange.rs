//! Static exchange evaluation (SEE): what a move wins if both sides go on capturing on its square
//! while it pays.

use super::value;
use crate::chess::{Bitboard, Color, Move, MoveKind, Position, Role, attacks};

/// Whether a legal move wins at least `threshold` centipawns, each side recapturing with its
/// cheapest man.
///
/// Of pins it knows only those on the mover's men, and it ignores promotions among the recaptures.
#[inline(always)]
pub fn exchange_gains(position: &Position, mv: Move, threshold: i32) -> bool {
    exchange_gains_under(Bitboard::FULL, position, mv, threshold)
}

/// The same, more quickly for a caller that knows the opponent attacks only squares of `threats`.
#[inline(always)]
pub fn exchange_gains_under(
    threats: Bitboard,
    position: &Position,
    mv: Move,
    threshold: i32,
) -> bool {
    if mv.kind() == MoveKind::Castle {
        return threshold <= 0;
    }
    let mover = position.mover(mv).role();
    let arrived = mv.promotion().unwrap_or(mover);
    let best_case =
        position.victim(mv).map_or(0, value) + value(arrived) - value(mover) - threshold;
    // A slider may also recapture through a square that the move empties.
    let is_safe =
        (threats & (mv.from().bit() | mv.to().bit() | mv.victim_square().bit())).is_empty();
    if (best_case < 0) | (best_case >= value(arrived)) | is_safe {
        return best_case >= 0;
    }
    withstands_recaptures(position, mv, value(arrived) - best_case - 1)
}

/// The rest of the exchange. If the side that is to capture does not, the threshold is decided
/// against it. If it does, it is `surplus` centipawns on its own side of the threshold, until its
/// man is taken in turn.
#[inline(never)]
fn withstands_recaptures(position: &Position, mv: Move, mut surplus: i32) -> bool {
    let us = position.turn();
    let square = mv.to();
    let pinned_elsewhere = position.pinned() & !attacks::ray_through(position.king(us), square);
    let mut occupied = position.occupied() & !(mv.from().bit() | mv.victim_square().bit());
    let mut attackers = position.attackers(Color::White, square, occupied)
        | position.attackers(Color::Black, square, occupied);
    let mut side = !us;
    loop {
        attackers &= occupied & !pinned_elsewhere;
        let Some((role, capturer)) = cheapest(position, attackers & position.side(side)) else {
            return side != us;
        };
        if role == Role::King && (attackers & position.side(!side)).any() {
            return side != us;
        }
        if surplus >= value(role) {
            return side == us;
        }
        occupied ^= capturer;
        attackers |= attacks::bishop(square, occupied) & position.diagonal_sliders()
            | attacks::rook(square, occupied) & position.straight_sliders();
        side = !side;
        surplus = value(role) - surplus - 1;
    }
}

#[inline(always)]
fn cheapest(position: &Position, men: Bitboard) -> Option<(Role, Bitboard)> {
    men.first()?;
    Role::ALL.into_iter().find_map(|role| Some((role, (men & position.role(role)).first()?.bit())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::notation::{coordinate, fen};

    #[test]
    fn exchanges_come_out_at_the_piece_values() {
        for (fen, text, gain) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w", "d1d5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w", "d1d5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "d2d5", -400),
            ("4k3/8/4p3/3n4/4P3/8/8/3RK3 w", "e4d5", 300),
            ("4k3/3p4/8/8/8/8/3R4/3RK3 w", "d2d7", 100),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 100),
            ("7r/P3k3/8/8/8/8/8/4K3 w", "a7a8q", -100),
            ("4k3/8/4p3/8/8/2N5/8/4K3 w", "c3d5", -300),
        ] {
            let position = fen::read(fen, Variant::Standard).unwrap().position;
            let mv = coordinate::read(&position, text).unwrap();
            assert!(
                exchange_gains(&position, mv, gain) && !exchange_gains(&position, mv, gain + 1),
                "{fen}"
            );
        }
    }
}
