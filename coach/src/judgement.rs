//! A judged move.

use crate::fault::FaultKind;
use crate::mark::Mark;
use crate::purpose::Purpose;
use crate::reasons::{Contrast, Fault, Flaw, Forfeit, Merit, Reason};
use portcullis_engine::chess::{Move, Position};
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::search::Score;

/// A move that gives away this many points gets no mark yet, but is not called sound.
pub const NOTICEABLE_LOSS: f32 = 3.5;

/// A judged move.
#[derive(Clone, Debug)]
pub struct Judged {
    /// The position in which it was played.
    pub before: Position,
    /// `None` for a null move, which is not judged.
    pub played: Option<Move>,
    /// The score for White before it, in Lichess's centipawns.
    pub score_before: Score,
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
    /// For an error, the line that should have been played, if it is known.
    pub better: Vec<Move>,
    /// For an error, the line that punishes it, from the opponent's reply on.
    pub refutation: Vec<Move>,
    /// For a mistake or blunder, the best move and others that a full search has shown to be no error.
    pub solutions: Vec<Move>,
    /// What is wrong with it, or else what it changes. It does not name the better move.
    pub fault: Option<Fault>,
    /// The kind of that fault, if it has one.
    pub kind: Option<FaultKind>,
    /// The better move and its reason; or for a sound move, what it achieves.
    pub advice: Option<Advice>,
}

impl Judged {
    /// Whether the review found it to be an inaccuracy or worse.
    pub fn is_error(&self) -> bool {
        self.mark.is_some_and(|mark| mark.severity() > 0)
    }

    /// The mark that the annotated game shows.
    pub fn shown_mark(&self) -> Option<Mark> {
        self.recorded_mark.or(self.mark)
    }

    /// Whether it gives away a piece or the exchange that another move would have kept. Only
    /// [`Coach::judge_live`](crate::Coach::judge_live) looks for that: in a decided game it costs
    /// too few chances for a mark.
    pub fn gives_material_away(&self) -> bool {
        self.forfeit() == Some(Forfeit::Material)
    }

    /// The material or the mate that [`Coach::judge_live`](crate::Coach::judge_live) holds against it.
    pub(crate) fn forfeit(&self) -> Option<Forfeit> {
        self.fault.as_ref()?.forfeit
    }

    /// Whether the coach stops a game after it.
    pub fn stops_the_game(&self) -> bool {
        self.mark == Some(Mark::Blunder) || self.forfeit().is_some()
    }

    /// Whether it will do as the answer to an exercise.
    pub fn is_acceptable(&self) -> bool {
        !self.is_error() && self.forfeit().is_none()
    }

    /// Names the better move, and tells the reason if there is one.
    pub(crate) fn advise(&mut self, contrast: &Contrast, margin: Margin, reason: Option<Reason>) {
        let (flaws, merit) = reason.map(|reason| (reason.flaws, reason.merit)).unzip();
        self.blame(flaws.map(|flaws| Fault::new(flaws, contrast.refutation.clone())));
        let (position, mv) = (Box::new(self.before), contrast.best);
        self.advice = Some(Advice(Point::Better { position, mv, margin, merit: merit.flatten() }));
    }

    pub(crate) fn blame(&mut self, fault: Option<Fault>) {
        self.kind = fault.as_ref().and_then(|fault| Flaw::kind_of(&fault.flaws));
        self.fault = fault;
    }

    /// Keeps as much of each line as bears out the reason.
    pub(crate) fn show_lines(&mut self, contrast: &Contrast, reason: &Reason) {
        self.better = contrast.better.excerpt(reason.better_plies);
        self.refutation = contrast.refutation.excerpt(reason.refutation_plies);
    }
}

/// The better move and its reason; or for a sound move, what it achieves. Displaying it gives whole
/// sentences.
#[derive(Clone, Debug)]
pub struct Advice(pub(crate) Point);

/// Advice of which only the words were kept, as in a reviewed game.
impl From<String> for Advice {
    fn from(text: String) -> Self {
        Self(Point::Quoted(text))
    }
}

#[derive(Clone, Debug)]
pub enum Point {
    Better { position: Box<Position>, mv: Move, margin: Margin, merit: Option<Merit> },
    NothingBetter,
    Achieves(Purpose),
    KnownOpening(Opening),
    Quoted(String),
}

/// How much it matters that another move was better.
#[derive(Clone, Copy, Debug)]
pub enum Margin {
    Clear,
    Slight,
    StillWinning,
    LostAnyway,
}

impl Margin {
    /// `score` is the mover's, after the move.
    pub fn in_decided_game(score: Score) -> Self {
        if score > Score::ZERO { Self::StillWinning } else { Self::LostAnyway }
    }
}
