//! The coach beside a game in progress: verdicts, hints and threats.

use std::io;

use super::analyst::Analyst;
use super::chances::chances;
use super::judgement::{Judged, Ply};
use super::purpose::Purpose;
use super::tactics::{Playout, Tactic, Trade};
use super::words::line_text;
use crate::chess::{Game, Move, MoveKind};
use crate::notation::san;
use crate::search::Score;

/// A threat must be worth this many centipawns more than the position is.
const LEAST_THREAT: i32 = 70;
/// The winning chances from which a side is said to stand so.
const STANDINGS: [(f32, &str); 3] =
    [(80.0, "is winning"), (64.0, "is clearly better"), (56.0, "is slightly better")];

/// Advice in three steps. Each text is a whole sentence or two.
#[derive(Clone, Debug)]
pub struct Hint {
    /// What to look for: "Look for a fork."
    pub idea: String,
    /// What to move: "Move the knight on d5."
    pub man: String,
    /// The move and its reason: "Play Nc7+: it forks king and rook, and wins a rook."
    pub answer: String,
    /// The move itself.
    pub mv: Move,
}

/// Answers questions about a game, at full strength. It searches on the caller's thread, which
/// needs [`STACK_BYTES`](crate::search::STACK_BYTES) of stack. The same question about the same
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

    /// Judges the last move of a game, if it has any.
    pub fn judge_last(&mut self, game: &Game) -> Option<Judged> {
        let last = game.history().len().checked_sub(1)?;
        let mut earlier = game.clone();
        earlier.undo();
        self.analyst.clear();
        let after = self.analyst.study(game, self.nodes);
        let mut before = self.analyst.study(&earlier, self.nodes);
        let rivals = Ply::of(game, last, &before, &after).rivals_wanted();
        if rivals > 0 {
            self.analyst.find_rivals(&earlier, &mut before, rivals, self.nodes / 4);
        }
        Some(Ply::of(game, last, &before, &after).judge())
    }

    /// A hint for the side to move, if it has a move.
    pub fn hint(&mut self, game: &Game) -> Option<Hint> {
        let position = game.position();
        self.analyst.clear();
        let findings = self.analyst.study(game, self.nodes);
        let mv = findings.best_move()?;
        let line = Playout::new(position, &findings.line);
        let purpose = Purpose::of(game.history(), &line, findings.score);
        let threat = match purpose {
            Some(Purpose::Tactic(_) | Purpose::Recapture(_) | Purpose::Rescues(_)) => None,
            _ => self.find_threat(game, findings.score),
        };
        let name = san::write(position, mv);
        let (idea, answer) = match (threat, purpose) {
            (Some(threat), _) => (
                "Your opponent has a threat. Find it, and meet it.".to_owned(),
                format!("Play {name}: it is the best answer to the threat. {threat}"),
            ),
            (None, Some(purpose)) => {
                (purpose.idea(), format!("Play {name}: {}.", purpose.reason()))
            }
            (None, None) => (
                "No quick win is in sight. Look for a move that improves your position.".to_owned(),
                format!("Play {name}. The game may go {}.", line_text(position, &line.excerpt(0))),
            ),
        };
        let man = match mv.kind() {
            MoveKind::Castle => "Move the king, and a rook with it.".to_owned(),
            _ => format!("Move the {} on {}.", position.mover(mv).role(), mv.from()),
        };
        Some(Hint { idea, man, answer, mv })
    }

    /// What the side that has just moved would win if it could move again: "Black threatens mate in
    /// one: Qh4#." There is none if the side to move is in check.
    pub fn threat(&mut self, game: &Game) -> Option<String> {
        self.analyst.clear();
        let score = self.analyst.study(game, self.nodes).score;
        self.find_threat(game, score)
    }

    /// A null move shows the threat. `score` is what the side to move has if it does not pass.
    fn find_threat(&mut self, game: &Game, score: Score) -> Option<String> {
        let mut idle = game.clone();
        if game.ending().is_some_and(|ending| !ending.needs_claim()) || !idle.pass() {
            return None;
        }
        let findings = self.analyst.study(&idle, self.nodes);
        let line = Playout::new(idle.position(), &findings.line);
        let tactic = Tactic::find(&line, findings.score, Trade::default())?;
        // What is lost in any case is still a threat, if it can be taken at once.
        let is_real = tactic.gain().is_none()
            || findings.score - -score >= LEAST_THREAT
            || !idle.position().is_quiet(line.moves[0]);
        is_real.then(|| tactic.as_threat())
    }

    /// Who stands better, in a sentence: "White is slightly better."
    pub fn standing(&mut self, game: &Game) -> String {
        let position = game.position();
        self.analyst.clear();
        let score = self.analyst.study(game, self.nodes).score;
        let leader = if score > Score::ZERO { position.turn() } else { !position.turn() };
        let lead = chances(score.max(-score), position);
        match (score.mate_in_moves(), STANDINGS.iter().find(|&&(least, _)| lead >= least)) {
            (Some(0), _) => format!("{leader} has given mate."),
            (Some(moves), _) => format!("{leader} can force mate in {}.", moves.abs()),
            (None, Some((_, standing))) => format!("{leader} {standing}."),
            (None, None) => "The game is about level.".to_owned(),
        }
    }
}
