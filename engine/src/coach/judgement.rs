//! Judges one move, from what is known of the positions before and after it.

use super::analyst::Findings;
use super::chances::chances;
use super::explanation::{self, Explanation};
use super::mark::{ERRORS, Mark, Swing};
use super::principles;
use super::purpose::Purpose;
use super::tactics::Playout;
use super::words::{line_text, move_text};
use crate::chess::{Color, Game, Move, Position};
use crate::notation::san;
use crate::search::Score;

/// How many other moves are tried as answers to a serious error.
const RIVALS_OF_AN_ERROR: usize = 5;
/// The most certainty that is granted to a clear error, whose lines are shown and explained, and to
/// a move near a mate.
const CERTAINTY_WORTH_CHECKING: f32 = 2.5;
/// The move that a short search likes best is this many times less likely to be an error.
const TRUST_IN_THE_BEST_MOVE: f32 = 2.0;
/// A move that gives away this many points gets no mark yet, but is not called sound.
const NOTICEABLE_LOSS: f32 = 3.5;
/// With chances below these, material that is given up is lost rather than sacrificed.
const IN_TROUBLE: f32 = 40.0;

/// A judged move.
#[derive(Clone, Debug)]
pub struct Judged {
    /// The position in which it was played.
    pub before: Position,
    /// `None` for a null move, which is not judged.
    pub played: Option<Move>,
    /// The score for White after it.
    pub score: Score,
    /// White's winning chances after it, in points of 100.
    pub chances: f32,
    /// The points that it gave away.
    pub loss: f32,
    /// The review's mark for it.
    pub mark: Option<Mark>,
    /// The mark that its record already had.
    pub recorded_mark: Option<Mark>,
    /// For an error, the line that should have been played.
    pub better: Vec<Move>,
    /// For an error, the line that punishes it, from the opponent's reply on.
    pub refutation: Vec<Move>,
    /// For a mistake or blunder, the moves that are known to be no error, best first.
    pub solutions: Vec<Move>,
    /// What is wrong with it, if that is sure. It does not name the better move.
    pub fault: Option<String>,
    /// The better move and its reason; or for a sound move, what it achieves.
    pub advice: Option<String>,
}

impl Judged {
    /// Whether the review found it to be an inaccuracy or worse.
    pub fn is_error(&self) -> bool {
        !self.better.is_empty()
    }

    /// The mark that the annotated game shows.
    pub fn shown_mark(&self) -> Option<Mark> {
        self.recorded_mark.or(self.mark)
    }

    /// The move with its number and mark: `21. Ra3??`.
    pub fn label(&self) -> String {
        move_text(&self.before, self.played) + self.shown_mark().map_or("", Mark::sign)
    }

    /// The score in pawns for White, or `#` and the moves to mate. A mate on the board has none.
    pub fn evaluation(&self) -> Option<String> {
        let centipawns = self.score.centipawns();
        let is_white = self.before.turn() == Color::White;
        let for_next_mover = if is_white { -self.score } else { self.score };
        match for_next_mover.mate_in_moves() {
            Some(0) => None,
            Some(moves) => Some(format!("#{}", moves.abs() * centipawns.signum())),
            None => Some(format!("{:.2}", f64::from(centipawns) / 100.0)),
        }
    }

    /// The fault and the advice, as far as there are any.
    pub fn reasons(&self) -> String {
        let sentences = self.fault.iter().chain(&self.advice);
        sentences.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// The verdict, and then the reasons.
    pub fn remark(&self) -> String {
        let verdict = match (self.mark, self.mark == self.shown_mark()) {
            (Some(mark), true) => format!("{}.", mark.name()),
            (Some(mark), false) => format!("The review would mark it {}.", mark.sign()),
            (None, true) => String::new(),
            (None, false) => "The review would not mark it.".to_owned(),
        };
        format!("{verdict} {}", self.reasons()).trim().to_owned()
    }

    /// The whole answer to "why?": the move and its remark, then for an error both its lines.
    pub fn why(&self) -> String {
        let is_sound = self.mark.is_none() && self.fault.is_none() && self.loss < NOTICEABLE_LOSS;
        let verdict = if is_sound { "A sound move. " } else { "" };
        let mut text = format!("{}: {verdict}{}", self.label(), self.remark()).trim().to_owned();
        if let Some(mv) = self.played.filter(|_| !self.refutation.is_empty()) {
            let line = line_text(&self.before.after(mv), &self.refutation);
            text += &format!("\nRefutation: {line}");
        }
        if self.is_error() {
            text += &format!("\nBetter: {}", line_text(&self.before, &self.better));
        }
        text
    }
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
        let is_white = self.position.turn() == Color::White;
        let score = if is_white { swing.achieved } else { -swing.achieved };
        let mut judged = Judged {
            before: *self.position,
            played: self.played,
            score,
            chances: chances(score, self.position),
            loss: 0.0,
            mark: None,
            recorded_mark: None,
            better: Vec::new(),
            refutation: Vec::new(),
            solutions: Vec::new(),
            fault: None,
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
            _ => self.explain_unblamed(mv, &mut judged),
        }
        judged
    }

    /// A move that is no error may still lose something, since the game is bad in any case.
    fn explain_unblamed(&self, mv: Move, judged: &mut Judged) {
        let swing = self.swing();
        if chances(swing.achieved, self.position) < IN_TROUBLE {
            let refutation = Playout::new(&self.position.after(mv), &self.after.line);
            judged.fault = explanation::of_loss(swing, mv, &refutation);
        }
        judged.advice = match self.before.best_move() {
            Some(best) if judged.loss >= NOTICEABLE_LOSS => {
                if judged.fault.is_none() {
                    judged.fault = principles::broken(self.position, mv, best);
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
        judged.fault = fault;
        judged.better = better.excerpt(better_plies);
        judged.refutation = refutation.excerpt(refutation_plies);
        judged.solutions = self.solutions(best);
    }

    fn solutions(&self, best: Move) -> Vec<Move> {
        let mut solutions = vec![best];
        for rival in &self.before.rivals {
            if (Swing { achieved: rival.score, ..self.swing() }).blame().is_none() {
                solutions.extend(rival.moves.first().filter(|&&mv| Some(mv) != self.played));
            }
        }
        solutions
    }
}
