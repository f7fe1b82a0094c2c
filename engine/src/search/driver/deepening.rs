//! Iterative deepening: search one ply deep, then two, and so on until a limit is reached.
//!
//! The shallow searches cost little, and what they leave in the tables orders the moves of the deep
//! ones.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;

use super::root::RootMove;
use super::time::Confidence;
use crate::eval::{exchange_gains, material};

use crate::search::tree::tablebase_probe;
use crate::search::tree::worker::{Stopped, Worker};
use crate::search::{Analysis, Depth, Line, MAX_DEPTH, Report, Score, table, tunables};
use crate::tablebase::Outcome;

impl<S: Simd> Worker<'_, S> {
    /// Runs the whole search on this thread.
    pub fn deepen(mut self) -> Analysis {
        let lines = self.settings.lines.clamp(1, self.root.moves.len());
        let last_depth = self
            .shared
            .limits
            .depth
            .map_or(MAX_DEPTH, |depth| Depth::from(depth).clamp(1, MAX_DEPTH));
        self.put_likeliest_move_first();
        // The lines of the last whole iteration, and its depth.
        let (mut settled, mut settled_depth) = (self.root.moves[..lines].to_vec(), 1);
        let mut usual_score = None;

        for depth in 1..=last_depth {
            if self.iterate(depth, lines).is_err() {
                if lines == 1 && self.root.moves[0].improves_on(&settled[0]) {
                    (settled[0], settled_depth) = (self.root.moves[0].clone(), depth);
                }
                break;
            }
            let is_stable = self.root.moves[0].mv == settled[0].mv;
            self.root.stable_iterations =
                if is_stable { self.root.stable_iterations + 1 } else { 0 };
            settled.clone_from_slice(&self.root.moves[..lines]);
            settled_depth = depth;
            let score = settled[0].score.unwrap_or_default();
            let score_drop = usual_score.map_or(0, |usual| usual - score);
            usual_score = Some(score + score_drop * 2 / 3);
            if depth == last_depth || !self.should_go_on(score_drop) {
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
        let promise = |mv| (exchange_gains(position, mv, 0), position.victim(mv));
        let indices = self.root.contenders();
        let found = indices.clone().find(|&index| Some(self.root.moves[index].mv) == stored);
        let best =
            found.or_else(|| indices.max_by_key(|&index| promise(self.root.moves[index].mv)));
        self.root.moves.swap(0, best.unwrap_or(0));
    }

    /// Finds the best line, then the best without that first move, and so on.
    fn iterate(&mut self, depth: Depth, lines: usize) -> Result<(), Stopped> {
        self.root.depth = depth;
        for line in 0..lines {
            self.root.line = line;
            self.search_with_aspiration(lines == 1 && self.settings.reports_progress)?;
        }
        self.root.moves[..lines]
            .sort_by_key(|root_move| Reverse((root_move.standing, root_move.score)));
        Ok(())
    }

    /// Helpers go on until the main thread ends them.
    fn should_go_on(&mut self, score_drop: i32) -> bool {
        let (nodes, shared, best) = (self.publish_nodes(), self.shared, &self.root.moves[0]);
        let mate = best.score.and_then(Score::mate_in_plies);
        let has_no_rival =
            self.root.moves.get(1).is_none_or(|second| second.standing < best.standing);
        let confidence = Confidence {
            effort: best.nodes as f64 / self.nodes as f64,
            stable_iterations: self.root.stable_iterations,
            score_drop,
            is_forced: has_no_rival && self.root.depth >= tunables::aspiration_depth()
                || mate.is_some_and(|plies| {
                    self.root.depth >= plies as Depth + tunables::mate_certainty()
                }),
        };
        let has_nodes = shared.limits.soft_nodes.is_none_or(|limit| nodes < limit);
        self.listener.is_none() || has_nodes && shared.time.allows_more(shared.control, &confidence)
    }

    pub fn report(&mut self, lines: &[RootMove], depth: Depth) {
        if self.settings.reports_progress
            && let Some(listener) = self.listener.take()
        {
            listener(Report::Progress(self.analysis(lines, depth)));
            self.listener = Some(listener);
        }
    }

    fn analysis(&mut self, lines: &[RootMove], depth: Depth) -> Analysis {
        let shared = self.shared;
        let position = shared.game.position();
        let unsearched = || {
            Score::from_centipawns(
                material(position) + shared.settings.evaluation.positional(position),
            )
        };
        let line = |root_move: &RootMove| {
            let (score, bound) = (root_move.score.unwrap_or_else(unsearched), root_move.bound);
            let (score, bound) = root_move
                .standing
                .map_or((score, bound), |known| tablebase_probe::shown_score(known, score, bound));
            (
                root_move.standing.map(|known| known.outcome.cmp(&Outcome::Draw)),
                Line::new(shared.game, &root_move.variation, score, bound),
            )
        };
        let mut lines: Vec<_> = lines.iter().map(line).collect();
        lines.sort_by_key(|(result, line)| Reverse((*result, line.score)));
        Analysis {
            lines: lines.into_iter().map(|(_, line)| line).collect(),
            depth: depth as u8,
            selective_depth: self.deepest_ply.max(1) as u8,
            nodes: self.publish_nodes(),
            elapsed: shared.started.elapsed(),
            hash_fullness: if self.settings.reports_progress { self.table.fullness() } else { 0 },
            tablebase_hits: shared.tablebase_hits.load(Relaxed),
        }
    }
}
