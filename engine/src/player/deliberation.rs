//! How a `Human` level chooses: it samples the model's prediction, tilted against the moves that a
//! search finds fault with.
//!
//! A move's chance is in proportion to `probability^(1 / temperature) * exp(-care * loss)`. The
//! Gumbel-max trick draws from that without searching every move: each gets an *appeal*, its logit
//! plus Gumbel noise, and the move whose appeal is greatest after `care * loss` is taken off is
//! played. Moves are checked in order of appeal, until none of the rest could win.

use super::skill::Skill;
use crate::Random;
use crate::chess::{Game, Move};
use crate::platform::Instant;
use crate::search::{Analysis, Clock, Control, Limits, Score, Searcher, Settings, TimeManager};

/// All the searches for one move may come to this many times the level's nodes.
const OVERRUN: u64 = 8;
/// In points, the least that a move is taken to lose if there was no time to check it.
const UNCHECKED_LOSS: f32 = 0.05;
/// Where Lichess's curve is flat, so many centipawns count as one more point, so that it still matters
/// to win material and to mate.
const CENTIPAWNS_PER_EXTRA_POINT: f32 = 20_000.0;
/// A mate counts as this many centipawns, less so many for each move of it.
const MATE_CENTIPAWNS: i32 = 6000;
const CENTIPAWNS_PER_MATING_MOVE: i32 = 100;

/// The searches for one move, which share its limits.
pub struct Deliberation<'a> {
    pub searcher: &'a mut Searcher,
    pub game: &'a Game,
    pub settings: &'a Settings,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub skill: Skill,
    /// Nodes spent so far.
    pub nodes: u64,
}

impl Deliberation<'_> {
    /// The first line is the move to play, whether or not another scores more.
    pub fn choose(mut self, prediction: &[(Move, f32)], random: &mut Random) -> Analysis {
        let started = Instant::now();
        let mut moves = self.limits.allowed_moves(self.game.position());
        let allowed = prediction.iter().filter(|(mv, _)| moves.contains(mv));
        let mut appeals: Vec<_> =
            allowed.map(|&(mv, probability)| (mv, self.appeal(probability, random))).collect();
        appeals.sort_by(|(_, first), (_, second)| second.total_cmp(first));

        let best = self.search(halved(self.limits), 1);
        let mut choice = self.weigh(&appeals, best);
        moves.retain(|&mv| Some(mv) != choice.best_move());
        if self.settings.lines > 1 && !moves.is_empty() {
            let others = self.search(self.limits_for(moves, choice.depth), self.settings.lines - 1);
            choice.lines.extend(others.lines);
        }
        Analysis { nodes: self.nodes, elapsed: started.elapsed(), ..choice }
    }

    fn appeal(&self, probability: f32, random: &mut Random) -> f32 {
        let gumbel = -(-random.fraction().ln()).ln();
        probability.max(f32::MIN_POSITIVE).ln() / self.skill.temperature + gumbel as f32
    }

    /// Checks the moves that appeal more than the `best` one, and returns the winner's analysis.
    fn weigh(&mut self, appeals: &[(Move, f32)], best: Analysis) -> Analysis {
        let Some(&(_, mut bar)) = appeals.iter().find(|(mv, _)| Some(*mv) == best.best_move())
        else {
            return best;
        };
        let mut choice = None;
        for &(mv, appeal) in appeals.iter().take(self.skill.candidates) {
            if appeal <= bar {
                break;
            }
            let check = self.search(self.limits_for(vec![mv], best.depth), 1);
            let least_loss = if self.is_exhausted() { UNCHECKED_LOSS } else { 0.0 };
            let loss = (points(best.score()) - points(check.score())).max(least_loss);
            let merit = appeal - self.skill.care * loss;
            if merit > bar {
                bar = merit;
                choice = Some(check);
            }
        }
        choice.unwrap_or(best)
    }

    /// The clock becomes a fixed time, since a search of one move would take it for forced and
    /// stop.
    fn limits_for(&self, root_moves: Vec<Move>, depth: u8) -> Limits {
        let move_time = self.time().deadline();
        Limits { root_moves, move_time, ..Limits::to_depth(depth) }
    }

    fn search(&mut self, mut limits: Limits, lines: usize) -> Analysis {
        let settings = Settings { lines, reports_progress: false, ..self.settings.clone() };
        let soft_nodes = self.skill.nodes * lines as u64;
        limits.soft_nodes = Some(limits.soft_nodes.unwrap_or(u64::MAX).min(soft_nodes));
        limits.nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(self.nodes_left(lines)));
        let analysis =
            self.searcher.search(self.game, &settings, &limits, self.control, &mut |_| {});
        self.nodes += analysis.nodes;
        analysis
    }

    fn nodes_left(&self, lines: usize) -> u64 {
        let own = self.skill.nodes * OVERRUN * lines as u64;
        self.limits.nodes.unwrap_or(u64::MAX).min(own).saturating_sub(self.nodes)
    }

    fn is_exhausted(&self) -> bool {
        self.nodes_left(1) == 0 || self.time().is_spent(self.control)
    }

    fn time(&self) -> TimeManager {
        TimeManager::new(self.game.position(), self.limits, self.settings)
    }
}

/// The first search leaves half of everything for the checks.
fn halved(limits: &Limits) -> Limits {
    let halve = |clock: Clock| Clock {
        remaining: clock.remaining / 2,
        increment: clock.increment / 2,
        ..clock
    };
    Limits {
        nodes: limits.nodes.map(|nodes| nodes / 2),
        move_time: limits.move_time.map(|time| time / 2),
        clock: limits.clock.map(halve),
        ..limits.clone()
    }
}

/// The expected score, a little stretched at both ends.
fn points(score: Score) -> f32 {
    let centipawns = match score.mate_in_moves() {
        Some(moves) => {
            moves.signum() * MATE_CENTIPAWNS - moves.clamp(-20, 20) * CENTIPAWNS_PER_MATING_MOVE
        }
        None => score.centipawns().clamp(-MATE_CENTIPAWNS / 2, MATE_CENTIPAWNS / 2),
    };
    Score::from_centipawns(centipawns).expected_points()
        + centipawns as f32 / CENTIPAWNS_PER_EXTRA_POINT
}
