//! Forks, pins, and attacks to come.

use super::any;
use super::families::{COMING_ATTACKS, PIN};
use crate::chess::{Bitboard, Role, Side, attacks};

impl Side<'_> {
    #[inline(always)]
    pub(super) fn coming_attacks(&self) -> usize {
        let Self { position, us, ours, theirs, .. } = *self;
        let occupied = position.occupied();
        let vacant = !position.side(us);
        let forks = self.forking_squares() & ours.by(Role::Knight) & vacant;

        let (mut by_minor, mut by_rook) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let backed = vacant & ours.twice & !theirs.twice;
        for queen in self.their(Role::Queen) {
            let lines = self.maps.reach(queen) & backed;
            by_minor |= attacks::knight(queen) & ours.by(Role::Knight) & vacant & !theirs.all
                | lines & attacks::bishop_rays(queen) & ours.by(Role::Bishop);
            by_rook |= lines & attacks::rook_rays(queen) & ours.by(Role::Rook);
        }

        let step = self.our(Role::Pawn).offset(us.forward()) & !occupied;
        let leap = (step & Bitboard::rank(us.rank(2))).offset(us.forward()) & !occupied;
        let pushes = (step | leap) & !theirs.by(Role::Pawn) & (ours.all | !theirs.all);
        COMING_ATTACKS.motif([
            any(forks) + any(forks & !theirs.all),
            any(by_minor),
            any(by_rook),
            any(attacks::pawns(us, pushes & !Bitboard::BACK_RANKS) & self.pieces(!us)),
            any(self.queen_forks()),
        ])
    }

    /// The squares from which a knight would attack two men that it could win.
    #[inline(always)]
    fn forking_squares(&self) -> Bitboard {
        let targets = self.their(Role::King)
            | self.their(Role::Queen)
            | self.their(Role::Rook)
            | self.their(Role::Bishop) & !self.theirs.all;
        let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for target in targets {
            twice |= once & attacks::knight(target);
            once |= attacks::knight(target);
        }
        twice
    }

    /// The safe checks by a queen that would also attack a loose piece.
    #[inline(always)]
    fn queen_forks(&self) -> Bitboard {
        let Self { position, us, ours, theirs, .. } = *self;
        let occupied = position.occupied();
        let lines = |square| attacks::bishop(square, occupied) | attacks::rook(square, occupied);
        let checks = (theirs.king_diagonals | theirs.king_lines)
            & ours.by(Role::Queen)
            & !position.side(us)
            & !theirs.all;
        let mut forks = Bitboard::EMPTY;
        if checks.any() {
            for loose in self.pieces(!us) & !theirs.all {
                forks |= checks & lines(loose);
            }
        }
        forks
    }

    /// A screen of our own is pinned, and one of theirs can move with a discovered attack.
    #[inline(always)]
    pub(super) fn each_pin(&self, visit: &mut impl FnMut(usize)) {
        let Self { position, us, ours, theirs, .. } = *self;
        let queens = position.role(Role::Queen);
        for target in self.our(Role::King) | self.our(Role::Queen) {
            let aimed = attacks::bishop_rays(target) & position.diagonal_sliders()
                | attacks::rook_rays(target) & position.straight_sliders();
            for pinner in aimed & position.side(!us) {
                let screens = attacks::between(target, pinner) & position.occupied();
                if screens.len() == 1
                    && let Some(screen) = position.piece_on(screens.lowest())
                {
                    visit(PIN.motif([
                        any(queens & target.bit()),
                        any(queens & pinner.bit()),
                        any(screens & position.side(us)),
                        screen.role() as usize,
                        any(screens & theirs.twice),
                        any(screens & theirs.by(Role::Pawn)),
                        any(ours.all & pinner.bit()),
                    ]));
                }
            }
        }
    }
}
