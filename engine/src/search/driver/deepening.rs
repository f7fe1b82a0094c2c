//! Iterative deepening: search one ply deep, then two, and so on until a limit is reached.
//!
//! The shallow searches cost little, and what they leave in the tables orders the moves of the deep
//! ones.

use std::cmp::Reverse;

use fearless_simd::Simd;

use super::time::{Confidence, ScoreTrend};
use crate::eval::exchange_gains;
use crate::mate::ShortMates;
use crate::search::tree::worker::{Stopped, Worker};
use crate::search::{Analysis, Depth, MAX_DEPTH, Score, table, tunables};

impl<S: Simd> Worker<'_, S> {
    /// Runs the whole search on this thread.
    pub fn deepen(mut self) -> Analysis {
        let lines = self.settings.lines.clamp(1, self.root.moves.len());
        let last_depth =
            self.shared.limits.depth.map_or(MAX_DEPTH, Depth::from).clamp(1, MAX_DEPTH);
        self.put_likeliest_move_first();
        // The lines of the last whole iteration, and its depth.
        let mut settled = self.root.moves[..lines].to_vec();
        let mut settled_depth = 1;
        let mut trend = ScoreTrend::after(self.shared.previous_score);

        let Self { simd, shared, .. } = self;
        let is_out_of_time = || shared.time.is_spent(shared.control);
        let begin_hunt = || ShortMates::new(simd, shared.game, &shared.root_moves, &is_out_of_time);
        let mut hunt = None;

        for depth in 1..=last_depth {
            if self.iterate(depth, lines).is_err() {
                if lines == 1 && self.root.moves[0].improves_on(&settled[0]) {
                    settled[0] = self.root.moves[0].clone();
                    settled_depth = depth;
                }
                break;
            }
            let is_stable = self.root.moves[0].mv == settled[0].mv;
            self.root.stable_iterations =
                if is_stable { self.root.stable_iterations + 1 } else { 0 };
            settled.clone_from_slice(&self.root.moves[..lines]);
            settled_depth = depth;
            trend.note(settled[0].score.unwrap_or_default());
            self.give_prover_its_share(&mut hunt, begin_hunt);
            if depth == last_depth || !self.should_go_on(trend) {
                break;
            }
            self.report(&settled, depth);
        }
        self.analysis(&settled, settled_depth)
    }

    /// Before anything is searched: the stored move, or else the best capture by the piece values.
    fn put_likeliest_move_first(&mut self) {
        let position = self.shared.game.position();
        let stored =
            self.table.probe(table::key(position), 0).and_then(|stored| stored.entry?.best_move);
        let likeliest = self.root.contenders().max_by_key(|&index| {
            let mv = self.root.moves[index].mv;
            (Some(mv) == stored, exchange_gains(position, mv, 0), position.victim(mv))
        });
        self.root.moves.swap(0, likeliest.unwrap_or(0));
    }

    /// One iteration. For MultiPV it finds the best line, then the best without that first move,
    /// and so on.
    fn iterate(&mut self, depth: Depth, lines: usize) -> Result<(), Stopped> {
        self.root.depth = depth;
        self.root.changes_of_mind = 0;
        for line in 0..lines {
            self.root.line = line;
            self.search_with_aspiration(lines == 1 && self.settings.reports_progress)?;
        }
        self.root.moves[..lines]
            .sort_by_key(|root_move| Reverse((root_move.standing, root_move.score)));
        Ok(())
    }

    /// Helpers go on until the main thread ends them.
    fn should_go_on(&mut self, trend: ScoreTrend) -> bool {
        let nodes = self.publish_nodes();
        let shared = self.shared;
        let confidence = Confidence {
            effort: self.root.moves[0].nodes as f64 / self.nodes as f64,
            stable_iterations: self.root.stable_iterations,
            changes_of_mind: self.root.changes_of_mind,
            trend,
            is_forced: self.is_forced(),
        };
        let has_nodes = shared.limits.soft_nodes.is_none_or(|limit| nodes < limit);
        self.listener.is_none() || has_nodes && shared.time.allows_more(shared.control, &confidence)
    }

    /// Whether the best move has no rival, or mates as quickly as any could.
    fn is_forced(&self) -> bool {
        let best = &self.root.moves[0];
        let has_no_rival =
            self.root.moves.get(1).is_none_or(|second| second.standing < best.standing);
        let mate = best.score.and_then(Score::mate_in_plies);
        has_no_rival && self.root.depth >= tunables::aspiration_depth()
            || mate
                .is_some_and(|plies| self.root.depth >= plies as Depth + tunables::mate_certainty())
    }
}
