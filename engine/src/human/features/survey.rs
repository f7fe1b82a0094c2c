//! Attack maps, hanging men and pawn structure: what a player takes in at a glance.

use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};
use crate::eval::value;
use crate::human::exchange;

/// One side's share of a [`Survey`].
#[derive(Clone, Copy, Default)]
pub struct Camp {
    /// Its men, but for the king.
    pub men: Bitboard,
    /// The squares that it attacks.
    pub attacks: Bitboard,
    /// The squares that it attacks twice or more.
    pub attacks_twice: Bitboard,
    /// For each role, the squares that such men attack.
    pub attacks_by: [Bitboard; 6],
    /// The squares that its pieces can go to, counted once for each piece.
    pub mobility: i32,
    /// Its attacks on the squares round the other king.
    pub king_pressure: i32,
    /// Its men that can be taken at a profit.
    pub hanging: Bitboard,
    /// The two greatest such profits.
    pub worst_losses: [i32; 2],
    /// Its men that are pinned to the king or the queen.
    pub pinned: Bitboard,
    /// Its passed pawns.
    pub passed: Bitboard,
    /// Its doubled pawns and its isolated ones, counted together.
    pub weak_pawns: i32,
}

/// Both sides of a position, seen by the player who is choosing a move.
pub struct Survey {
    pub ours: Camp,
    pub theirs: Camp,
    /// What the opponent of the man on each square would win by taking it.
    losses: [i16; 64],
}

impl Survey {
    pub fn new(position: &Position, us: Color) -> Self {
        let mut ours = Camp::new(position, us);
        let mut theirs = Camp::new(position, !us);
        let mut losses = [0; 64];
        ours.find_hanging(position, theirs.attacks, &mut losses);
        theirs.find_hanging(position, ours.attacks, &mut losses);
        Self { ours, theirs, losses }
    }

    /// What the man on `square` stands to lose in an exchange there.
    pub fn loss(&self, square: Square) -> i32 {
        self.losses[square.index()].into()
    }

    /// The most that one of `men` stands to lose.
    pub fn worst_loss(&self, men: Bitboard) -> i32 {
        men.into_iter().map(|square| self.loss(square)).max().unwrap_or(0)
    }
}

impl Camp {
    fn new(position: &Position, color: Color) -> Self {
        let side = position.side(color);
        let pawns = position.pieces(color, Role::Pawn);
        let king_zone = attacks::king(position.king(!color));
        let mut camp = Self {
            men: side & !position.role(Role::King),
            attacks: attacks::pawns(color, pawns),
            pinned: pinned(position, color),
            passed: pawns & !pawn_reach(position, !color),
            weak_pawns: weak_pawns(pawns),
            ..Self::default()
        };
        camp.attacks_by[Role::Pawn as usize] = camp.attacks;
        for square in side & !pawns {
            let Some(piece) = position.piece_on(square) else { continue };
            let reach = attacks::of(piece, square, position.occupied());
            camp.attacks_twice |= camp.attacks & reach;
            camp.attacks |= reach;
            camp.attacks_by[piece.role() as usize] |= reach;
            camp.mobility += count(reach & !side);
            camp.king_pressure += count(reach & king_zone);
        }
        camp
    }

    fn find_hanging(&mut self, position: &Position, attacked: Bitboard, losses: &mut [i16; 64]) {
        for square in self.men & attacked {
            let Some(piece) = position.piece_on(square) else { continue };
            let prize = value(piece.role());
            let loss = exchange::gain(position, !piece.color(), square, prize, position.occupied());
            if loss > 0 {
                let [worst, second] = self.worst_losses;
                self.worst_losses = [worst.max(loss), second.max(worst.min(loss))];
                self.hanging |= square.bit();
                losses[square.index()] = loss as i16;
            }
        }
    }

    /// The squares that it attacks with a man worth less than `role`.
    pub fn attacks_by_less_than(&self, role: Role) -> Bitboard {
        let cheaper =
            Role::ALL.into_iter().filter(|&by| exchange::price(by) < exchange::price(role));
        cheaper.fold(Bitboard::EMPTY, |all, by| all | self.attacks_by[by as usize])
    }

    /// The squares from which it could check the other king without being taken.
    pub fn safe_checks(&self, position: &Position, color: Color, enemy: &Self) -> Bitboard {
        let king = position.king(!color);
        let diagonal = attacks::bishop(king, position.occupied());
        let straight = attacks::rook(king, position.occupied());
        let [_, knights, bishops, rooks, queens, _] = self.attacks_by;
        let checks = attacks::knight(king) & knights
            | diagonal & (bishops | queens)
            | straight & (rooks | queens);
        let held_by_king_alone = attacks::king(king) & !enemy.attacks_twice & self.attacks_twice;
        checks & !position.side(color) & (!enemy.attacks | held_by_king_alone)
    }

    /// The safe squares from which one of its knights would fork two of king, queen and rooks.
    pub fn knight_forks(&self, position: &Position, color: Color, enemy: &Self) -> Bitboard {
        let prey =
            position.side(!color) & (position.straight_sliders() | position.role(Role::King));
        let mut once = Bitboard::EMPTY;
        let mut twice = Bitboard::EMPTY;
        for square in prey {
            twice |= once & attacks::knight(square);
            once |= attacks::knight(square);
        }
        twice & self.attacks_by[Role::Knight as usize] & !position.side(color) & !enemy.attacks
    }
}

/// The number of squares, as a feature.
pub fn count(squares: Bitboard) -> i32 {
    squares.len() as i32
}

/// The squares that a side's pawns could ever stand on or attack by advancing.
fn pawn_reach(position: &Position, color: Color) -> Bitboard {
    let pawns = position.pieces(color, Role::Pawn);
    (pawns | attacks::pawns(color, pawns)).fill_forward(color)
}

fn weak_pawns(pawns: Bitboard) -> i32 {
    let files = pawns.fill_forward(Color::Black).0 as u8;
    let isolated = files & !(files << 1 | files >> 1);
    count(pawns) - files.count_ones() as i32 + isolated.count_ones() as i32
}

fn pinned(position: &Position, color: Color) -> Bitboard {
    let royals = position.side(color) & (position.role(Role::King) | position.role(Role::Queen));
    let mut pinned = Bitboard::EMPTY;
    for royal in royals {
        let mut snipers = attacks::bishop_rays(royal) & position.diagonal_sliders()
            | attacks::rook_rays(royal) & position.straight_sliders();
        if royal != position.king(color) {
            snipers &= !position.role(Role::Queen);
        }
        for sniper in snipers & position.side(!color) {
            let screens = attacks::between(royal, sniper) & position.occupied();
            if !screens.has_several() {
                pinned |= screens & position.side(color);
            }
        }
    }
    pinned
}
