//! Material that is given away or can be won, whatever that does to the winning chances.
//!
//! [`grabs`] finds it by counting alone. A search then checks each find, since a piece may be left
//! to be taken for a reason that lies deeper than that count.

use crate::analyst::Analyst;
use crate::chances::{a_ply_earlier, chances, is_decided, mates};
use crate::findings::Findings;
use crate::judgement::NOTICEABLE_LOSS;
use crate::mark::Swing;
use crate::tactics::{A_PIECE, Playout, Tactic, Trade, grabs};
use portcullis_engine::chess::{Game, Move, Role};
use portcullis_engine::eval::value;
use portcullis_engine::search::Score;

/// In a decided game, a piece is worth at least this many of Lichess's centipawns.
const LEAST_FALL: i32 = 60;

/// Whether the search bears out a gain of material. `line` begins with the move that goes for it, and
/// `taken` is the taker's score then. `otherwise` is that score if the other side had not allowed it.
/// Both count a mate from the same move.
pub fn is_borne_out(line: &Playout, account: &Trade, taken: Score, otherwise: Score) -> bool {
    if mates(-taken) {
        return taken > otherwise;
    }
    let is_kept = account.balance() + line.final_balance() >= A_PIECE;
    let backfires = chances(otherwise) - chances(taken) >= NOTICEABLE_LOSS;
    !backfires && (is_kept || taken - otherwise >= LEAST_FALL)
}

/// A move that gives material away, and the best that does not.
pub struct Giveaway {
    /// How the opponent wins it.
    pub tactic: Tactic,
    pub better: Findings,
}

/// Looks for what a move gives away.
pub struct Audit<'a> {
    pub analyst: &'a mut Analyst,
    pub nodes: u64,
    /// The game before the move, and its best line.
    pub game: &'a Game,
    pub best: &'a Findings,
}

impl Audit<'_> {
    /// What the first move of `played` gives away, unless it mates as soon as the best move does. In
    /// a game that is not decided, a move that is no error is a sacrifice.
    pub fn giveaway(&mut self, played: &Findings) -> Option<Giveaway> {
        let (mv, best, achieved) = (played.best_move()?, self.best.score, played.score);
        let is_best = Some(mv) == self.best.best_move();
        let mates_as_soon = mates(achieved) && achieved >= best || is_best && mates(best);
        let is_error = Swing { position: self.game.position(), best, achieved }.blame().is_some();
        let is_open = !is_decided(best) && !is_decided(achieved);
        if mates_as_soon || mates(-best) || is_open && (is_best || !is_error) {
            return None;
        }
        let tactic = self.loss(mv, played)?;
        // A piece that is lost in any case is no reason to give the queen instead.
        let better = self.best_that_keeps(A_PIECE.max(tactic.worth() - value(Role::Pawn)), mv)?;
        let is_worse = chances(achieved) - chances(better.score) >= NOTICEABLE_LOSS;
        (!is_worse).then_some(Giveaway { tactic, better })
    }

    /// How the opponent wins a piece after `mv`, which begins `played`.
    fn loss(&mut self, mv: Move, played: &Findings) -> Option<Tactic> {
        let account = Trade::conceding(self.game.position(), mv);
        let mut later = self.game.clone();
        later.play(mv);
        let otherwise = -self.best.score;
        let refutation = Playout::new(later.position(), &played.line[1..]);
        let shown = Tactic::find(&refutation, -played.score, account.clone()).filter(|tactic| {
            tactic.wins_a_piece(A_PIECE)
                && is_borne_out(&refutation, &account, -played.score, otherwise)
        });
        shown.or_else(|| {
            grabs(later.position(), &account, A_PIECE).into_iter().find(|grab| {
                let taken = self.analyst.study_move(&later, grab.moves()[0], self.nodes / 2);
                let line = Playout::new(later.position(), &taken.line);
                is_borne_out(&line, &account, -a_ply_earlier(taken.score), otherwise)
            })
        })
    }

    /// The best line that mates or does not lose so many centipawns, and does not begin with `other`.
    fn best_that_keeps(&mut self, centipawns: i32, other: Move) -> Option<Findings> {
        let position = self.game.position();
        let loses = |found: &Findings| {
            let account = Trade::conceding(position, found.line[0]);
            let sequel = Playout::new(&position.after(found.line[0]), &found.line[1..]);
            !mates(found.score) && account.balance() + sequel.lasting_balance() >= centipawns
        };
        let is_safe = |mv: Move| {
            let account = Trade::conceding(position, mv);
            mv != other && grabs(&position.after(mv), &account, centipawns).is_empty()
        };
        let best = self.best.best_move()?;
        if mates(self.best.score) || is_safe(best) && !loses(self.best) {
            return Some(self.best.clone());
        }
        let safe = position.legal_moves().into_iter().filter(|&mv| mv != best && is_safe(mv));
        self.analyst.best_of(self.game, safe.collect(), self.nodes / 2).filter(|it| !loses(it))
    }
}
