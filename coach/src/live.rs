//! The coach beside a game in progress: verdicts, hints and threats.

use std::io;

use super::analyst::Analyst;
use super::chances::chances;
use super::findings::{Findings, for_white};
use super::judgement::Judged;
use super::ply::Ply;
use super::purpose::Purpose;
use super::review::Review;
use super::segment::excerpt;
use super::tactics::{ForcingThreat, Playout, Tactic, Trade};
use super::words::line_text;
use portcullis_engine::chess::{Game, Move, MoveKind, Square};
use portcullis_engine::notation::san;
use portcullis_engine::search::Score;

/// A threat must be worth this many centipawns more than the position is.
const LEAST_THREAT: i32 = 130;
/// One that is not sure to win anything must be worth this many points of 100.
const GRAVE_THREAT: f32 = 25.0;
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
    /// The line that it begins.
    pub line: Vec<Move>,
    /// Where the men stand that it wins, or the king that it mates.
    pub targets: Vec<Square>,
    /// The threat that it meets, if that is its point.
    pub threat: Option<Threat>,
}

/// What the side that has just moved would win if it could move again.
#[derive(Clone, Debug)]
pub struct Threat {
    /// A whole sentence: "Black threatens mate in one: Qh4#."
    pub text: String,
    /// The move that is threatened.
    pub mv: Move,
    /// Where the men stand that it would win, or the king that it would mate.
    pub targets: Vec<Square>,
}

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

    /// What is found before a game's last move, and after it.
    fn study_last_move(&mut self, game: &Game) -> [Findings; 2] {
        let mut earlier = game.clone();
        earlier.undo();
        self.analyst.clear();
        let after = self.analyst.study(game, self.nodes);
        let mut before = self.analyst.study(&earlier, self.nodes);
        let rivals = Ply::of(game, earlier.history().len(), &before, &after).rivals_wanted();
        if rivals > 0 {
            self.analyst.find_rivals(&earlier, &mut before, rivals, self.nodes / 4);
        }
        [before, after]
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
            _ => self.threat_against(game, findings.score),
        };
        let name = san::write(position, mv);
        let (idea, answer) = match (&threat, &purpose) {
            (Some(threat), _) => (
                "Your opponent has a threat. Find it, and meet it.".to_owned(),
                format!("Play {name}: it is the best answer to the threat. {}", threat.text),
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
        let (plies, targets) = match &purpose {
            Some(Purpose::Tactic(tactic)) => (tactic.moves().len(), tactic.victims()),
            _ => (0, Vec::new()),
        };
        Some(Hint { idea, man, answer, mv, line: line.excerpt(plies), targets, threat })
    }

    /// The threat of the side that has just moved. There is none if the side to move is in check.
    pub fn find_threat(&mut self, game: &Game) -> Option<Threat> {
        self.analyst.clear();
        let score = self.analyst.study(game, self.nodes).score;
        self.threat_against(game, score)
    }

    /// A null move shows the threat. `score` is what the side to move has if it does not pass.
    fn threat_against(&mut self, game: &Game, score: Score) -> Option<Threat> {
        let mut idle = game.clone();
        if game.ending().is_some_and(|ending| !ending.needs_claim()) || !idle.pass() {
            return None;
        }
        let findings = self.analyst.study(&idle, self.nodes);
        let line = Playout::new(idle.position(), &findings.line);
        let mv = findings.best_move()?;
        let swing = findings.score - -score;
        let is_grave = chances(findings.score) - chances(-score) >= GRAVE_THREAT;
        // What is lost in any case is still a threat, if it can be taken at once.
        let is_real = |tactic: &Tactic| match tactic.gain() {
            Some(_) if !tactic.is_proved() => is_grave,
            Some(_) => swing >= LEAST_THREAT || !idle.position().is_quiet(mv),
            None => true,
        };
        match Tactic::find(&line, findings.score, Trade::default()).filter(is_real) {
            Some(tactic) => {
                Some(Threat { text: tactic.as_threat(), mv, targets: tactic.victims() })
            }
            None => is_grave.then(|| {
                let (side, name) = (line.attacker(), line.name(0));
                let sequel = ForcingThreat::made_by(&line)
                    .map_or("would be very strong".to_owned(), |next| format!("in turn {next}"));
                Threat {
                    text: format!("{side} threatens {name}, which {sequel}."),
                    mv,
                    targets: Vec::new(),
                }
            }),
        }
    }

    /// Who stands better, in a sentence: "White is slightly better."
    pub fn standing(&mut self, game: &Game) -> String {
        let position = game.position();
        self.analyst.clear();
        let score = self.analyst.study(game, self.nodes).score;
        let leader = if score > Score::ZERO { position.turn() } else { !position.turn() };
        let lead = chances(score.max(-score));
        match (score.mate_in_moves(), STANDINGS.iter().find(|&&(least, _)| lead >= least)) {
            (Some(0), _) => format!("{leader} has given mate."),
            (Some(moves), _) => format!("{leader} can force mate in {}.", moves.abs()),
            (None, Some((_, standing))) => format!("{leader} {standing}."),
            (None, None) => "The game is about level.".to_owned(),
        }
    }
}
