//! The order of quiet moves: by history, by the policy, and by whether they give check.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask16x32};

use super::context::Context;
use super::history::{COARSE, History};
use super::policy::Gains;
use super::queue::Queue;
use crate::chess::{Bitboard, Move, Piece, Position, Role};
use crate::search::tunables;

/// Adds every quiet move to `queue`. Most of a history score depends only on the role and the
/// target, so that part is worked out for the whole board at once.
#[inline(always)]
pub fn add_all<S: Simd>(
    simd: S,
    queue: &mut Queue,
    position: &Position,
    history: &History,
    context: &Context,
    gains: &Gains,
) {
    let scores = history.quiet_scores(position, context);
    let check_bonus = (tunables::check_bonus() >> COARSE) as i16;
    let mut arrivals = [[0; 64]; 6];
    for role in Role::ALL {
        if position.pieces(position.turn(), role).is_empty() {
            continue;
        }
        let safe_checks = context.checking_squares[role as usize] & !context.threats;
        for first in [0, 32] {
            let total = scores.of_arrivals(simd, Piece::new(position.turn(), role), first)
                + on_each(simd, safe_checks, first, check_bonus);
            total.store_slice(&mut arrivals[role as usize][first..][..32]);
        }
    }
    position.for_each_quiet_move(
        context.threats,
        #[inline(always)]
        |mv| {
            let arrival = arrivals[position.mover(mv).role() as usize][mv.to().index()];
            queue.push(
                mv,
                arrival + (scores.main(mv) >> COARSE) + policy_score(position, gains, mv),
            );
        },
    );
}

/// Adds every quiet way out of check. They are too few to be worth scoring the whole board for.
#[inline(always)]
pub fn add_evasions(queue: &mut Queue, position: &Position, history: &History, context: &Context) {
    let scores = history.quiet_scores(position, context);
    position.for_each_quiet_move(
        context.threats,
        #[inline(always)]
        |mv| queue.push(mv, (scores.of(mv) >> COARSE) as i16),
    );
}

/// Adds only the quiet moves that end on one of the `squares` given for their role.
#[inline(always)]
pub fn add_aimed(
    queue: &mut Queue,
    position: &Position,
    history: &History,
    context: &Context,
    gains: Option<&Gains>,
    squares: &[Bitboard; 6],
) {
    let scores = history.quiet_scores(position, context);
    position.for_each_quiet_move_to(
        squares,
        #[inline(always)]
        |mv| {
            let by_policy =
                if let Some(gains) = gains { policy_score(position, gains, mv) } else { 0 };
            queue.push(mv, (scores.of(mv) >> COARSE) as i16 + by_policy);
        },
    );
}

/// What the policy adds to a move's score, made [`COARSE`]. It is limited so that the sum fits.
#[inline(always)]
fn policy_score(position: &Position, gains: &Gains, mv: Move) -> i16 {
    const LIMIT: i32 = 11_000;
    let points = (gains.of(position, mv) - gains.present) * tunables::order_gain()
        + gains.of_contacts(position, mv) * tunables::order_contacts();
    (points >> COARSE).clamp(-LIMIT, LIMIT) as i16
}

/// For 32 squares from `first`: `points` on those among `squares`, and zero on the others.
#[inline(always)]
fn on_each<S: Simd>(simd: S, squares: Bitboard, first: usize, points: i16) -> i16x32<S> {
    mask16x32::from_bitmask(simd, squares.0 >> first)
        .select(i16x32::splat(simd, points), i16x32::splat(simd, 0))
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::chess::MoveKind;
    use crate::pages::Paged;
    use crate::search::ordering::context::PieceTo;
    use crate::search::ordering::outlook::Outlook;
    use crate::{Random, cpu};

    fn drained<S: Simd>(simd: S, fill: impl FnOnce(&mut Queue)) -> Vec<Move> {
        let mut queue = Queue::new();
        fill(&mut queue);
        queue.close(simd);
        std::iter::from_fn(|| queue.pop(simd)).collect()
    }

    /// The definition of a move's score, one move at a time.
    fn plain_score(
        position: &Position,
        history: &History,
        context: &Context,
        gains: &Gains,
        mv: Move,
    ) -> i32 {
        let is_safe_check =
            context.is_direct_check(position, mv) && !context.threats.contains(mv.to());
        history.quiet_scores(position, context).of(mv)
            + (i32::from(policy_score(position, gains, mv)) << COARSE)
            + tunables::check_bonus() * i32::from(is_safe_check)
    }

    #[test]
    fn the_quiet_moves_and_the_checks_come_whole_and_in_order_with_every_instruction_set() {
        const ROUNDING: i32 = 7 << COARSE;
        let mut random = Random::new(1);
        let mut history = Paged::<History>::new().unwrap();
        for plies in 0..600 {
            let start = Position::chess960(plies, plies);
            let Some(position) = &start.after_random_moves(plies % 150, &mut random) else {
                continue;
            };
            let mut quiet = position.legal_moves();
            let earlier = quiet.first().map_or(PieceTo::NONE, |&mv| PieceTo::of(position, mv));
            let context = &Context::new(position, [earlier; 3]);
            quiet.retain(|&mv| position.is_quiet(mv));
            quiet.sort_by_key(|mv| mv.bits());
            for &mv in &quiet {
                history.reward_quiet(position, context, mv, random.below(16_000) as i32 - 8000);
            }
            let mut checks = quiet.clone();
            checks.retain(|&mv| {
                mv.kind() != MoveKind::Castle && context.is_direct_check(position, mv)
            });

            for (name, level) in cpu::available() {
                let gains = &dispatch!(level, simd => Outlook::new(simd, position)).gains;
                let mut found = dispatch!(level, simd => [
                    drained(simd, |queue| add_all(simd, queue, position, &history, context, gains)),
                    drained(simd, |queue| add_aimed(queue, position, &history, context, None, &context.checking_squares)),
                ]);
                let score = |&mv: &Move| plain_score(position, &history, context, gains, mv);
                assert!(found[0].is_sorted_by(|a, b| score(a) + ROUNDING >= score(b)), "{name}");
                let by_history = |&mv: &Move| history.quiet_scores(position, context).of(mv);
                assert!(found[1].iter().rev().is_sorted_by_key(|mv| by_history(mv) >> COARSE));
                found.iter_mut().for_each(|moves| moves.sort_by_key(|mv| mv.bits()));
                assert_eq!(found, [quiet.as_slice(), &checks], "{name}");
            }
        }
    }
}
