//! The questions that can be asked about a game in progress.

use std::io;

use super::hint::Hint;
use super::material::{Audit, Giveaway};
use super::threats::Threats;
use crate::analyst::Analyst;
use crate::fault::FaultKind;
use crate::findings::{Findings, for_white};
use crate::judgement::{Judged, Margin};
use crate::ply::Ply;
use crate::purpose::Purpose;
use crate::reasons::{Contrast, Forfeit, Merit};
use crate::review::Review;
use crate::segment::{checked_rivals, excerpt};
use crate::standing::Standing;
use portcullis_engine::chess::{Game, Move};

/// Answers questions about a game, at full strength. It searches on the caller's thread, which
/// needs [`STACK_BYTES`](portcullis_engine::search::STACK_BYTES) of stack. The same question about the same
/// game always gets the same answer.
pub struct Coach {
    analyst: Analyst,
    nodes: u64,
}

impl Coach {
    /// It spends about `nodes` on each position, and an answer takes one to three positions.
    pub fn new(nodes: u64) -> io::Result<Self> {
        Ok(Self { analyst: Analyst::new(nodes)?, nodes })
    }

    /// Judges a move of the side to move, without playing it.
    ///
    /// # Panics
    /// If the move is not legal, as [`Game::play`] does.
    pub fn judge(&mut self, game: &Game, mv: Move) -> Judged {
        let mut later = game.clone();
        later.play(mv);
        let [before, after] = self.study_last_move(&later);
        Ply::of(&later, game.history().len(), &before, &after).judge()
    }

    /// Judges the last move of a game, if it has any.
    pub fn judge_last(&mut self, game: &Game) -> Option<Judged> {
        let last = game.history().len().checked_sub(1)?;
        let [before, after] = self.study_last_move(game);
        Some(Ply::of(game, last, &before, &after).judge())
    }

    /// Searches for the lines and reasons of one ply of a review that was made
    /// [from known scores](Review::from_known). Its scores and marks stand.
    pub fn explain(&mut self, game: &Game, review: &mut Review, ply: usize) {
        let (Some(known), true) = (review.plies.get_mut(ply), ply < game.history().len()) else {
            return;
        };
        let game = excerpt(game, 0..ply + 1);
        let [mut before, mut after] = self.study_last_move(&game);
        // A search that sees nothing wrong with the move cannot say what is.
        if before.best_move() == known.played || before.score <= -after.score {
            return;
        }
        // The words claim a mate only if the line shows it.
        for (found, score) in [(&mut before, known.score_before), (&mut after, -known.score)] {
            if found.score.mate_in_moves().is_none() && score.mate_in_moves().is_none() {
                found.score = for_white(score, &known.before);
            }
        }
        let found = Ply::of(&game, ply, &before, &after).judge();
        let Judged { score_before, score, chances, loss, mark, recorded_mark, .. } = *known;
        *known = Judged { score_before, score, chances, loss, mark, recorded_mark, ..found };
    }

    /// Judges the last move of a game as a coach at the board does, if it has any. Unlike a review,
    /// that also [counts material](Judged::gives_material_away), and a near mate in a game that is
    /// lost anyway. It looks for no solutions but the best move, and so is quicker than
    /// [`Coach::judge_last`].
    pub fn judge_live(&mut self, game: &Game) -> Option<Judged> {
        let last = game.history().len().checked_sub(1)?;
        let earlier = excerpt(game, 0..last);
        let [mut before, after] = self.study_around(&earlier, game);
        if before.best_move() == game.history()[last].1 {
            self.add_rivals(&earlier, game, &mut before, &after);
        }
        let ply = Ply::of(game, last, &before, &after);
        let mut judged = ply.judge();
        let mut audit =
            Audit { analyst: &mut self.analyst, nodes: self.nodes, game: &earlier, best: &before };
        if let Some(played) = ply.played.map(|mv| after.preceded_by(mv))
            && let Some(giveaway) = audit.needless_mate(&played).or_else(|| audit.giveaway(&played))
        {
            tell_giveaway(&ply, giveaway, &mut judged);
        }
        Some(judged)
    }

    /// What is found before a game's last move, with its rivals, and after it.
    fn study_last_move(&mut self, game: &Game) -> [Findings; 2] {
        let mut earlier = game.clone();
        earlier.undo();
        let [mut before, after] = self.study_around(&earlier, game);
        self.add_rivals(&earlier, game, &mut before, &after);
        [before, after]
    }

    /// The later position comes first, so that the search of the earlier one knows what it holds.
    fn study_around(&mut self, earlier: &Game, game: &Game) -> [Findings; 2] {
        self.analyst.clear();
        let after = self.analyst.study(game, self.nodes);
        [self.analyst.study(earlier, self.nodes), after]
    }

    fn add_rivals(&mut self, earlier: &Game, game: &Game, before: &mut Findings, after: &Findings) {
        let last = earlier.history().len();
        let count = Ply::of(game, last, before, after).rivals_wanted();
        if count > 0 {
            self.analyst.find_rivals(earlier, before, count, self.nodes / 4);
            let ply = Ply::of(game, last, before, after);
            before.rivals = checked_rivals(&mut self.analyst, earlier, &ply, self.nodes);
        }
    }

    /// A hint for the side to move, if it has a move.
    pub fn hint(&mut self, game: &Game) -> Option<Hint> {
        self.analyst.clear();
        Hint::find(&mut self.analyst, self.nodes, game)
    }

    /// The threats of the side that has just moved.
    pub fn threats(&mut self, game: &Game) -> Threats {
        self.analyst.clear();
        let score = self.analyst.study(game, self.nodes).score;
        Threats::find(&mut self.analyst, self.nodes, game, score)
    }

    /// Who stands better.
    pub fn standing(&mut self, game: &Game) -> Standing {
        self.analyst.clear();
        Standing::of(self.analyst.study(game, self.nodes).score, game.position().turn())
    }
}

/// Makes the mate or the loss of material the fault of a move, unless it is an error for a loss already.
fn tell_giveaway(ply: &Ply, Giveaway { tactic, better }: Giveaway, judged: &mut Judged) {
    let is_told = judged.is_error() && judged.kind.is_some_and(FaultKind::is_loss);
    let is_mate = tactic.gain().is_none() || is_told && ply.swing().allows_mate();
    let contrast = ply.played.and_then(|mv| {
        Contrast::new(ply.history, ply.swing(), mv, &better.line, &tactic.line.moves)
    });
    if let Some(contrast) = contrast.filter(|_| !is_told) {
        let mut reason = contrast.loss_to(tactic);
        let purpose = Purpose::of(ply.history, &contrast.better, better.score)
            .filter(|purpose| matches!(purpose, Purpose::Tactic(_) | Purpose::Rescues(_)));
        reason.better_plies = purpose.as_ref().map_or(0, Purpose::plies);
        reason.merit = purpose.map(Merit::Purpose);
        judged.mark = judged.mark.filter(|_| judged.is_error());
        let margin = match judged.mark {
            Some(_) => Margin::Clear,
            None => Margin::in_decided_game(-ply.after.score),
        };
        judged.show_lines(&contrast, &reason);
        judged.advise(&contrast, margin, Some(reason));
    }
    if let Some(fault) = &mut judged.fault {
        fault.forfeit = Some(if is_mate { Forfeit::Mate } else { Forfeit::Material });
    }
}
