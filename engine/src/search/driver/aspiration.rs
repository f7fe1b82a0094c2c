//! Aspiration windows. A narrow window around the expected score cuts off more. When the score
//! falls outside, the window is widened and the search repeated.

use fearless_simd::Simd;

use super::root::{QUIET_START, RootMove};
use crate::search::tree::node::Node;
use crate::search::tree::worker::{Stopped, Worker};
use crate::search::{Bound, Score, tunables};

impl<S: Simd> Worker<'_, S> {
    /// Searches the root's current line until its score is exact.
    pub fn search_with_aspiration(&mut self, reports_bounds: bool) -> Result<(), Stopped> {
        let depth = self.root.depth;
        let mut node = Node::root(self.shared.game.position(), depth);
        let mut width = tunables::aspiration_widest();
        if let Some(expected) = self.root.moves[self.root.line].mean_score
            && depth >= tunables::aspiration_depth()
            && !expected.is_decisive()
        {
            width = first_width(expected, self.root.stable_iterations);
            node.alpha = expected - width;
            node.beta = expected + width;
        }
        loop {
            let score = self.search::<true>(node)?;
            let bound = Bound::of(score, node.alpha, node.beta);
            width += width / 2;
            let gives_up = width > tunables::aspiration_widest() || score.is_decisive();
            match bound {
                Bound::Exact => return Ok(()),
                // A fail low. The score is below the old window, so beta can come down too.
                Bound::Upper => {
                    node.beta = node.beta.pulled_towards(node.alpha).max(node.alpha + 1);
                    node.alpha = if gives_up { -Score::INFINITE } else { score - width };
                    node.depth = depth;
                }
                // A fail high. The move will be played whatever its exact score, so a shallower
                // search may find that.
                Bound::Lower => {
                    let shallowest = (depth - tunables::fail_high_reduction()).max(1);
                    node.beta = if gives_up { Score::INFINITE } else { score + width };
                    node.depth = if gives_up { depth } else { (node.depth - 1).max(shallowest) };
                }
            }
            if reports_bounds && self.shared.started.elapsed() > QUIET_START {
                let leader = RootMove { score: Some(score), bound, ..self.root.moves[0].clone() };
                self.report(&[leader], depth);
            }
        }
    }
}

/// Half the first window. Large scores swing more, and those of a best move that has long stood,
/// less.
fn first_width(expected: Score, stable_iterations: u32) -> i32 {
    let swing = expected.centipawns().pow(2) / tunables::aspiration_swing();
    let calm = (stable_iterations as i32).min(tunables::aspiration_calm());
    (tunables::aspiration_window() + swing - calm).min(tunables::aspiration_widest())
}
