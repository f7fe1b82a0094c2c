//! What is drawn and shown for each thing that the coach says.

use super::parts::{Drawing, Explanation, LineKind, Tone};
use crate::judgement::{Advice, Judged, Point};
use crate::live::{Check, Hint, HintStep, Threat, Threats};
use crate::purpose::Purpose;
use crate::reasons::Flaw;
use portcullis_engine::chess::{Position, Square};
use portcullis_engine::notation::san;

impl Judged {
    /// The whole answer to "why?": the move and its remark, with its refutation and the better line.
    pub fn explanation(&self) -> Explanation {
        let mut explanation = self.objection().with_text(self.answer());
        match &self.advice {
            Some(Advice(Point::Better { mv, .. })) if self.better.is_empty() => {
                explanation.draw([Drawing::arrow(Tone::Good, *mv)]);
            }
            Some(Advice(Point::Achieves(Purpose::Tactic(tactic)))) => {
                explanation.draw(rings(Tone::Note, tactic.targets()));
                explanation.show(LineKind::Best, &[], tactic.moves());
            }
            Some(Advice(Point::Achieves(Purpose::Threatens(threat)))) => {
                explanation.draw([Drawing::arrow(Tone::Good, threat.mv)]);
            }
            _ => explanation.show(LineKind::Better, &[], &self.better),
        }
        explanation
    }

    /// What is wrong with the move, and its refutation. It does not give the better move away.
    pub fn objection(&self) -> Explanation {
        let mut explanation = Explanation::of_move(self, Tone::Note, self.complaint());
        (explanation.mark, explanation.kind) = (self.shown_mark(), self.kind);
        // A move that is no error has no refutation, but its fault may still rest on a line.
        let refutation = match &self.fault {
            Some(fault) if self.refutation.is_empty() => {
                let plies = fault.flaws.iter().map(Flaw::told_plies).max().filter(|&it| it > 0);
                plies.map_or(Vec::new(), |plies| fault.refutation.excerpt(plies))
            }
            _ => self.refutation.clone(),
        };
        explanation.show(LineKind::Refutation, &[self.played], &refutation);
        let flaws = self.fault.iter().flat_map(|fault| &fault.flaws);
        explanation.draw(rings(Tone::Bad, flaws.flat_map(Flaw::squares)));
        explanation
    }

    /// The [explanation](Self::explanation) as a terminal shows it.
    pub fn why(&self) -> String {
        self.explanation().to_string()
    }
}

impl Hint {
    /// One step of it.
    pub fn explanation(&self, step: HintStep) -> Explanation {
        let mut explanation = Explanation::of_check(&self.position, self.text(step));
        match step {
            HintStep::Idea => {}
            HintStep::Piece => explanation.draw([Drawing::ring(Tone::Good, self.mv.from())]),
            HintStep::Answer => {
                explanation.draw(rings(Tone::Note, self.targets.iter().copied()));
                explanation.show(LineKind::Best, &[], &self.line);
                self.threat.iter().for_each(|threat| explanation.show_threat(threat));
            }
        }
        explanation
    }
}

impl Threats {
    /// Each threat with its line, or else the check.
    pub fn explanation(&self) -> Explanation {
        let mut explanation = Explanation::of_check(&self.position, self);
        self.found.iter().for_each(|threat| explanation.show_threat(threat));
        if let Some(bait) = &self.bait {
            explanation.draw([Drawing::arrow(Tone::Note, bait.line.moves[0])]);
            explanation.show(LineKind::Threat, &[None], &bait.line.excerpt(0));
        }
        explanation
    }
}

impl Explanation {
    /// A text, with an arrow for a move and nothing of the verdict on it.
    pub(crate) fn of_move(judged: &Judged, tone: Tone, text: impl ToString) -> Self {
        let mut explanation = Self::new(&judged.before, text);
        explanation.draw(judged.played.map(|mv| Drawing::arrow(tone, mv)));
        explanation
    }

    /// A text, with an arrow from each piece that gives check.
    pub fn of_check(position: &Position, text: impl ToString) -> Self {
        let mut explanation = Self::new(position, text);
        let king = position.king(position.turn());
        let checkers = Check::of(position).into_iter().flat_map(|check| check.checkers);
        explanation.draw(checkers.map(|from| attack((from, king))));
        explanation
    }

    /// Why a text names no legal move, with the pin, the check or the blocker that forbids it.
    pub fn of_refusal(position: &Position, error: &san::Error) -> Self {
        let mut explanation = Self::new(position, format_args!("{error}."));
        if let san::Error::Illegal(_, violation) = error {
            explanation.draw(violation.attack().map(attack));
            explanation.draw(rings(Tone::Note, violation.square()));
        }
        explanation
    }

    fn show_threat(&mut self, threat: &Threat) {
        self.draw(rings(Tone::Bad, threat.targets.iter().copied()));
        self.show(LineKind::Threat, &[None], &threat.line());
    }
}

fn attack((from, to): (Square, Square)) -> Drawing {
    Drawing { kind: Tone::Bad, from: Some(from), to }
}

fn rings(tone: Tone, squares: impl IntoIterator<Item = Square>) -> impl Iterator<Item = Drawing> {
    squares.into_iter().map(move |square| Drawing::ring(tone, square))
}
