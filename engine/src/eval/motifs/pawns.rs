//! Each pawn's state, weak pawns and passed pawns.

use super::any;
use super::families::{PASSER_KINGS, PASSER_PATH, PASSER_RACE, PAWN_STATE, WEAK_PAWNS};
use crate::chess::{Bitboard, Role, Side, Square, attacks};
use crate::eval::network::shape::Perspective;

impl Side<'_> {
    /// The square ahead of a pawn is free (0), is free and guarded by a pawn of ours (1), or has a
    /// piece (2) or a pawn (3) on it.
    #[inline(always)]
    pub(super) fn each_pawn(&self, visit: &mut impl FnMut(usize)) {
        let Self { position, us, ours, theirs, .. } = *self;
        let perspective = Perspective::new(position, us);
        let behind = |squares: Bitboard| squares.offset(-us.forward());
        let blocked = behind(position.occupied());
        let by_pawn =
            behind(position.role(Role::Pawn) | ours.by(Role::Pawn) & !position.occupied());
        for pawn in self.our(Role::Pawn) {
            let is_in = |squares: Bitboard| usize::from(squares.contains(pawn));
            let place = perspective.place(pawn);
            visit(PAWN_STATE.motif([
                place / 8 - 1,
                place % 8,
                is_in(theirs.all) + is_in(theirs.twice),
                is_in(ours.all) + is_in(ours.by(Role::Pawn)),
                2 * is_in(blocked) + is_in(by_pawn),
            ]));
        }
    }

    #[inline(always)]
    pub(super) fn weak_pawns(&self) -> usize {
        let Self { ours, theirs, .. } = *self;
        let weak = self.our(Role::Pawn) & theirs.all & !ours.by(Role::Pawn);
        let bishops = self.position.role(Role::Bishop);
        let are_opposite = (bishops.len() == 2)
            & ((bishops & Bitboard::LIGHT).len() == 1)
            & (self.our(Role::Bishop).len() == 1);
        WEAK_PAWNS.motif([
            (weak & !ours.all).len(),
            (weak & ours.all).len(),
            any(weak & theirs.twice & ours.all & !ours.twice),
            are_opposite.into(),
        ])
    }

    #[inline(always)]
    pub(super) fn each_passer(&self, visit: &mut impl FnMut(usize)) {
        let Self { position, us, ours, theirs, .. } = *self;
        for pawn in self.our(Role::Pawn) & self.passed_squares() {
            let rank = usize::from(pawn.seen_by(us).rank()) - 1;
            let stop = pawn.offset(us.forward());
            let goal = Square::new(pawn.file(), us.rank(7));
            let path = attacks::between(pawn, goal) | goal.bit();
            let distance = |color, square| usize::from(position.king(color).distance(square));
            visit(PASSER_PATH.motif([
                rank,
                any(stop.bit() & position.occupied()),
                any(stop.bit() & theirs.all),
                any(stop.bit() & ours.all),
                any(path & (theirs.all | position.side(!us))),
            ]));
            visit(PASSER_KINGS.motif([rank, distance(us, stop), distance(!us, stop)]));
            visit(PASSER_RACE.motif([
                rank,
                position.has_pieces(!us).into(),
                any(path & position.occupied()),
                any(pawn.bit() & ours.all),
                distance(!us, goal),
            ]));
        }
    }
}
