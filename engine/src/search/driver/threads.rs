//! Lazy SMP. Every thread searches the same position, and they help each other through the
//! transposition table and the corrections. At the end they vote for the move.

use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::dispatch;
use rayon::ThreadPool;

use crate::cpu;
use crate::search::state::{Shared, ThreadData};
use crate::search::tree::worker::Worker;
use crate::search::{Analysis, Report, Score, tunables};

/// One thread's whole search. Only the main thread has a listener.
pub fn search_alone(
    shared: &Shared,
    data: &mut ThreadData,
    listener: Option<&mut dyn FnMut(Report)>,
) -> Analysis {
    let listener = listener.map(|listener| listener as &mut dyn FnMut(Report));
    data.history.age();
    dispatch!(cpu::level(), simd => Worker::new(simd, shared, data, listener).deepen())
}

/// The search of the calling thread and a pool of helpers, who stop when it does.
pub fn search_together(
    shared: &Shared,
    pool: &ThreadPool,
    main: &mut ThreadData,
    helpers: &mut [ThreadData],
    listener: &mut dyn FnMut(Report),
) -> Analysis {
    let mut others = vec![Analysis::default(); helpers.len()];
    let mut analysis = pool.in_place_scope(|scope| {
        for (data, other) in helpers.iter_mut().zip(&mut others) {
            scope.spawn(move |_| *other = search_alone(shared, data, None));
        }
        let analysis = search_alone(shared, main, Some(listener));
        shared.finished.store(true, Relaxed);
        analysis
    });
    // Several lines, a depth or the tablebases' order are promises that only the main thread keeps.
    if analysis.lines.len() == 1 && shared.limits.depth.is_none() && shared.ranking.is_none() {
        let winner = vote(&analysis, &others).clone();
        analysis = Analysis {
            lines: winner.lines,
            depth: winner.depth,
            selective_depth: winner.selective_depth,
            ..analysis
        };
    }
    Analysis { nodes: shared.nodes.load(Relaxed), ..analysis }
}

/// Thread voting. Each backs its move by its depth and by how far its score is above the lowest. A
/// proven result overrides the vote, and a helper that has hardly begun has none.
fn vote<'a>(main: &'a Analysis, helpers: &'a [Analysis]) -> &'a Analysis {
    let mut voters: Vec<_> =
        helpers.iter().filter(|helper| helper.depth > 1.max(main.depth / 2)).collect();
    // Of equals, the last wins.
    voters.push(main);
    let scores = || voters.iter().map(|voter| voter.score());
    let lowest = scores().min().unwrap_or_default();
    let highest = scores().max().unwrap_or_default();
    let support = |candidate: &Analysis| -> i32 {
        let backers = voters.iter().filter(|voter| voter.best_move() == candidate.best_move());
        let weight = |voter: &&Analysis| {
            (voter.score() - lowest + tunables::vote_base()) * i32::from(voter.depth)
        };
        backers.map(weight).fold(0, i32::saturating_add)
    };
    let winner = if highest.is_decisive() && highest > Score::ZERO {
        voters.iter().max_by_key(|voter| voter.score())
    } else if lowest.is_loss() {
        voters.iter().max_by_key(|voter| -voter.score())
    } else {
        voters.iter().max_by_key(|voter| (support(voter), voter.depth))
    };
    winner.copied().unwrap_or(main)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::search::{Bound, Line};

    fn voter(choice: usize, score: Score, depth: u8) -> Analysis {
        let moves = vec![Position::start().legal_moves()[choice]];
        Analysis {
            lines: vec![Line { moves, score, bound: Bound::Exact, is_proven_draw: false }],
            depth,
            ..Analysis::default()
        }
    }

    #[test]
    fn two_threads_outvote_one_unless_it_has_a_proof() {
        let even = Score::ZERO;
        let helpers = [voter(1, even, 12), voter(1, even, 11)];
        assert_eq!(vote(&voter(0, even, 12), &helpers), &helpers[0]);
        let mating = voter(0, Score::mate_at(9), 8);
        assert_eq!(vote(&mating, &helpers), &mating);
    }

    #[test]
    fn a_helper_that_has_hardly_begun_has_no_vote() {
        let main = voter(0, Score::ZERO, 12);
        assert_eq!(vote(&main, &[voter(1, Score::from_centipawns(900), 3)]), &main);
    }
}
