//! A search with an analysis file. The root's stored result stands until the search passes it, and
//! each deep result is stored as soon as it is found.

use std::time::Duration;

use super::recall::Verdict;
use super::{AnalysisFile, LEAST_DEPTH, Recall};
use crate::chess::{Game, Position};
use crate::eval::Evaluation;
use crate::search::{Analysis, Bound, Control, Limits, Line, Report, Score, Searcher, Settings};

/// Iterations deeper than this that come quicker than `LEAST_INTERVAL`, with the same score, are
/// those of a solved position. Only the last of them is stored.
const SOLVED_DEPTH: u8 = 40;
const LEAST_INTERVAL: Duration = Duration::from_millis(50);

impl Searcher {
    pub(in crate::search) fn search_with_file(
        &mut self,
        file: &AnalysisFile,
        game: &Game,
        settings: &Settings,
        limits: &Limits,
        control: &Control,
        listener: &mut dyn FnMut(Report),
    ) -> Analysis {
        let index = is_about_the_position(game, settings, limits).then(|| file.index());
        let recall = &match index {
            Some(Ok(index)) => Recall::new(index),
            unused => {
                if let Some(Err(error)) = unused {
                    listener(Report::Note(format!("cannot use the analysis file: {error}")));
                }
                return self.search_tree(game, settings, limits, control, None, listener);
            }
        };
        let allowed = limits.allowed_moves(game.position());
        let has_every_move = allowed.len() == game.position().count_moves();
        let mut keeper = Keeper {
            file: Some(file),
            recall,
            game,
            has_every_move,
            stored: None,
            last: Analysis::default(),
        };
        let mut remark = |sentence| {
            if settings.reports_progress {
                listener(Report::Note(sentence));
            }
        };
        match recall.verdict(game.position()) {
            Verdict::Holds(kept) if allowed.contains(&kept.moves[0]) => {
                let lines = vec![Line::new(game, &kept.moves, kept.score, Bound::Exact)];
                let depth = kept.depth;
                let stored =
                    Analysis { lines, depth, selective_depth: depth, ..Analysis::default() };
                remark(format!("the analysis file has this position to depth {depth}"));
                if settings.lines == 1 && limits.depth.is_some_and(|asked| asked <= depth) {
                    return stored;
                }
                listener(Report::Progress(stored.clone()));
                keeper.stored = Some(stored);
            }
            Verdict::Outdated(evidence) => {
                remark("analysis further on has outdated the stored result".into());
                // The hash table may still have the old scores of the positions in between.
                if evidence.is_passed_on {
                    self.clear();
                }
            }
            _ => {}
        }
        let settings = &Settings { reports_progress: true, ..settings.clone() };
        let mut pass_on = |report| keeper.pass_on(report, listener);
        let found = self.search_tree(game, settings, limits, control, Some(recall), &mut pass_on);
        keeper.keep(&found, listener);
        keeper.merged(found)
    }
}

/// Whether the result depends on the position alone, and the tablebases do not know better. A
/// position that has occurred twice in the game is a draw in that game only.
fn is_about_the_position(game: &Game, settings: &Settings, limits: &Limits) -> bool {
    matches!(settings.evaluation, Evaluation::Full(_))
        && settings.handicap.is_none()
        && settings.contempt == 0
        && limits.mate.is_none()
        && game.repeated_keys().is_empty()
        && game.position().occupied().len() > settings.tablebase.max_men()
}

struct Keeper<'a> {
    /// `None` once it has failed.
    file: Option<&'a AnalysisFile>,
    recall: &'a Recall,
    game: &'a Game,
    has_every_move: bool,
    /// What the file had for the root.
    stored: Option<Analysis>,
    /// What this search stored last.
    last: Analysis,
}

impl Keeper<'_> {
    fn pass_on(&mut self, mut report: Report, listener: &mut dyn FnMut(Report)) {
        let stored_depth = self.stored.as_ref().map_or(0, |stored| stored.depth);
        match &mut report {
            Report::Progress(found) => {
                let is_solved = found.depth > SOLVED_DEPTH
                    && found.score() == self.last.score()
                    && found.elapsed < self.last.elapsed + LEAST_INTERVAL;
                if !is_solved {
                    self.keep(found, listener);
                }
                *found = self.merged(std::mem::take(found));
            }
            Report::Considering { depth, .. } if *depth <= stored_depth => return,
            Report::Searching { depth, .. } => *depth = stored_depth.max(*depth),
            _ => {}
        }
        listener(report);
    }

    /// What the search has found, led by the stored line unless it has gone deeper or proved more.
    /// Several lines are shown with one depth, which must then be the search's own.
    fn merged(&self, mut found: Analysis) -> Analysis {
        let Some(stored) = &self.stored else { return found };
        let (best, score) = (&stored.lines[0], found.score());
        let proves_more = score.is_decisive() && (!best.score.is_decisive() || score > best.score);
        if found.depth > stored.depth || proves_more {
            return found;
        }
        let count = found.lines.len();
        let others = found.lines.iter().filter(|line| line.moves[0] != best.moves[0]);
        // The deeper search has shown that no other move is better.
        let capped =
            |line: &Line| Line::new(self.game, &line.moves, line.score.min(best.score), line.bound);
        found.lines = [best.clone()].into_iter().chain(others.map(capped)).take(count).collect();
        if count == 1 {
            found.depth = stored.depth;
            found.selective_depth = found.selective_depth.max(stored.depth);
        }
        found
    }

    /// A line that is not known to be the best is stored as the best line after its first move.
    fn keep(&mut self, found: &Analysis, listener: &mut dyn FnMut(Report)) {
        if found.depth <= self.last.depth || found.lines[0].bound != Bound::Exact {
            return;
        }
        let root = self.game.position();
        for (place, line) in
            found.lines.iter().enumerate().filter(|(_, line)| line.bound == Bound::Exact)
        {
            let mut result = Analysis { lines: vec![line.clone()], ..found.clone() };
            let mut position = *root;
            if place > 0 || !self.has_every_move {
                position = root.after(result.lines[0].moves.remove(0));
                result.lines[0].score = -Score::from_stored(line.score.to_stored(1), 0);
                result.depth -= 1;
            }
            self.append(&position, &result, listener);
        }
        self.last = found.clone();
    }

    fn append(&mut self, position: &Position, result: &Analysis, listener: &mut dyn FnMut(Report)) {
        if result.depth >= LEAST_DEPTH
            && result.best_move().is_some()
            && self.recall.result(position).is_none_or(|kept| kept.depth < result.depth)
            && let Some(Err(error)) = self.file.map(|file| file.append(&result.to_record(position)))
        {
            self.file = None;
            listener(Report::Note(format!("cannot add to the analysis file: {error}")));
        }
    }
}
