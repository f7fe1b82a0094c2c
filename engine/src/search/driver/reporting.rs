//! From a thread's state to what the caller is told.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;

use super::root::RootMove;
use crate::eval::material;
use crate::search::tree::tablebase_probe;
use crate::search::tree::worker::Worker;
use crate::search::{Analysis, Depth, Line, Report, Score};
use crate::tablebase::Outcome;

impl<S: Simd> Worker<'_, S> {
    pub fn report(&mut self, lines: &[RootMove], depth: Depth) {
        if self.settings.reports_progress
            && let Some(listener) = self.listener.take()
        {
            listener(Report::Progress(self.analysis(lines, depth)));
            self.listener = Some(listener);
        }
    }

    pub fn analysis(&mut self, lines: &[RootMove], depth: Depth) -> Analysis {
        let mut lines: Vec<_> = lines
            .iter()
            .map(|root_move| {
                let result = root_move.standing.map(|known| known.outcome.cmp(&Outcome::Draw));
                (result, self.line(root_move))
            })
            .collect();
        lines.sort_by_key(|(result, line)| Reverse((*result, line.score)));
        Analysis {
            lines: lines.into_iter().map(|(_, line)| line).collect(),
            depth: depth as u8,
            selective_depth: self.deepest_ply.max(1) as u8,
            nodes: self.publish_nodes(),
            elapsed: self.shared.started.elapsed(),
            hash_fullness: if self.settings.reports_progress { self.table.fullness() } else { 0 },
            tablebase_hits: self.shared.tablebase_hits.load(Relaxed),
        }
    }

    /// A move that has not been searched shows the root's static evaluation.
    fn line(&self, root_move: &RootMove) -> Line {
        let game = self.shared.game;
        let searched = root_move.score.unwrap_or_else(|| {
            let positional = self.settings.evaluation.positional(game.position());
            Score::from_centipawns(material(game.position()) + positional)
        });
        let (score, bound) = match root_move.standing {
            Some(known) => tablebase_probe::shown_score(known, searched, root_move.bound),
            None => (searched, root_move.bound),
        };
        Line::new(game, &root_move.variation, score, bound)
    }
}
