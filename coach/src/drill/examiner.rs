//! The searches of a drill: whether a file's answer is right, and whether a move is the only one.

use std::io;

use crate::analyst::Analyst;
use crate::chances::mates;
use crate::findings::for_white;
use crate::mark::Swing;
use crate::{Coach, Judged, Mark, Reviewing, chances};
use portcullis_engine::chess::{Game, Move, Role};
use portcullis_engine::eval::value;

/// An answer is wrong if it gives away this many points of 100, as a mistake does, or if it
/// allows mate or gives away material. One that only wins more slowly than a mate stands.
const WRONG_ANSWER_LOSS: f32 = 10.0;
/// So many plies of a file's line are searched before its answer is called wrong.
const PLIES_OF_PROOF: usize = 16;
/// Where the second best move is only an inaccuracy, the best is the one good answer if it is better
/// by this many centipawns, as when it takes a piece in a game that is won anyway.
const CLEAR_GAP: i32 = 200;
/// With lower winning chances, even the best move loses, and is not worth asking for.
pub const LEAST_CHANCES: f32 = 25.0;

/// The best line of a position.
pub struct BestLine {
    /// It is never empty.
    pub moves: Vec<Move>,
    /// Whether its first move is the one good answer, or mates.
    pub is_clear: bool,
}

pub struct Examiner {
    coach: Coach,
    analyst: Analyst,
    nodes: u64,
}

impl Examiner {
    pub fn new(nodes: u64) -> io::Result<Self> {
        Ok(Self { coach: Coach::new(nodes)?, analyst: Analyst::new(nodes)?, nodes })
    }

    /// The verdict on a legal move, as a coach at the board gives it.
    pub fn judge(&mut self, game: &Game, mv: Move) -> Option<Judged> {
        let mut later = game.clone();
        later.play(mv);
        self.coach.judge_live(&later)
    }

    /// The verdict on the first move of a file's `line`, if that is wrong. A puzzle may be deeper
    /// than one search sees, so an answer that looks wrong gets a review of its whole line, which
    /// works back from the end.
    pub fn refute(&mut self, game: &Game, line: &[Move]) -> Option<Judged> {
        let for_solver = |score| for_white(score, game.position());
        let is_wrong = |judged: &Judged| {
            let is_grave = judged.loss >= WRONG_ANSWER_LOSS || mates(-for_solver(judged.score));
            judged.is_error() && is_grave || judged.forfeit().is_some()
        };
        let judged = self.judge(game, *line.first()?).filter(is_wrong)?;
        let mut whole = Game::new(*game.position());
        line.iter().take(PLIES_OF_PROOF).for_each(|&mv| whole.play(mv));
        // Without the memory for a review, the first verdict stands.
        let Ok(mut reviewing) = Reviewing::new(&whole, self.nodes) else { return Some(judged) };
        let review = std::iter::repeat_with(|| reviewing.step()).find_map(|review| review)?;
        // A review does not count material, so it clears a move that was stopped in a decided game
        // only if the solver's further moves make it better than what seemed best.
        let [best, achieved] = [judged.score_before, review.plies[0].score].map(for_solver);
        let is_justified = line.len() > 2
            && (mates(achieved) && achieved >= best || achieved - best >= value(Role::Pawn));
        let is_stopped = judged.forfeit().is_some() && judged.loss < WRONG_ANSWER_LOSS;
        (is_wrong(&review.plies[0]) || is_stopped && !is_justified).then_some(judged)
    }

    /// Whether a `line` ends on the other side's move, in a position that the side to move has lost.
    pub fn is_lost_after(&mut self, game: &Game, line: &[Move]) -> bool {
        line.len().is_multiple_of(2) && {
            let mut later = game.clone();
            line.iter().for_each(|&mv| later.play(mv));
            self.analyst.clear();
            chances(self.analyst.study(&later, self.nodes).score) < LEAST_CHANCES
        }
    }

    /// The best move, if there is any.
    pub fn best_move(&mut self, game: &Game) -> Option<Move> {
        self.analyst.clear();
        self.analyst.study(game, self.nodes).best_move()
    }

    /// The best line, if there is any.
    pub fn best_line(&mut self, game: &Game) -> Option<BestLine> {
        let position = game.position();
        self.analyst.clear();
        let mut found = self.analyst.study(game, self.nodes);
        let mates = position.after(found.best_move()?).is_checkmate();
        if !mates {
            self.analyst.find_rivals(game, &mut found, 1, self.nodes);
        }
        let is_only_move = found.rivals.first().is_none_or(|rival| {
            let swing = Swing { position, best: found.score, achieved: rival.score };
            match swing.blame() {
                Some(Mark::Inaccuracy) => {
                    swing.misses_mate() || swing.best - swing.achieved >= CLEAR_GAP
                }
                mark => mark.is_some(),
            }
        });
        let is_clear = is_only_move && chances(found.score) >= LEAST_CHANCES;
        Some(BestLine { moves: found.line, is_clear })
    }
}
