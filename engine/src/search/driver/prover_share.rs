//! The mate prover's share of an analysis. The search prunes the quiet keys and sacrifices that
//! short mates are made of, and the prover prunes nothing.

use fearless_simd::Simd;

use crate::mate::{ShortMates, two_knights};
use crate::search::tree::worker::Worker;
use crate::search::{Line, Score, tunables};

impl<S: Simd> Worker<'_, S> {
    /// Between iterations, gives the prover the nodes that it has earned. `hunt` is made when first
    /// needed. A level is meant to miss things. A game on a clock has no time for this, except with
    /// two knights against pawns, where the search alone finds no mate.
    pub fn give_prover_its_share<'h>(
        &mut self,
        hunt: &mut Option<ShortMates<'h, S>>,
        begin: impl FnOnce() -> ShortMates<'h, S>,
    ) {
        let limits = self.shared.limits;
        let has_two_knights = two_knights::attacker(self.shared.game.position()).is_some();
        let is_wanted =
            (limits.clock.is_none() || has_two_knights) && self.settings.handicap.is_none();
        let all_nodes = self.publish_nodes();
        if !is_wanted || all_nodes < tunables::prover_start() as u64 || self.listener.is_none() {
            return;
        }
        let score = self.root.moves[0].score.unwrap_or_default();
        let is_far_ahead = score >= Score::from_centipawns(tunables::prover_lead());
        let percent = if has_two_knights {
            tunables::prover_share_with_two_knights()
        } else if is_far_ahead {
            tunables::prover_share_when_ahead()
        } else {
            tunables::prover_share()
        };
        let longest = match score.mate_in_moves() {
            Some(moves) => (moves - 1).clamp(0, tunables::prover_moves()),
            None => tunables::prover_moves(),
        };
        let hunt = hunt.get_or_insert_with(begin);
        let spent = hunt.nodes();
        let nodes_left = limits.nodes.unwrap_or(u64::MAX).saturating_sub(all_nodes);
        let earned = (self.nodes * percent as u64 / 100).saturating_sub(spent);
        let mate = hunt.work(longest as u8, spent + earned.min(nodes_left / 2));
        self.nodes += (hunt.nodes() - spent).min(nodes_left / 2);
        if let Some(mate) = mate {
            self.root.proven_mate = Some(Line::of_mate(self.shared.game, &mate));
        }
    }
}

/// Puts a proven mate first among `lines`, unless the search has one as quick. It takes the place
/// of the line with its first move, or else of the last. A mate that the side to move cannot
/// escape replaces a sole line that has not seen it.
pub fn lead_with(mate: &Line, lines: &mut [Line]) {
    if mate.score.is_loss() {
        if let [line] = lines
            && !line.score.is_decisive()
        {
            *line = mate.clone();
        }
    } else if mate.score > lines[0].score {
        let place = lines
            .iter()
            .position(|line| line.moves.first() == mate.moves.first())
            .unwrap_or(lines.len() - 1);
        lines[place] = mate.clone();
        lines[..=place].rotate_right(1);
    }
}
