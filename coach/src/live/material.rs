//! Material that is given away or can be won, whatever that does to the winning chances.
//!
//! [`grabs`] finds it by counting alone. A search then checks each find, since a piece may be left
//! to be taken for a reason that lies deeper than that count.

use crate::analyst::Analyst;
use crate::chances::{a_ply_earlier, chances, is_decided, mates};
use crate::findings::Findings;
use crate::judgement::NOTICEABLE_LOSS;
use crate::mark::Swing;
use crate::tactics::{A_PIECE, Claim, Grab, Playout, Tactic, Trade, grabs};
use portcullis_engine::chess::{Game, Move, Position, Role};
use portcullis_engine::eval::{exchange_gains, value};
use portcullis_engine::search::Score;

/// In a decided game, a piece is worth at least this many of Lichess's centipawns.
const LEAST_FALL: i32 = 60;
/// A loss that the line shows at once needs only this fall, to tell it from one that was coming anyway.
const SLIGHT_FALL: i32 = LEAST_FALL / 2;
/// A piece was a bait if its capture raises the loser's score by this many.
pub const MOST_RISE: i32 = 2 * LEAST_FALL;
/// A mate in this many moves or fewer is worth any material.
pub const NEAR_MATE: usize = 4;
/// The most ways of winning material that are searched, in one position.
pub const MAX_GRABS: usize = 3;
/// A loss that is not proved in full must come within this many plies of the refutation.
const NEAR_LOSS: usize = 4;

/// Whether the search bears out a gain of material. `line` begins with the move that goes for it, and
/// `taken` is the taker's score then. `otherwise` is that score if the other side had not allowed it.
/// Both count a mate from the same move.
pub fn is_borne_out(line: &Playout, account: &Trade, taken: Score, otherwise: Score) -> bool {
    if mates(-taken) {
        // The search finds a long mate sooner with fewer pieces on the board, so only a near
        // one shows that the capture hastens it.
        let is_far = taken > -Score::mate_at(2 * NEAR_MATE) && is_decided(otherwise);
        return taken > otherwise || is_far && otherwise < Score::ZERO;
    }
    let is_kept = account.balance() + line.lasting_balance().max(line.final_balance()) > 0;
    let backfires = chances(otherwise) - chances(taken) >= NOTICEABLE_LOSS;
    !backfires && (is_kept || taken - otherwise >= LEAST_FALL)
}

/// Whether a simple capture is answered only by taking material that was coming anyway, which does
/// not pay for the piece. No amount can then be named. `position` is the one in which the piece's
/// owner was last to move, and the other arguments are those of [`is_borne_out`].
pub fn is_unpaid(
    position: &Position,
    grab: &Grab,
    line: &Playout,
    taken: Score,
    otherwise: Score,
) -> bool {
    let is_unpaid = if grab.is_proved {
        otherwise - taken < MOST_RISE
    } else {
        taken - otherwise >= SLIGHT_FALL && retakes_what_hung(position, line)
    };
    is_unpaid && grab.tactic.is_plain() && !mates(-taken)
}

/// Whether the opponent's `line` is answered by taking a piece that could be won in `position`.
fn retakes_what_hung(position: &Position, line: &Playout) -> bool {
    (1..line.excerpt(0).len()).step_by(2).any(|ply| {
        let mv = line.moves[ply];
        position.is_legal(mv)
            && position.victim(mv) == line.before(ply).victim(mv)
            && exchange_gains(position, mv, A_PIECE)
    })
}

/// Whether a move that scores `achieved` is mated sooner than the `best` move is, if that is at all.
/// No material makes up for that.
pub fn hastens_mate(achieved: Score, best: Score) -> bool {
    mates(-achieved) && achieved < best
}

/// A move that gives material away or walks into mate, and the best that does not.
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
    /// The near mate that the first move of `played` allows, if the best move holds out for more than
    /// twice as long.
    pub fn needless_mate(&self, played: &Findings) -> Option<Giveaway> {
        let (position, mv) = (self.game.position(), played.best_move()?);
        let moves = played.score.mate_in_moves().filter(|_| mates(-played.score))?;
        let moves = moves.unsigned_abs() as usize;
        let is_needless = self.best.score > -Score::mate_at(2 * (2 * moves));
        if moves > NEAR_MATE || !is_needless || Some(mv) == self.best.best_move() {
            return None;
        }
        let refutation = Playout::new(&position.after(mv), &played.line[1..]);
        let mate = Score::mate_at(2 * moves - 1);
        let tactic = Tactic::find(&refutation, mate, Trade::conceding(position, mv))?;
        Some(Giveaway { tactic, better: self.best.clone() })
    }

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
        let better =
            self.best_that_keeps(A_PIECE.max(tactic.worth() - value(Role::Pawn)), played)?;
        let is_worse = chances(achieved) - chances(better.score) >= NOTICEABLE_LOSS;
        // A loss that begins quietly may only be put off by the other move, beyond what its line shows.
        let least_fall = if tactic.plies() > NEAR_LOSS { LEAST_FALL } else { SLIGHT_FALL };
        let is_put_off = !tactic.line.is_forcing(0) && better.score - achieved < least_fall;
        (!is_worse && !is_put_off).then_some(Giveaway { tactic, better })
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
                && (tactic.claim == Claim::Whole || tactic.plies() <= NEAR_LOSS)
                && is_borne_out(&refutation, &account, -played.score, otherwise)
        });
        if shown.is_some() {
            return shown;
        }
        let mut tries = grabs(later.position(), &account, A_PIECE).into_iter().take(MAX_GRABS);
        tries.find_map(|grab| {
            let taken = self.analyst.study_move(&later, grab.tactic.moves()[0], self.nodes / 2);
            let line = Playout::new(later.position(), &taken.line);
            // With no proof, the search must show the loss itself, or else a mate that is put off.
            let is_shown = grab.is_proved
                || mates(self.best.score)
                || account.balance() + line.lasting_balance() >= A_PIECE;
            let taken = -a_ply_earlier(taken.score);
            if is_shown && is_borne_out(&line, &account, taken, otherwise) {
                return Some(grab.tactic);
            }
            is_unpaid(self.game.position(), &grab, &line, taken, otherwise)
                .then_some(Tactic { claim: Claim::Themes, ..grab.tactic })
        })
    }

    /// The best line that mates or does not lose so many centipawns, and does not begin as `played`.
    /// A line that keeps them only to be mated sooner will not do.
    fn best_that_keeps(&mut self, centipawns: i32, played: &Findings) -> Option<Findings> {
        let position = self.game.position();
        let loses = |found: &Findings| {
            let account = Trade::conceding(position, found.line[0]);
            let sequel = Playout::new(&position.after(found.line[0]), &found.line[1..]);
            // What a far better line gives up is a sacrifice.
            let is_as_bad = !mates(found.score) && found.score - played.score < 2 * LEAST_FALL;
            is_as_bad && account.balance() + sequel.lasting_balance() >= centipawns
        };
        let is_safe = |mv: Move| {
            let account = Trade::conceding(position, mv);
            let grabs = || grabs(&position.after(mv), &account, centipawns);
            Some(mv) != played.best_move() && grabs().iter().all(|grab| !grab.is_proved)
        };
        let best = self.best.best_move()?;
        if mates(self.best.score) || is_safe(best) && !loses(self.best) {
            return Some(self.best.clone());
        }
        let safe = position.legal_moves().into_iter().filter(|&mv| mv != best && is_safe(mv));
        let found = self.analyst.best_of(self.game, safe.collect(), self.nodes / 2);
        found.filter(|it| !loses(it) && !hastens_mate(it.score, self.best.score))
    }
}
