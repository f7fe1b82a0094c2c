//! The gains of all of a position's quiet moves, summed a whole board at a time.

use arrayvec::ArrayVec;
use fearless_simd::i8x64;
use fearless_simd::prelude::*;

use super::features::{CONTROLS, Controls, KeyMan, add_on};
use super::terms::{
    ARRIVALS, BROKEN, DEPARTURES, KEY_MAN_ROW, KEY_MEN, PAIR_ROW, PRESENT, WEIGHTS,
};
use crate::chess::{Move, Position, Side};
use crate::eval::network::shape::Perspective;
use crate::memory::prefetch;

/// Puts each board of weights in one cache line.
#[repr(align(64))]
struct Aligned([u8; WEIGHTS]);

static EMBEDDED: Aligned =
    Aligned(*include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/portcullis.policy")));

#[inline(always)]
fn weights() -> &'static [i8; WEIGHTS] {
    bytemuck::cast_ref(&EMBEDDED.0)
}

/// A number for each square. Sums stop at the ends of its range.
type Board = [i8; 64];

#[repr(C, align(64))]
pub struct Gains {
    /// By role, the worth of standing on each square, as `perspective` places it.
    pairs: [Board; 6],
    /// By role, the worth of the key men that it would reach from each square.
    made: [Board; 6],
    /// The worth of ceasing to reach those that the man on each square reaches now.
    broken: Board,
    controls: Controls,
    perspective: Perspective,
    /// The part of the gain that all moves share.
    pub present: i32,
}

impl Gains {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, side: &Side) -> Self {
        let zero = i8x64::splat(simd, 0);
        let controls = Controls::new(simd, side);
        let perspective = Perspective::new(side.position, side.us);
        // The rows of the pairs come from memory while the key men are worked out.
        let mut rows = ArrayVec::<&[i8; PAIR_ROW], 64>::new();
        for (square, piece) in side.position.men() {
            let row = &weights().as_chunks().0[perspective.input(piece, square)];
            for role in 0..6 {
                prefetch(&row[64 * role]);
            }
            rows.push(row);
        }
        let (mut made, mut broken, mut present) = ([zero; 6], zero, 0);
        for man in KeyMan::men(side) {
            let key_man = KeyMan::new(side, &controls, man);
            let row = &weights()[KEY_MEN + key_man.kind * KEY_MAN_ROW..][..KEY_MAN_ROW];
            for (role, sums) in made.iter_mut().enumerate() {
                *sums = add_on(simd, *sums, key_man.squares[role], row[role]);
            }
            broken = add_on(simd, broken, key_man.attackers, row[BROKEN]);
            present += i32::from(row[PRESENT]);
        }
        let mut pairs = [zero; 6];
        for row in &rows {
            for (sums, board) in pairs.iter_mut().zip(row.as_chunks::<64>().0) {
                *sums = sums.saturating_add(i8x64::from_slice(simd, board));
            }
        }
        let (pairs, made) = (pairs.map(Board::from), made.map(Board::from));
        Self { pairs, made, broken: broken.into(), controls, perspective, present }
    }

    /// The gain of a quiet move.
    #[inline(always)]
    pub fn of(&self, position: &Position, mv: Move) -> i32 {
        let role = position.mover(mv).role() as usize;
        let (from, to) = (mv.from(), mv.to());
        self.present + i32::from(self.pairs[role][self.perspective.place(to)])
            - i32::from(self.pairs[role][self.perspective.place(from)])
            + i32::from(weights()[ARRIVALS + role * CONTROLS + self.controls.of(to)])
            + i32::from(weights()[DEPARTURES + role * CONTROLS + self.controls.of(from)])
            + self.of_attacks(position, mv)
            + i32::from(self.broken[from.index()])
    }

    /// The part of that which comes of the men that it would attack and defend.
    #[inline(always)]
    pub fn of_attacks(&self, position: &Position, mv: Move) -> i32 {
        self.made[position.mover(mv).role() as usize][mv.to().index()].into()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::chess::{AttackMaps, Variant};
    use crate::notation::fen;
    use crate::search::policy::Terms;
    use crate::{Random, cpu};

    /// Each quiet move with its gain, on which every instruction set must agree.
    fn gains(position: &Position) -> Vec<(Move, i32)> {
        let maps = AttackMaps::of(position);
        let side = &maps.side(position, position.turn());
        let mut verdicts = cpu::available().into_iter().map(|(_, level)| {
            let gains = dispatch!(level, simd => Gains::new(simd, side));
            let quiet = position.legal_moves().into_iter().filter(|&mv| position.is_quiet(mv));
            quiet.map(|mv| (mv, gains.of(position, mv))).collect::<Vec<_>>()
        });
        let first = verdicts.next().unwrap();
        assert!(verdicts.all(|other| other == first));
        first
    }

    #[test]
    fn a_gain_is_the_sum_of_its_terms_unless_a_byte_overflows() {
        let mut random = Random::new(1);
        let (mut moves, mut exact) = (0, 0);
        for plies in 0..600 {
            let start = Position::chess960(plies, plies);
            let Some(position) = &start.after_random_moves(plies % 150, &mut random) else {
                continue;
            };
            let terms = Terms::new(position);
            for (mv, gain) in gains(position) {
                let mut sum = 0;
                terms.for_each(mv, |weight, sign| {
                    sum += i32::from(weights()[weight]) * i32::from(sign)
                });
                moves += 1;
                exact += usize::from(gain == sum);
            }
        }
        assert!(moves > 10_000 && exact > moves * 99 / 100, "{exact} of {moves}");
    }

    #[test]
    fn the_embedded_policy_prefers_the_natural_move_for_either_side() {
        let fork = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/R5K1 w";
        let opening = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b";
        let attacked = "rnbqkb1r/pppppppp/5n2/4P3/8/8/PPPP1PPP/RNBQKBNR b";
        for (case, position, better, worse) in [
            ("a fork", fork, "d5c7", "d5e3"),
            ("a safe square", fork, "d5c3", "d5b6"),
            ("a defence", opening, "b8c6", "b8a6"),
            ("development", opening, "g8f6", "e8e7"),
            ("a flight", attacked, "f6d5", "a7a6"),
        ] {
            let gains = gains(&fen::read(position, Variant::Standard).unwrap().position);
            let gain = |name| {
                gains.iter().find(|(mv, _)| format!("{}{}", mv.from(), mv.to()) == name).unwrap().1
            };
            assert!(gain(better) > gain(worse) + 15, "{case}: {} {}", gain(better), gain(worse));
        }
    }
}
