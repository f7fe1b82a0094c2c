//! The search's use of the tablebases.

use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;

use super::node::{Assessment, Node, Range};
use super::worker::Worker;
use crate::search::{Bound, MAX_DEPTH, Score, table, tunables};
use crate::tablebase::{Standing, Wdl};

impl<S: Simd> Worker<'_, S> {
    /// What the tables prove. A win is only a lower bound, since the search may yet find the mate.
    #[inline(always)]
    pub fn consult_tablebase(&mut self, node: &Node, known: &Assessment) -> Option<Range> {
        let men = node.position.occupied().len();
        let limit = self.shared.tablebase_men;
        let is_worth_probing =
            men < limit || men == limit && node.depth >= self.settings.tablebase.probe_depth.into();
        if !is_worth_probing
            || node.position.halfmove_clock() != 0
            || node.ply == 0
            || node.excluded.is_some()
        {
            return None;
        }
        self.probe(node, known)
    }

    #[cold]
    fn probe(&mut self, node: &Node, known: &Assessment) -> Option<Range> {
        // A probe may have to wait for the disk.
        self.poll_soon();
        let win = Score::tablebase_win_at(node.ply);
        let draw = self.draw_score(node.ply);
        let (score, bound, range) = match self.settings.tablebase.wdl(node.position)? {
            Wdl::Win => (win, Bound::Lower, (win, Score::INFINITE)),
            Wdl::Loss => (-win, Bound::Upper, (-Score::INFINITE, -win)),
            _ => (draw, Bound::Exact, (draw, draw)),
        };
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        let depth = (node.depth + tunables::tablebase_depth_bonus()).min(MAX_DEPTH);
        self.table.store(
            table::key(node.position),
            node.ply,
            known.to_stored(None, score, bound, depth),
        );
        Some(range)
    }
}

/// The score to show for a root move that the tables know: theirs, unless the search has found the
/// mate.
pub fn shown_score(standing: Standing, searched: Score, bound: Bound) -> (Score, Bound) {
    let win = Score::tablebase_win_at(1);
    let is_mate = searched.mate_in_plies().is_some();
    match standing.wdl {
        Wdl::Win | Wdl::Loss if !standing.is_certain => (searched, bound),
        Wdl::Win | Wdl::CursedWin if is_mate && searched > win => (searched, bound),
        Wdl::Loss | Wdl::BlessedLoss if is_mate && searched < -win => (searched, bound),
        Wdl::Win => (win, Bound::Exact),
        Wdl::Loss => (-win, Bound::Exact),
        Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => (Score::ZERO, Bound::Exact),
    }
}
