//! Judges one move, from what is known of the positions before and after it.

use super::chances::chances;
use super::explanation::{self, Explanation};
use super::fault::Fault;
use super::findings::{Findings, for_white};
use super::judgement::{Judged, NOTICEABLE_LOSS};
use super::mark::{ERRORS, Mark, Swing};
use super::principles;
use super::purpose::Purpose;
use super::tactics::Playout;
use crate::chess::{Game, Move, Position};
use crate::notation::san;

/// How many other moves are tried as answers to a serious error.
const RIVALS_OF_AN_ERROR: usize = 5;
/// The most certainty that is granted to a clear error, whose lines are shown and explained, and to
/// a move near a mate.
const CERTAINTY_WORTH_CHECKING: f32 = 2.5;
/// The move that a short search likes best is this many times less likely to be an error.
const TRUST_IN_THE_BEST_MOVE: f32 = 2.0;
/// With chances below these, material that is given up is lost rather than sacrificed.
const IN_TROUBLE: f32 = 40.0;

/// One ply of a game, with what is known on either side of it.
pub struct Ply<'a> {
    /// The plies before it.
    pub history: &'a [(Position, Option<Move>)],
    pub position: &'a Position,
    pub played: Option<Move>,
    pub before: &'a Findings,
    pub after: &'a Findings,
}

impl<'a> Ply<'a> {
    /// `findings` has an entry for each position of the game, the last included.
    pub fn all(game: &'a Game, findings: &'a [Findings]) -> impl Iterator<Item = Self> {
        (0..game.history().len()).map(|ply| Self::of(game, ply, &findings[ply], &findings[ply + 1]))
    }

    pub fn of(game: &'a Game, ply: usize, before: &'a Findings, after: &'a Findings) -> Self {
        let (position, played) = &game.history()[ply];
        Self { history: &game.history()[..ply], position, played: *played, before, after }
    }

    fn swing(&self) -> Swing<'_> {
        Swing { position: self.position, best: self.before.score, achieved: -self.after.score }
    }

    fn is_best(&self) -> bool {
        self.played == self.before.best_move()
    }

    /// How sure the move's mark is: roughly the points of 100 by which a longer search would have
    /// to differ, were the game level, to change it.
    pub fn certainty(&self) -> f32 {
        let swing = self.swing();
        let distances = ERRORS.map(|(threshold, _)| (swing.loss() - threshold).abs());
        let distance = distances.into_iter().fold(f32::MAX, f32::min) / swing.sensitivity();
        if self.played.is_none() {
            f32::MAX
        } else if swing.blame().is_some() || swing.may_hide_mate() {
            distance.min(CERTAINTY_WORTH_CHECKING)
        } else if self.is_best() {
            distance * TRUST_IN_THE_BEST_MOVE
        } else {
            distance
        }
    }

    /// How many rivals of the best move [`Ply::judge`] can use.
    pub fn rivals_wanted(&self) -> usize {
        let is_serious = |mark: Mark| mark.severity() >= Mark::Mistake.severity();
        match self.played {
            Some(mv) if self.is_best() => usize::from(self.swing().may_be_praised(mv)),
            Some(_) if self.swing().blame().is_some_and(is_serious) => RIVALS_OF_AN_ERROR,
            _ => 0,
        }
    }

    pub fn judge(&self) -> Judged {
        let swing = self.swing();
        let score = for_white(swing.achieved, self.position);
        let mut judged = Judged {
            before: *self.position,
            played: self.played,
            score_before: for_white(swing.best, self.position),
            score,
            chances: chances(score),
            loss: 0.0,
            mark: None,
            recorded_mark: None,
            better: Vec::new(),
            refutation: Vec::new(),
            solutions: Vec::new(),
            fault: None,
            kind: None,
            advice: None,
        };
        let Some(mv) = self.played else { return judged };
        if self.is_best() {
            judged.mark = swing.praise(mv, self.before);
        } else {
            judged.loss = swing.loss();
            judged.mark = swing.blame();
        }
        match self.before.best_move() {
            Some(best) if !self.is_best() && judged.mark.is_some() => {
                self.explain_error(mv, best, &mut judged);
            }
            None if judged.is_error() => {
                let refutation = Playout::new(&self.position.after(mv), &self.after.line);
                judged.blame(explanation::of_loss(swing, mv, &refutation));
                judged.refutation = refutation.excerpt(0);
            }
            _ => self.explain_unblamed(mv, &mut judged),
        }
        judged
    }

    /// A move that is no error may still lose something, since the game is bad in any case.
    fn explain_unblamed(&self, mv: Move, judged: &mut Judged) {
        let swing = self.swing();
        if chances(swing.achieved) < IN_TROUBLE {
            let refutation = Playout::new(&self.position.after(mv), &self.after.line);
            judged.blame(explanation::of_loss(swing, mv, &refutation));
        }
        judged.advice = match self.before.best_move() {
            Some(best) if judged.loss >= NOTICEABLE_LOSS => {
                if judged.fault.is_none() {
                    judged.blame(principles::broken(self.position, mv, best));
                }
                Some(format!("{} was a little better.", san::write(self.position, best)))
            }
            _ if judged.fault.is_some() => Some("No other move was much better.".to_owned()),
            _ => {
                let line = Playout::new(self.position, &[&[mv], &self.after.line[..]].concat());
                Purpose::of(self.history, &line, swing.achieved).map(|purpose| purpose.sentence())
            }
        };
    }

    fn explain_error(&self, mv: Move, best: Move, judged: &mut Judged) {
        let better = Playout::new(self.position, &self.before.line);
        let refutation = Playout::new(&self.position.after(mv), &self.after.line);
        let Explanation { fault, merit, better_plies, refutation_plies } =
            explanation::of_error(self.history, self.swing(), mv, &better, &refutation);
        let name = san::write(self.position, best);
        judged.advice = Some(match merit {
            Some(merit) => format!("{name} was better: {merit}."),
            None => format!("{name} was better."),
        });
        judged.blame(fault);
        judged.better = better.excerpt(better_plies);
        judged.refutation = refutation.excerpt(refutation_plies);
        judged.solutions = self.solutions(best);
    }

    fn solutions(&self, best: Move) -> Vec<Move> {
        let mut solutions = vec![best];
        for rival in &self.before.rivals {
            if (Swing { achieved: rival.score, ..self.swing() }).blame().is_none() {
                solutions.extend(rival.line.first().filter(|&&mv| Some(mv) != self.played));
            }
        }
        solutions
    }
}

impl Judged {
    fn blame(&mut self, fault: Option<Fault>) {
        (self.kind, self.fault) = fault.map(|fault| (fault.kind, fault.text)).unzip();
    }
}
