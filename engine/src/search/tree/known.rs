//! What is known of a node from outside the search: from the analysis file, or the tablebases.

use fearless_simd::Simd;

use super::node::{Assessment, Node, Range};
use super::worker::Worker;
use crate::search::Depth;

impl<S: Simd> Worker<'_, S> {
    /// The least and the most that the node can be worth. With neither source, it takes one
    /// comparison.
    #[inline(always)]
    pub fn look_up(&mut self, node: &Node, known: &Assessment) -> Option<Range> {
        if node.position.occupied().len() > self.shared.most_men_known {
            return None;
        }
        self.consult_tablebase(node, known).or_else(|| self.consult_analysis_file(node))
    }

    /// A stored result settles a node, if it saw as far as this search would.
    #[cold]
    #[inline(never)]
    fn consult_analysis_file(&mut self, node: &Node) -> Option<Range> {
        let recall = self.shared.recall.filter(|_| node.ply > 0 && node.excluded.is_none())?;
        let kept = recall.result(node.position)?;
        // It may have had to be read and checked.
        self.poll_soon();
        let score = kept.score.at_ply(node.ply);
        let needed = node.depth.min(self.root.depth - node.ply as Depth);
        (Depth::from(kept.depth) >= needed).then_some((score, score))
    }
}
