//! The policy's definition: where each weight lies, and which of them make up a move's gain.

use fearless_simd::dispatch;

use super::features::{CONTROLS, Controls, KEY_MAN_KINDS, KeyMan};
use crate::chess::{AttackMaps, Move, Position};
use crate::cpu;
use crate::eval::network::shape::{INPUTS, Perspective};

/// The pair weights come first. Each of the network's inputs has a row, by role and square.
pub const PAIR_ROW: usize = 6 * 64;
/// By role and the control of the target.
pub const ARRIVALS: usize = INPUTS * PAIR_ROW;
/// By role and the control of the origin.
pub const DEPARTURES: usize = ARRIVALS + 6 * CONTROLS;
/// Each kind of key man has a row: for each role that comes to reach it, then `BROKEN`, then `PRESENT`.
pub const KEY_MEN: usize = DEPARTURES + 6 * CONTROLS;
/// For moving a man that reaches it now.
pub const BROKEN: usize = 6;
/// For every move of a position that has such a man.
pub const PRESENT: usize = 7;
pub const KEY_MAN_ROW: usize = 8;
/// The number of weights. Each is one byte, in centipawns.
pub const WEIGHTS: usize = KEY_MEN + KEY_MAN_KINDS * KEY_MAN_ROW;

/// For a pair weight: the piece and square of the other man, and the role and square of the mover.
pub fn pair_parts(weight: usize) -> Option<[(usize, usize); 2]> {
    (weight < ARRIVALS)
        .then(|| [weight / PAIR_ROW, weight % PAIR_ROW].map(|man| (man / 64, man % 64)))
}

/// The terms of the gains in one position.
pub struct Terms<'a> {
    position: &'a Position,
    perspective: Perspective,
    /// Where the row of each man begins.
    pair_rows: Vec<usize>,
    controls: Controls,
    key_men: Vec<KeyMan>,
}

impl<'a> Terms<'a> {
    /// Looks `position` over.
    pub fn new(position: &'a Position) -> Self {
        let maps = AttackMaps::of(position);
        let side = &maps.side(position, position.turn());
        let perspective = Perspective::new(position, position.turn());
        let row = |(square, piece)| perspective.input(piece, square) * PAIR_ROW;
        let controls = dispatch!(cpu::level(), simd => Controls::new(simd, side));
        let key_men =
            KeyMan::men(side).into_iter().map(|man| KeyMan::new(side, &controls, man)).collect();
        Self {
            position,
            perspective,
            pair_rows: position.men().map(row).collect(),
            controls,
            key_men,
        }
    }

    /// Visits each weight in the gain of a quiet move, with its sign.
    #[inline(always)]
    pub fn for_each(&self, mv: Move, mut visit: impl FnMut(usize, i8)) {
        let role = self.position.mover(mv).role() as usize;
        for row in &self.pair_rows {
            visit(row + role * 64 + self.perspective.place(mv.to()), 1);
            visit(row + role * 64 + self.perspective.place(mv.from()), -1);
        }
        visit(ARRIVALS + role * CONTROLS + self.controls.of(mv.to()), 1);
        visit(DEPARTURES + role * CONTROLS + self.controls.of(mv.from()), 1);
        for key_man in &self.key_men {
            let row = KEY_MEN + key_man.kind * KEY_MAN_ROW;
            visit(row + PRESENT, 1);
            if key_man.squares[role].contains(mv.to()) {
                visit(row + role, 1);
            }
            if key_man.attackers.contains(mv.from()) {
                visit(row + BROKEN, 1);
            }
        }
    }
}
