//! The order of quiet moves: by history, by the policy, and by whether they give check.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask16x32};

use super::Sources;
use super::history::COARSE;
use super::policy::Gains;
use super::queue::Queue;
use super::quiet_maps::QuietMaps;
use crate::chess::{self, AttackMaps, Bitboard, Move, Piece, Position, Role};
use crate::search::tunables;

/// A choice among the quiet moves. Each includes the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quiet {
    Checks,
    /// Checks and threats.
    Forcing,
    All,
}

impl Quiet {
    /// For each role, the targets of its checks, and of its threats if those are wanted.
    #[inline(always)]
    pub(super) fn targets(
        self,
        maps: &AttackMaps,
        quiet_maps: Option<&QuietMaps>,
    ) -> [Bitboard; 6] {
        let mut squares = maps.checking_squares;
        if let (Self::Forcing, Some(quiet_maps)) = (self, quiet_maps) {
            for (squares, threats) in squares.iter_mut().zip(quiet_maps.threatening_squares) {
                *squares |= threats;
            }
        }
        squares
    }
}

/// Fills `queue` with the quiet moves that are `wanted`, or in check with every quiet way out. It
/// works out the `quiet_maps` too, unless those are only checks or evasions.
#[inline(always)]
pub(super) fn generate<S: Simd>(
    simd: S,
    wanted: Quiet,
    queue: &mut Queue,
    quiet_maps: &mut Option<QuietMaps>,
    sources: Sources,
) {
    let Sources { position, maps, history, context } = sources;
    if !position.in_check() && wanted == Quiet::All {
        // The histories come from memory while the moves are generated.
        for role in Role::ALL {
            history
                .quiet_scores(position, context)
                .prefetch_arrivals(Piece::new(position.turn(), role));
        }
    }
    if !position.in_check() && wanted > Quiet::Checks {
        *quiet_maps = Some(QuietMaps::new(simd, position, maps));
    }
    queue.open();
    if position.in_check() || wanted == Quiet::All {
        position.for_each_mapped_move(maps, chess::Select::Quiet, |mv| queue.push(mv));
    } else {
        let targets = wanted.targets(maps, quiet_maps.as_ref());
        position.for_each_quiet_move_to(maps, &targets, |mv| queue.push(mv));
    }
    match quiet_maps.as_ref().map(|quiet_maps| &quiet_maps.gains) {
        Some(gains) if wanted == Quiet::All => {
            score_many(simd, queue, sources, gains);
        }
        gains => score_few(queue, sources, gains),
    }
}

/// Most of a history score depends only on the role and the target, so that part is worked out for
/// the whole board at once.
#[inline(always)]
fn score_many<S: Simd>(
    simd: S,
    queue: &mut Queue,
    Sources { position, maps, history, context }: Sources,
    gains: &Gains,
) {
    let scores = history.quiet_scores(position, context);
    let check_bonus = (tunables::check_bonus() >> COARSE) as i16;
    let mut arrivals = [[0; 64]; 6];
    for role in Role::ALL {
        if position.pieces(position.turn(), role).is_empty() {
            continue;
        }
        let safe_checks = maps.checking_squares[role as usize] & !context.threats;
        for first in [0, 32] {
            let total = scores.of_arrivals(simd, Piece::new(position.turn(), role), first)
                + on_each(simd, safe_checks, first, check_bonus);
            total.store_slice(&mut arrivals[role as usize][first..][..32]);
        }
    }
    queue.close(
        #[inline(always)]
        |mv| {
            let arrival = arrivals[position.mover(mv).role() as usize][mv.to().index()];
            arrival + (scores.main(mv) >> COARSE) + policy_score(position, gains, mv)
        },
    );
}

/// For moves that are too few to be worth scoring the whole board for. Most are checks or evasions,
/// so a check earns no bonus.
#[inline(always)]
fn score_few(
    queue: &mut Queue,
    Sources { position, history, context, .. }: Sources,
    gains: Option<&Gains>,
) {
    let scores = history.quiet_scores(position, context);
    queue.close(
        #[inline(always)]
        |mv| {
            let by_policy =
                if let Some(gains) = gains { policy_score(position, gains, mv) } else { 0 };
            (scores.of(mv) >> COARSE) as i16 + by_policy
        },
    );
}

/// What the policy adds to a move's score, made [`COARSE`]. It is limited so that the sum fits.
#[inline(always)]
fn policy_score(position: &Position, gains: &Gains, mv: Move) -> i16 {
    const LIMIT: i32 = 11_000;
    let points = (gains.of(position, mv) - gains.present) * tunables::order_gain()
        + gains.of_attacks(position, mv) * tunables::order_attacks();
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
    use crate::memory::Paged;
    use crate::search::ordering::context::{Context, PieceTo};
    use crate::search::ordering::history::History;
    use crate::{Random, cpu};

    fn generated<S: Simd>(simd: S, wanted: Quiet, sources: Sources) -> Vec<Move> {
        let mut queue = Queue::new();
        generate(simd, wanted, &mut queue, &mut None, sources);
        std::iter::from_fn(|| queue.pop(simd)).collect()
    }

    /// The definition of a move's score, one move at a time.
    fn plain_score(
        Sources { position, maps, history, context }: Sources,
        gains: &Gains,
        mv: Move,
    ) -> i32 {
        let is_safe_check =
            maps.is_direct_check(position, mv) && !context.threats.contains(mv.to());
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
            let maps = &AttackMaps::of(position);
            let context = &Context::new(position, [earlier; 3]);
            quiet.retain(|&mv| position.is_quiet(mv));
            quiet.sort_by_key(|mv| mv.bits());
            for &mv in &quiet {
                history.reward_quiet(position, context, mv, random.below(16_000) as i32 - 8000);
            }
            let mut checks = quiet.clone();
            checks.retain(|&mv| {
                position.in_check()
                    || mv.kind() != MoveKind::Castle && maps.is_direct_check(position, mv)
            });

            let sources = Sources { position, maps, history: &history, context };
            for (name, level) in cpu::available() {
                let gains = &dispatch!(level, simd => QuietMaps::new(simd, position, maps)).gains;
                let mut found = [Quiet::All, Quiet::Checks]
                    .map(|wanted| dispatch!(level, simd => generated(simd, wanted, sources)));
                let by_history = |&mv: &Move| history.quiet_scores(position, context).of(mv);
                let score = |&mv: &Move| match position.in_check() {
                    true => by_history(&mv),
                    false => plain_score(sources, gains, mv),
                };
                assert!(found[0].is_sorted_by(|a, b| score(a) + ROUNDING >= score(b)), "{name}");
                assert!(found[1].iter().rev().is_sorted_by_key(|mv| by_history(mv) >> COARSE));
                found.iter_mut().for_each(|moves| moves.sort_by_key(|mv| mv.bits()));
                assert_eq!(found, [quiet.as_slice(), &checks], "{name}");
            }
        }
    }
}
