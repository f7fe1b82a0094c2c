//! From a thread's state to what the caller is told.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use fearless_simd::Simd;

use super::prover_share::lead_with;
use super::root::RootMove;
use crate::eval::material;
use crate::search::tree::tablebase_probe;
use crate::search::tree::worker::Worker;
use crate::search::{Analysis, Depth, Line, Report, Score};
use crate::tablebase::{Standing, Wdl};

/// The longest that the caller goes without a count of the nodes.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

impl<S: Simd> Worker<'_, S> {
    pub fn report(&mut self, lines: &[RootMove], depth: Depth) {
        if self.settings.reports_progress
            && let Some(listener) = self.listener.take()
        {
            listener(Report::Progress(self.analysis(lines, depth)));
            self.listener = Some(listener);
            self.root.last_report = self.shared.started.elapsed();
        }
    }

    /// In a long iteration, shows that the search is alive.
    pub fn report_if_long_silent(&mut self, nodes: u64) {
        if self.settings.reports_progress
            && let Some(listener) = &mut self.listener
            && let elapsed = self.shared.started.elapsed()
            && elapsed > self.root.last_report + LONGEST_SILENCE
        {
            self.root.last_report = elapsed;
            let hash_fullness = self.table.fullness();
            listener(Report::Searching {
                depth: self.root.depth as u8,
                nodes,
                elapsed,
                hash_fullness,
            });
        }
    }

    pub fn analysis(&mut self, lines: &[RootMove], depth: Depth) -> Analysis {
        let mut lines: Vec<_> = lines
            .iter()
            .map(|root_move| {
                let result = root_move.standing.map(|known| known.wdl.cmp(&Wdl::Draw));
                (result, self.line(root_move))
            })
            .collect();
        lines.sort_by_key(|(result, line)| Reverse((*result, line.score)));
        let mut lines: Vec<_> = lines.into_iter().map(|(_, line)| line).collect();
        if let Some(mate) = &self.root.proven_mate {
            lead_with(mate, &mut lines);
        }
        Analysis {
            lines,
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
        let is_drawn = |known: Standing| !matches!(known.wdl, Wdl::Win | Wdl::Loss);
        let is_proven_draw = score == Score::ZERO && root_move.standing.is_some_and(is_drawn);
        let continued = self
            .shared
            .recall
            .map(|recall| recall.continued(game.position(), &root_move.variation, score));
        let moves = continued.as_deref().unwrap_or(&root_move.variation);
        Line { is_proven_draw, ..Line::new(game, moves, score, bound) }
    }
}
