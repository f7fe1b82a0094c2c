//! `go mate`: the prover in place of the search.

use fearless_simd::dispatch;

use super::time::TimeManager;
use crate::chess::Game;
use crate::cpu;
use crate::mate::{Interrupted, Prover, Question};
use crate::platform::Instant;
use crate::search::{Analysis, Control, Limits, Line, Report, Searcher, Settings};

/// The longest mate that a score can express.
const MAX_MOVES: u8 = 99;
/// Nodes for the ordinary search, which supplies a move in case there is no mate.
const FALLBACK_NODES: u64 = 5000;
const TABLE_MEGABYTES: usize = 16;

impl Searcher {
    /// Looks for a mate in at most `moves`, by either side, within the other limits.
    pub(crate) fn search_for_mate(
        &mut self,
        game: &Game,
        settings: &Settings,
        (moves, limits): (u8, &Limits),
        control: &Control,
        listener: &mut dyn FnMut(Report),
    ) -> Analysis {
        let started = Instant::now();
        let moves = moves.min(limits.depth.unwrap_or(u8::MAX).div_ceil(2)).clamp(1, MAX_MOVES);
        let nodes = limits.nodes.unwrap_or(u64::MAX);
        let brief = Limits { nodes: Some(nodes.min(FALLBACK_NODES)), ..limits.clone() };
        let mut analysis = self.search(game, settings, &brief, control, listener);
        if analysis.best_move().is_none() {
            return analysis;
        }
        let root = game.position();
        let time = TimeManager::new(root, limits, settings);
        let is_out_of_time = || time.is_spent(control);
        let choices = limits.allowed_moves(root);
        let question =
            Question { root, choices, moves, nodes: nodes.saturating_sub(analysis.nodes) };
        let verdict = dispatch!(cpu::level(), simd => {
            let mut prover = Prover::new(simd, game, TABLE_MEGABYTES, &is_out_of_time);
            let verdict = question.answer(&mut prover);
            analysis.nodes += prover.nodes;
            verdict
        });
        match verdict {
            Ok(Some(mate)) => {
                analysis.depth = mate.plies as u8;
                analysis.selective_depth = analysis.depth;
                analysis.lines = vec![Line::of_mate(game, &mate)];
            }
            Ok(None) => listener(Report::Note(format!("there is no mate in {moves}"))),
            Err(Interrupted) => listener(Report::Note(format!(
                "stopped before a mate in {moves} was proven or ruled out"
            ))),
        }
        Analysis { elapsed: started.elapsed(), ..analysis }
    }
}
