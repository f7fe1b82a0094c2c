//! Judges one move, from what is known of the positions before and after it.

use super::chances::{chances, is_decided, mates};
use super::findings::{Findings, for_white};
use super::judgement::{Advice, Judged, Margin, NOTICEABLE_LOSS, Point};
use super::mark::{ERRORS, Mark, Swing, is_gone, is_worth_proving};
use super::purpose::Purpose;
use super::reasons::{Contrast, Fault, Flaw};
use super::tactics::{Playout, Tactic};
use portcullis_engine::chess::{Game, Move, Position};
use portcullis_engine::notation::opening::Opening;

/// How many other moves are tried as answers to a serious error.
const RIVALS_OF_AN_ERROR: usize = 5;
/// Searches differ twice as much on a move that gives away this many points as on a good one.
const DOUBLY_UNSURE_LOSS: f32 = 10.0;
/// The move that a short search likes best is this many times less likely to be an error.
const TRUST_IN_THE_BEST_MOVE: f32 = 2.0;
/// With chances below these, material that is given up is lost rather than sacrificed.
const IN_TROUBLE: f32 = 40.0;

/// How a move that leads into a named opening is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NamedLines {
    /// It is marked only if it is a blunder, since a gambit in a game is a choice.
    Excused,
    /// Any error is marked, as the check of a repertoire needs.
    Checked,
}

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

    pub fn swing(&self) -> Swing<'a> {
        Swing { position: self.position, best: self.before.score, achieved: -self.after.score }
    }

    fn is_best(&self) -> bool {
        self.played == self.before.best_move()
    }

    /// How sure the move's mark is: roughly the points of 100 by which a longer search would have
    /// to differ, were the game level, to change it. An error has none, since its lines are shown.
    pub fn certainty(&self) -> f32 {
        let swing = self.swing();
        let distances = ERRORS.map(|(threshold, _)| (swing.loss() - threshold).abs());
        let spread = swing.sensitivity().sqrt() * (1.0 + swing.loss() / DOUBLY_UNSURE_LOSS);
        let distance = distances.into_iter().fold(f32::MAX, f32::min) / spread;
        if self.played.is_none() {
            f32::MAX
        } else if swing.may_hide_mate() || swing.blame().is_some() {
            0.0
        } else if self.is_best() {
            distance * TRUST_IN_THE_BEST_MOVE
        } else {
            distance
        }
    }

    /// Whether the move is a blunder if the position before it has a mate that was not seen.
    pub fn may_miss_a_long_mate(&self) -> bool {
        !self.is_best() && is_worth_proving(self.before.score, -self.after.score)
    }

    /// The same for the position after it. The move may seem the best only because that mate was
    /// not seen.
    pub fn may_allow_a_long_mate(&self) -> bool {
        is_worth_proving(self.after.score, -self.before.score)
    }

    /// Whether the move seemed the best, but allows a mate that would make it a blunder.
    pub fn is_refuted_best(&self) -> bool {
        self.is_best() && mates(self.after.score) && !is_gone(-self.before.score)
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

    /// Whether a rival of the best move seems to be a solution. It is one only if it still does after
    /// a search as deep as the verdict's.
    pub fn seems_to_solve(&self, rival: &Findings) -> bool {
        let is_sound = Swing { achieved: rival.score, ..self.swing() }.blame().is_none();
        is_sound && !self.is_best() && rival.best_move() != self.played
    }

    pub fn judge(&self) -> Judged {
        self.judge_with(NamedLines::Excused)
    }

    pub fn judge_with(&self, named_lines: NamedLines) -> Judged {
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
        let opening = Opening::at(&self.position.after(mv));
        let is_blamed = judged.mark == Some(Mark::Blunder)
            || judged.is_error() && named_lines == NamedLines::Checked;
        match opening.filter(|_| !is_blamed) {
            Some(opening) if judged.mark.is_some() || judged.loss >= NOTICEABLE_LOSS => {
                judged.mark = None;
                judged.advice = Some(Advice(Point::KnownOpening(opening)));
            }
            _ if self.before.line.is_empty() && self.after.line.is_empty() => {}
            _ if judged.is_error() => self.explain_error(mv, &mut judged),
            _ => self.explain_unblamed(mv, &mut judged),
        }
        judged
    }

    /// The move beside the best one, if that is another and is known.
    fn contrast(&self, mv: Move) -> Option<Contrast<'a>> {
        Contrast::new(self.history, self.swing(), mv, &self.before.line, &self.after.line)
            .filter(|_| !self.is_best())
    }

    fn explain_error(&self, mv: Move, judged: &mut Judged) {
        let Some(contrast) = self.contrast(mv) else {
            judged.blame(self.loss(mv));
            judged.refutation.clone_from(&self.after.line);
            return;
        };
        let reason = contrast.reason().unwrap_or_else(|| contrast.change());
        judged.show_lines(&contrast, &reason);
        judged.advise(&contrast, Margin::Clear, Some(reason));
        let others = self.before.rivals.iter().filter(|rival| self.seems_to_solve(rival));
        judged.solutions =
            [self.before].into_iter().chain(others).filter_map(Findings::best_move).collect();
    }

    /// A move that is no error may still lose something: a little, or a piece in a game that is
    /// decided, or what could not be saved.
    fn explain_unblamed(&self, mv: Move, judged: &mut Judged) {
        let achieved = self.swing().achieved;
        if let Some(contrast) = self.contrast(mv).filter(|_| !mates(achieved)) {
            if is_decided(achieved)
                && let Some(reason) = contrast.decisive_reason()
            {
                return judged.advise(&contrast, Margin::in_decided_game(achieved), Some(reason));
            } else if judged.loss >= NOTICEABLE_LOSS || self.swing().drops_a_pawn() {
                return judged.advise(&contrast, Margin::Slight, contrast.reason());
            }
        }
        judged.blame(if chances(achieved) < IN_TROUBLE { self.loss(mv) } else { None });
        judged.advice = if judged.fault.is_some() {
            Some(Advice(Point::NothingBetter))
        } else {
            let line = Playout::new(self.position, &[&[mv], &self.after.line[..]].concat());
            Purpose::of(self.history, &line, achieved).map(Point::Achieves).map(Advice)
        };
    }

    /// What a move loses, whether or not that could have been helped.
    fn loss(&self, mv: Move) -> Option<Fault> {
        let refutation = Playout::new(&self.position.after(mv), &self.after.line);
        let tactic = Tactic::punishing(self.position, mv, &refutation, self.after.score)?;
        (!tactic.merely_wins_back())
            .then(|| Fault::new(vec![Flaw::AllowsTactic(tactic)], refutation))
    }
}
